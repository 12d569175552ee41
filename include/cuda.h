// The CUDA driver API, as of CUDA 13.0, with the older forms of its calls.
#ifndef ANYWARP_CUDA_H
#define ANYWARP_CUDA_H

// Programs test for this header by the vendor's guard.
#define __cuda_cuda_h__

#include <stdlib.h>

#define CUDA_VERSION 13000
#define CUDAAPI
#define CUDA_CB

#include "anywarp/driver/types.h"

// A call is bound to its versioned symbol by an assembler label, so its name is no macro.
#define ANYWARP_TWIN_NONE ""
#if defined(CUDA_API_PER_THREAD_DEFAULT_STREAM)
#define ANYWARP_TWIN_PTSZ "_ptsz"
#define ANYWARP_TWIN_PTDS "_ptds"
#else
#define ANYWARP_TWIN_PTSZ ""
#define ANYWARP_TWIN_PTDS ""
#endif

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)
#define CU_ENTRY(identifier, name, suffix, since, streams, parameters, arguments)                  \
    CUresult identifier parameters __asm__(#name #suffix ANYWARP_TWIN_##streams);
#define CU_SUFFIXED(name, suffix, streams)                                                         \
    __typeof__(name) name##suffix __asm__(#name #suffix ANYWARP_TWIN_##streams);
#include "anywarp/driver/entries.h"
#pragma GCC visibility pop

#ifdef __cplusplus
}

// Programs may wrap this header in extern "C".
extern "C++" {
static inline CUresult cuMemAdvise(CUdeviceptr pointer, size_t size, CUmem_advise advice,
                                   CUdevice device) {
    return cuMemAdvise_v1(pointer, size, advice, device);
}
}
#endif

// Where a call has gained or lost arguments, their number picks the form. Unlike overloads, this
// works in C and leaves the function's address unambiguous.
#define ANYWARP_EIGHTH(a, b, c, d, e, f, g, eighth, ...) eighth
#define ANYWARP_FORM(of3, of4, of5, of6, of7, ...)                                                 \
    ANYWARP_EIGHTH(__VA_ARGS__, of7, of6, of5, of4, of3, of3, of3, 0)(__VA_ARGS__)
#define ANYWARP_FORM_3(old, name, ...) ANYWARP_FORM(old, name, name, name, name, __VA_ARGS__)
#define ANYWARP_FORM_4(old, name, ...) ANYWARP_FORM(name, old, name, name, name, __VA_ARGS__)
#define ANYWARP_FORM_5(old, name, ...) ANYWARP_FORM(name, name, old, name, name, __VA_ARGS__)

// clang-format off
#define cuCtxCreate(...) ANYWARP_FORM_3(cuCtxCreate_v2, cuCtxCreate, __VA_ARGS__)
#define cuGetProcAddress(...) ANYWARP_FORM_4(cuGetProcAddress_v1, cuGetProcAddress, __VA_ARGS__)
#define cuMemPrefetchAsync(...) \
    ANYWARP_FORM_4(cuMemPrefetchAsync_v1, cuMemPrefetchAsync, __VA_ARGS__)
#define cuGraphInstantiate(...) \
    ANYWARP_FORM_5(cuGraphInstantiate_v2, cuGraphInstantiate, __VA_ARGS__)
#define cuGraphExecUpdate(...) ANYWARP_FORM_4(cuGraphExecUpdate_v1, cuGraphExecUpdate, __VA_ARGS__)
#define cuGraphAddNode(...) ANYWARP_FORM_5(cuGraphAddNode_v1, cuGraphAddNode, __VA_ARGS__)
#define cuGraphGetEdges(...) ANYWARP_FORM_4(cuGraphGetEdges_v1, cuGraphGetEdges, __VA_ARGS__)
#define cuGraphAddDependencies(...) \
    ANYWARP_FORM_4(cuGraphAddDependencies_v1, cuGraphAddDependencies, __VA_ARGS__)
#define cuGraphRemoveDependencies(...) \
    ANYWARP_FORM_4(cuGraphRemoveDependencies_v1, cuGraphRemoveDependencies, __VA_ARGS__)
#define cuGraphNodeGetDependencies(...) \
    ANYWARP_FORM_3(cuGraphNodeGetDependencies_v1, cuGraphNodeGetDependencies, __VA_ARGS__)
#define cuGraphNodeGetDependentNodes(...) \
    ANYWARP_FORM_3(cuGraphNodeGetDependentNodes_v1, cuGraphNodeGetDependentNodes, __VA_ARGS__)
#define cuStreamUpdateCaptureDependencies(...) \
    ANYWARP_FORM_4(cuStreamUpdateCaptureDependencies_v1, cuStreamUpdateCaptureDependencies, \
                   __VA_ARGS__)
#define cuStreamGetCaptureInfo(...) \
    ANYWARP_FORM(cuStreamGetCaptureInfo_v1, cuStreamGetCaptureInfo, cuStreamGetCaptureInfo, \
                 cuStreamGetCaptureInfo_v2, cuStreamGetCaptureInfo, __VA_ARGS__)
// clang-format on

#endif
