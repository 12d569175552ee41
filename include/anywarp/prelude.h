// What every CUDA source file has without asking. The compiler includes it first.
#pragma once
#pragma clang system_header

#include "../host_defines.h"

// NVRTC has no system headers, so its programs define int64_t and its kin in their own ways.
#ifdef __AW_RUNTIME_COMPILATION
#define int8_t __anywarp_int8_t
#define int64_t __anywarp_int64_t
#endif

// First, so that the `using` declarations of the C++ library pick up the device overloads too.
#include "device_libc.h"

#include "../cuda_device_runtime_api.h"
#include "../cuda_runtime.h"
#include "../device_functions.h"
#include "../math_functions.h"
#include "../surface_indirect_functions.h"
#include "../texture_indirect_functions.h"

// Programs rely on these without including them.
#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <utility>

// clang's own wrapper of this header gives the device its new and delete.
#include <new>

#ifdef __AW_RUNTIME_COMPILATION
#undef int8_t
#undef int64_t
#undef _BITS_STDINT_INTN_H // so that <stdint.h> still defines them
#endif
#if defined(_OPENMP) && !defined(__CUDA_ARCH__)
#include "openmp_bridge.h"
#endif

// clang's lambdas need no wrapping to reach the device, so none is of nvcc's special kinds.
#define __nv_is_extended_device_lambda_closure_type(...) false
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) false
#define __nv_is_extended_host_device_lambda_closure_type(...) false
