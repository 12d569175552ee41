/* NVTX's marks, ranges and names. Under `anywarp prof`, marks and ranges go on the timeline;
 * otherwise they do nothing. */
#ifndef NVTOOLSEXT_H_
#define NVTOOLSEXT_H_
#pragma GCC system_header

#include <stddef.h>
#include <stdint.h>

#include "../anywarp/annotations.h"

#define NVTX_VERSION 3
#define NVTX_NO_PUSH_POP_TRACKING (-2)

typedef uint64_t nvtxRangeId_t;
typedef struct nvtxDomainRegistration_st *nvtxDomainHandle_t;
typedef struct nvtxStringRegistration_st *nvtxStringHandle_t;

typedef enum nvtxColorType_t { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB } nvtxColorType_t;
typedef enum nvtxMessageType_t {
    NVTX_MESSAGE_UNKNOWN,
    NVTX_MESSAGE_TYPE_ASCII,
    NVTX_MESSAGE_TYPE_UNICODE,
    NVTX_MESSAGE_TYPE_REGISTERED
} nvtxMessageType_t;
typedef enum nvtxPayloadType_t {
    NVTX_PAYLOAD_UNKNOWN,
    NVTX_PAYLOAD_TYPE_UNSIGNED_INT64,
    NVTX_PAYLOAD_TYPE_INT64,
    NVTX_PAYLOAD_TYPE_DOUBLE,
    NVTX_PAYLOAD_TYPE_UNSIGNED_INT32,
    NVTX_PAYLOAD_TYPE_INT32,
    NVTX_PAYLOAD_TYPE_FLOAT
} nvtxPayloadType_t;

typedef union nvtxMessageValue_t {
    const char *ascii;
    const wchar_t *unicode;
    nvtxStringHandle_t registered;
} nvtxMessageValue_t;

typedef struct nvtxEventAttributes_v2 {
    uint16_t version, size;
    uint32_t category;
    int32_t colorType;
    uint32_t color;
    int32_t payloadType, reserved0;
    union {
        uint64_t ullValue;
        int64_t llValue;
        double dValue;
        uint32_t uiValue;
        int32_t iValue;
        float fValue;
    } payload;
    int32_t messageType;
    nvtxMessageValue_t message;
} nvtxEventAttributes_t;
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))

/* A registered string is a copy of its text. */
static __inline__ int64_t __aw_nvtx_event(int action, const nvtxEventAttributes_t *event,
                                          int64_t otherwise) {
    int type = event ? event->messageType : NVTX_MESSAGE_UNKNOWN;
    return __aw_annotate(action, type ? event->message.ascii : "",
                         type == NVTX_MESSAGE_TYPE_UNICODE, 0, otherwise);
}

#define __AW_NVTX(Result, value, name, ...)                                                        \
    static __inline__ Result name(__VA_ARGS__) { __AW_NVTX_GIVE_##value; }
#define __AW_NVTX_GIVE_NOTHING
#define __AW_NVTX_GIVE_NO_DOMAIN return NULL
#define __AW_NVTX_GIVE_EFFECT(call) call
#define __AW_NVTX_GIVE_VALUE(call) return call
/* The narrow and wide forms; the rest are the parameters before the text. */
#define __AW_NVTX_TEXT(Result, value, name, ...)                                                   \
    __AW_NVTX(Result, value, name##A, __VA_ARGS__ const char *text)                                \
    __AW_NVTX(Result, value, name##W, __VA_ARGS__ const wchar_t *text)
#define __AW_NVTX_EVENT(Result, give, name, action, otherwise)                                     \
    __AW_NVTX(Result, give(__aw_annotate(action, text, 0, 0, otherwise)), nvtx##name##A,           \
              const char *text)                                                                    \
    __AW_NVTX(Result, give(__aw_annotate(action, text, 1, 0, otherwise)), nvtx##name##W,           \
              const wchar_t *text)                                                                 \
    __AW_NVTX(Result, give(__aw_nvtx_event(action, event, otherwise)), nvtx##name##Ex,             \
              const nvtxEventAttributes_t *event)                                                  \
    __AW_NVTX(Result, give(__aw_nvtx_event(action, event, otherwise)), nvtxDomain##name##Ex,       \
              nvtxDomainHandle_t domain, const nvtxEventAttributes_t *event)
#define __AW_NVTX_GIVE_END __aw_annotate(__AW_END_RANGE, NULL, 0, range, 0)
#define __AW_NVTX_GIVE_POP                                                                         \
    return (int)__aw_annotate(__AW_POP_RANGE, NULL, 0, 0, NVTX_NO_PUSH_POP_TRACKING)
#define __AW_NVTX_GIVE_COPY                                                                        \
    return (nvtxStringHandle_t)(intptr_t)__aw_annotate(__AW_KEEP_TEXT, text, sizeof *text > 1, 0, 0)

__AW_NVTX(void, NOTHING, nvtxInitialize, const void *reserved)
__AW_NVTX_EVENT(void, EFFECT, Mark, __AW_MARK, 0)
__AW_NVTX_EVENT(nvtxRangeId_t, VALUE, RangeStart, __AW_START_RANGE, 0)
__AW_NVTX(void, END, nvtxRangeEnd, nvtxRangeId_t range)
__AW_NVTX(void, END, nvtxDomainRangeEnd, nvtxDomainHandle_t domain, nvtxRangeId_t range)
__AW_NVTX_EVENT(int, VALUE, RangePush, __AW_PUSH_RANGE, NVTX_NO_PUSH_POP_TRACKING)
__AW_NVTX(int, POP, nvtxRangePop, void)
__AW_NVTX(int, POP, nvtxDomainRangePop, nvtxDomainHandle_t domain)
__AW_NVTX_TEXT(nvtxDomainHandle_t, NO_DOMAIN, nvtxDomainCreate, )
__AW_NVTX(void, NOTHING, nvtxDomainDestroy, nvtxDomainHandle_t domain)
__AW_NVTX_TEXT(nvtxStringHandle_t, COPY, nvtxDomainRegisterString, nvtxDomainHandle_t domain, )
__AW_NVTX_TEXT(void, NOTHING, nvtxNameCategory, uint32_t category, )
__AW_NVTX_TEXT(void, NOTHING, nvtxDomainNameCategory, nvtxDomainHandle_t domain,
               uint32_t category, )
__AW_NVTX_TEXT(void, NOTHING, nvtxNameOsThread, uint32_t thread, )

#define nvtxMark nvtxMarkA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxRangePush nvtxRangePushA
#define nvtxNameCategory nvtxNameCategoryA
#define nvtxNameOsThread nvtxNameOsThreadA

#endif
