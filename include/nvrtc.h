/* NVRTC: CUDA C++ compiled to PTX while the program runs. */
#ifndef __NVRTC_H__
#define __NVRTC_H__

#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif

/* X(name), in order of value from 0. */
#define __AW_NVRTC_RESULTS(X)                                                                      \
    X(NVRTC_SUCCESS)                                                                               \
    X(NVRTC_ERROR_OUT_OF_MEMORY)                                                                   \
    X(NVRTC_ERROR_PROGRAM_CREATION_FAILURE)                                                        \
    X(NVRTC_ERROR_INVALID_INPUT)                                                                   \
    X(NVRTC_ERROR_INVALID_PROGRAM)                                                                 \
    X(NVRTC_ERROR_INVALID_OPTION)                                                                  \
    X(NVRTC_ERROR_COMPILATION)                                                                     \
    X(NVRTC_ERROR_BUILTIN_OPERATION_FAILURE)                                                       \
    X(NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION)                                           \
    X(NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION)                                             \
    X(NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID)                                                       \
    X(NVRTC_ERROR_INTERNAL_ERROR)                                                                  \
    X(NVRTC_ERROR_TIME_FILE_WRITE_FAILED)                                                          \
    X(NVRTC_ERROR_NO_PCH_CREATE_ATTEMPTED)                                                         \
    X(NVRTC_ERROR_PCH_CREATE_HEAP_EXHAUSTED)                                                       \
    X(NVRTC_ERROR_PCH_CREATE)                                                                      \
    X(NVRTC_ERROR_CANCELLED)                                                                       \
    X(NVRTC_ERROR_TIME_TRACE_FILE_WRITE_FAILED)
#define __AW_NVRTC_ENUMERATOR(name) name,
typedef enum { __AW_NVRTC_RESULTS(__AW_NVRTC_ENUMERATOR) } nvrtcResult;
#undef __AW_NVRTC_ENUMERATOR

typedef struct _nvrtcProgram *nvrtcProgram;

#pragma GCC visibility push(default)

const char *nvrtcGetErrorString(nvrtcResult result);
nvrtcResult nvrtcVersion(int *major, int *minor);
nvrtcResult nvrtcGetNumSupportedArchs(int *count);
nvrtcResult nvrtcGetSupportedArchs(int *architectures);

/* The source includes headers[i] by the name includeNames[i]. All the texts are copied. */
nvrtcResult nvrtcCreateProgram(nvrtcProgram *program, const char *source, const char *name,
                               int headerCount, const char *const *headers,
                               const char *const *includeNames);
nvrtcResult nvrtcDestroyProgram(nvrtcProgram *program);
nvrtcResult nvrtcCompileProgram(nvrtcProgram program, int optionCount, const char *const *options);
/* Compilation is cancelled if callback(payload, NULL) returns 1 before or after it. */
nvrtcResult nvrtcSetFlowCallback(nvrtcProgram program, int (*callback)(void *, void *),
                                 void *payload);

/* An expression names a kernel, or takes the address of a device variable. Add it before
 * compiling, and ask for its symbol afterwards. The symbol lives as long as the program. */
nvrtcResult nvrtcAddNameExpression(nvrtcProgram program, const char *expression);
nvrtcResult nvrtcGetLoweredName(nvrtcProgram program, const char *expression, const char **symbol);

/* The sizes of the log and the PTX include their terminating zero. */
nvrtcResult nvrtcGetProgramLogSize(nvrtcProgram program, size_t *size);
nvrtcResult nvrtcGetProgramLog(nvrtcProgram program, char *log);
nvrtcResult nvrtcGetPTXSize(nvrtcProgram program, size_t *size);
nvrtcResult nvrtcGetPTX(nvrtcProgram program, char *ptx);
/* For an sm_NN target, a fat binary that holds the PTX. For compute_NN, empty. */
nvrtcResult nvrtcGetCUBINSize(nvrtcProgram program, size_t *size);
nvrtcResult nvrtcGetCUBIN(nvrtcProgram program, char *cubin);

/* These are always empty: the options that ask for them are refused. */
nvrtcResult nvrtcGetLTOIRSize(nvrtcProgram program, size_t *size);
nvrtcResult nvrtcGetLTOIR(nvrtcProgram program, char *ir);
nvrtcResult nvrtcGetNVVMSize(nvrtcProgram program, size_t *size);
nvrtcResult nvrtcGetNVVM(nvrtcProgram program, char *ir);
nvrtcResult nvrtcGetOptiXIRSize(nvrtcProgram program, size_t *size);
nvrtcResult nvrtcGetOptiXIR(nvrtcProgram program, char *ir);

/* No header is ever precompiled. */
nvrtcResult nvrtcGetPCHHeapSize(size_t *size);
nvrtcResult nvrtcSetPCHHeapSize(size_t size);
nvrtcResult nvrtcGetPCHCreateStatus(nvrtcProgram program);
nvrtcResult nvrtcGetPCHHeapSizeRequired(nvrtcProgram program, size_t *size);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#if defined(__cplusplus) && NVRTC_GET_TYPE_NAME
#include <cxxabi.h>
#include <string>
#include <typeinfo>

/* A type as source code spells it, for use in a name expression. */
inline nvrtcResult nvrtcGetTypeName(const std::type_info &type, std::string *name) {
    char *spelled = abi::__cxa_demangle(type.name(), 0, 0, 0);
    if (!spelled) return NVRTC_ERROR_INTERNAL_ERROR;
    name->assign(spelled);
    free(spelled);
    return NVRTC_SUCCESS;
}
template <class T> nvrtcResult nvrtcGetTypeName(std::string *name) {
    return nvrtcGetTypeName(typeid(T), name);
}
#endif

#endif
