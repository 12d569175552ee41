// The runtime API's C functions: those of CUDA 13.0, and those that earlier releases had.
#ifndef __CUDA_RUNTIME_API_H__
#define __CUDA_RUNTIME_API_H__

#define CUDART_VERSION 13000
#define __CUDART_API_VERSION CUDART_VERSION

#include "builtin_types.h"

#ifdef __cplusplus
#define __ANYWARP_DEFAULT(value) = value
#else
#define __ANYWARP_DEFAULT(value)
#endif

// Functions that use the default stream have a twin for which that is the calling thread's own.
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
#define __ANYWARP_PER_THREAD(twin) __asm__(#twin)
#else
#define __ANYWARP_PER_THREAD(twin)
#endif

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

#include "anywarp/runtime/device_api.h"
#include "anywarp/runtime/graph_api.h"
#include "anywarp/runtime/interop_api.h"
#include "anywarp/runtime/launch_api.h"
#include "anywarp/runtime/legacy_api.h"
#include "anywarp/runtime/memory_api.h"

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#ifdef __cplusplus
extern "C++" {
#include "anywarp/runtime/older_signatures.h"
}
#endif

#endif
