// The runtime API, with its C++ conveniences.
#ifndef __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_H__

#include "channel_descriptor.h"
#include "cuda_runtime_api.h"
#include "driver_functions.h"
#include "library_types.h"
#include "vector_functions.h"

// As with nvcc, `texture` and `surface` stay free as names in files that are not CUDA source.
#ifdef __CUDACC__
#include "cuda_surface_types.h"
#include "cuda_texture_types.h"
#endif

#ifdef __cplusplus
extern "C++" {
#if __cplusplus >= 201103L && !defined(__CUDACC__)
#include <utility> // programs count on it
#endif

#include "anywarp/runtime/kernel_overloads.h"
#include "anywarp/runtime/overloads.h"
#include "anywarp/runtime/reference_overloads.h"
}
#endif

#endif
