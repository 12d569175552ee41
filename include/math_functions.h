/* CUDA's maths library. Outside CUDA source it is just the C library's. */
#ifndef __MATH_FUNCTIONS_H__
#define __MATH_FUNCTIONS_H__

#if defined(__CUDA__) && defined(__clang__)
#pragma clang system_header
#include <anywarp/math/min_max.h>
#include <anywarp/math/names.h>
#endif

#ifndef __CUDACC_RTC__
#include <math.h>
#include <stdlib.h>
#endif

#ifdef __CUDA_ARCH__
#include <anywarp/math/builtins.h>
#endif

#endif
