// min and max on the host and the device, and abs on the device.
#pragma once

#include <anywarp/math/real.h>

// Templates, so that a program's own min or max takes their place instead of clashing.
#define __AW_EXTREMES(_Result, _Left, _Right, least, most)                                         \
    template <int = 0> __AW_MATH _Result least(_Left a, _Right b) {                                \
        return __aw_math::at_most<_Result>(a, b);                                                  \
    }                                                                                              \
    template <int = 0> __AW_MATH _Result most(_Left a, _Right b) {                                 \
        return __aw_math::at_least<_Result>(a, b);                                                 \
    }
#define __AW_INTEGER_EXTREMES(_Int)                                                                \
    __AW_EXTREMES(_Int, _Int, _Int, min, max)                                                      \
    __AW_EXTREMES(unsigned _Int, unsigned _Int, unsigned _Int, min, max)                           \
    __AW_EXTREMES(unsigned _Int, _Int, unsigned _Int, min, max)                                    \
    __AW_EXTREMES(unsigned _Int, unsigned _Int, _Int, min, max)
#define __AW_REAL_EXTREMES(_Result, _Left, _Right)                                                 \
    template <int = 0> __AW_MATH _Result min(_Left a, _Right b) {                                  \
        return __aw_math::fmin(_Result(a), _Result(b));                                            \
    }                                                                                              \
    template <int = 0> __AW_MATH _Result max(_Left a, _Right b) {                                  \
        return __aw_math::fmax(_Result(a), _Result(b));                                            \
    }

__AW_INTEGER_EXTREMES(int)
__AW_INTEGER_EXTREMES(long)
__AW_INTEGER_EXTREMES(long long)
__AW_EXTREMES(unsigned, unsigned, unsigned, umin, umax)
__AW_EXTREMES(long long, long long, long long, llmin, llmax)
__AW_EXTREMES(unsigned long long, unsigned long long, unsigned long long, ullmin, ullmax)
__AW_REAL_EXTREMES(float, float, float)
__AW_REAL_EXTREMES(double, double, double)
__AW_REAL_EXTREMES(double, float, double)
__AW_REAL_EXTREMES(double, double, float)

// The most negative number is its own magnitude, as on a GPU.
#define __AW_ABS(_Int, name)                                                                       \
    __device__ __AW_INLINE _Int name(_Int x) { return __builtin_elementwise_abs(x); }
__AW_ABS(int, abs)
__AW_ABS(long, abs)
__AW_ABS(long, labs)
__AW_ABS(long long, abs)
__AW_ABS(long long, llabs)
__device__ __AW_INLINE float abs(float x) { return __builtin_fabsf(x); }
__device__ __AW_INLINE double abs(double x) { return __builtin_fabs(x); }

#undef __AW_ABS
#undef __AW_REAL_EXTREMES
#undef __AW_INTEGER_EXTREMES
#undef __AW_EXTREMES
