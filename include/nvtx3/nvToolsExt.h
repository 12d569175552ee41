/* NVTX's marks, ranges and names. They annotate a profile, and behave here as they do when no
 * profiler is attached: they do nothing. */
#ifndef NVTOOLSEXT_H_
#define NVTOOLSEXT_H_
#pragma GCC system_header

#include <stddef.h>
#include <stdint.h>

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

#define __AW_NVTX(Result, value, name, ...)                                                        \
    static __inline__ Result name(__VA_ARGS__) { return value; }
/* The narrow and wide forms; the rest are the parameters before the text. */
#define __AW_NVTX_TEXT(Result, value, name, ...)                                                   \
    __AW_NVTX(Result, value, name##A, __VA_ARGS__ const char *text)                                \
    __AW_NVTX(Result, value, name##W, __VA_ARGS__ const wchar_t *text)
#define __AW_NVTX_EVENT(Result, value, name)                                                       \
    __AW_NVTX_TEXT(Result, value, nvtx##name, )                                                    \
    __AW_NVTX(Result, value, nvtx##name##Ex, const nvtxEventAttributes_t *event)                   \
    __AW_NVTX(Result, value, nvtxDomain##name##Ex, nvtxDomainHandle_t domain,                      \
              const nvtxEventAttributes_t *event)

__AW_NVTX(void, , nvtxInitialize, const void *reserved)
__AW_NVTX_EVENT(void, , Mark)
__AW_NVTX_EVENT(nvtxRangeId_t, 0, RangeStart)
__AW_NVTX(void, , nvtxRangeEnd, nvtxRangeId_t range)
__AW_NVTX(void, , nvtxDomainRangeEnd, nvtxDomainHandle_t domain, nvtxRangeId_t range)
__AW_NVTX_EVENT(int, NVTX_NO_PUSH_POP_TRACKING, RangePush)
__AW_NVTX(int, NVTX_NO_PUSH_POP_TRACKING, nvtxRangePop, void)
__AW_NVTX(int, NVTX_NO_PUSH_POP_TRACKING, nvtxDomainRangePop, nvtxDomainHandle_t domain)
__AW_NVTX_TEXT(nvtxDomainHandle_t, NULL, nvtxDomainCreate, )
__AW_NVTX(void, , nvtxDomainDestroy, nvtxDomainHandle_t domain)
__AW_NVTX_TEXT(nvtxStringHandle_t, NULL, nvtxDomainRegisterString, nvtxDomainHandle_t domain, )
__AW_NVTX_TEXT(void, , nvtxNameCategory, uint32_t category, )
__AW_NVTX_TEXT(void, , nvtxDomainNameCategory, nvtxDomainHandle_t domain, uint32_t category, )
__AW_NVTX_TEXT(void, , nvtxNameOsThread, uint32_t thread, )

#define nvtxMark nvtxMarkA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxRangePush nvtxRangePushA
#define nvtxNameCategory nvtxNameCategoryA
#define nvtxNameOsThread nvtxNameOsThreadA

#endif
