// The floating-point intrinsics: each is one or two PTX instructions.
#pragma once

#include <anywarp/math/exponential.h>

#define __AW_F32 __AW_FLUSH ".f32"

// `in` and `out` are asm constraints.
#define __AW_UNARY(_Result, name, _Arg, instruction, out, in)                                      \
    __AW_INTRINSIC _Result name(_Arg x) {                                                          \
        _Result result;                                                                            \
        asm(instruction " %0, %1;" : "=" out(result) : in(x));                                     \
        return result;                                                                             \
    }
#define __AW_BINARY(_Real, name, instruction, in)                                                  \
    __AW_INTRINSIC _Real name(_Real x, _Real y) {                                                  \
        asm(instruction " %0, %1, %2;" : "=" in(x) : in(x), in(y));                                \
        return x;                                                                                  \
    }
#define __AW_FMA(_Real, name, instruction, in)                                                     \
    __AW_INTRINSIC _Real name(_Real x, _Real y, _Real z) {                                         \
        asm(instruction " %0, %1, %2, %3;" : "=" in(x) : in(x), in(y), in(z));                     \
        return x;                                                                                  \
    }

#define __AW_ARITHMETIC(_Real, f, mode, type, in)                                                  \
    __AW_BINARY(_Real, __##f##add_##mode, "add" type, in)                                          \
    __AW_BINARY(_Real, __##f##sub_##mode, "sub" type, in)                                          \
    __AW_BINARY(_Real, __##f##mul_##mode, "mul" type, in)                                          \
    __AW_BINARY(_Real, __##f##div_##mode, "div" type, in)                                          \
    __AW_UNARY(_Real, __##f##sqrt_##mode, _Real, "sqrt" type, in, in)                              \
    __AW_UNARY(_Real, __##f##rcp_##mode, _Real, "rcp" type, in, in)

#define __AW_INTEGER_CONVERSIONS(_Int, name, type, in, mode, ptx)                                  \
    __AW_UNARY(_Int, __float2##name##_##mode, float, "cvt" ptx "i" __AW_FLUSH type ".f32", in,     \
               "f")                                                                                \
    __AW_UNARY(_Int, __double2##name##_##mode, double, "cvt" ptx "i" type ".f64", in, "d")         \
    __AW_UNARY(float, __##name##2float_##mode, _Int, "cvt" ptx ".f32" type, "f", in)               \
    __AW_UNARY(double, __##name##2double_##mode, _Int, "cvt" ptx ".f64" type, "d", in)

#define __AW_ROUNDING_MODE(mode, ptx)                                                              \
    __AW_ARITHMETIC(float, f, mode, ptx __AW_F32, "f")                                             \
    __AW_ARITHMETIC(double, d, mode, ptx ".f64", "d")                                              \
    __AW_FMA(float, __fmaf_##mode, "fma" ptx __AW_F32, "f")                                        \
    __AW_FMA(float, __fmaf_ieee_##mode, "fma" ptx ".f32", "f")                                     \
    __AW_FMA(double, __fma_##mode, "fma" ptx ".f64", "d")                                          \
    __AW_UNARY(float, __double2float_##mode, double, "cvt" ptx __AW_F32 ".f64", "f", "d")          \
    __AW_INTEGER_CONVERSIONS(int, int, ".s32", "r", mode, ptx)                                     \
    __AW_INTEGER_CONVERSIONS(unsigned, uint, ".u32", "r", mode, ptx)                               \
    __AW_INTEGER_CONVERSIONS(long long, ll, ".s64", "l", mode, ptx)                                \
    __AW_INTEGER_CONVERSIONS(unsigned long long, ull, ".u64", "l", mode, ptx)

__AW_ROUNDING_MODE(rn, ".rn")
__AW_ROUNDING_MODE(rz, ".rz")
__AW_ROUNDING_MODE(ru, ".rp")
__AW_ROUNDING_MODE(rd, ".rm")

__AW_UNARY(float, __saturatef, float, "cvt" __AW_FLUSH ".sat.f32.f32", "f", "f")
__AW_UNARY(float, __sinf, float, "sin.approx" __AW_F32, "f", "f")
__AW_UNARY(float, __cosf, float, "cos.approx" __AW_F32, "f", "f")
__AW_UNARY(float, __log2f, float, "lg2.approx" __AW_F32, "f", "f")
__AW_UNARY(float, __exp2f, float, "ex2.approx" __AW_F32, "f", "f")
__AW_BINARY(float, __fdividef, "div.approx" __AW_F32, "f")

__AW_INTRINSIC float __expf(float x) { return __exp2f(x * 1.44269504f); }
__AW_INTRINSIC float __exp10f(float x) { return __exp2f(x * 3.32192809f); }
__AW_INTRINSIC float __logf(float x) { return __log2f(x) * 0.693147181f; }
__AW_INTRINSIC float __log10f(float x) { return __log2f(x) * 0.301029996f; }
__AW_INTRINSIC float __powf(float x, float y) { return __exp2f(y * __log2f(x)); }
__AW_INTRINSIC float __tanf(float x) { return __fdividef(__sinf(x), __cosf(x)); }
__AW_INTRINSIC void __sincosf(float x, float *sine, float *cosine) {
    *sine = __sinf(x), *cosine = __cosf(x);
}
#if __CUDA_ARCH__ >= 750
__AW_UNARY(float, __tanhf, float, "tanh.approx.f32", "f", "f")
#else
__AW_INTRINSIC float __tanhf(float x) { return __aw_math::tanh(x); }
#endif

// No float's reciprocal root is so near a tie that rounding it to double first matters.
__AW_INTRINSIC float __frsqrt_rn(float x) { return float(1 / __builtin_sqrt(double(x))); }

#define __AW_BIT_CAST(_Result, name, _Arg)                                                         \
    __AW_INTRINSIC _Result name(_Arg x) { return __builtin_bit_cast(_Result, x); }
__AW_BIT_CAST(int, __float_as_int, float)
__AW_BIT_CAST(unsigned, __float_as_uint, float)
__AW_BIT_CAST(float, __int_as_float, int)
__AW_BIT_CAST(float, __uint_as_float, unsigned)
__AW_BIT_CAST(long long, __double_as_longlong, double)
__AW_BIT_CAST(double, __longlong_as_double, long long)
__AW_INTRINSIC int __double2hiint(double x) { return int(__aw_math::to_bits(x) >> 32); }
__AW_INTRINSIC int __double2loint(double x) { return int(__aw_math::to_bits(x)); }
__AW_INTRINSIC double __hiloint2double(int high, int low) {
    return __aw_math::from_bits((unsigned long long)unsigned(high) << 32 | unsigned(low));
}

// Names from CUDA's first releases.
__AW_BIT_CAST(int, float_as_int, float)
__AW_BIT_CAST(unsigned, float_as_uint, float)
__AW_BIT_CAST(float, int_as_float, int)
__AW_BIT_CAST(float, uint_as_float, unsigned)
__AW_INTRINSIC float saturate(float x) { return __saturatef(x); }
// Before cuda_fp16.h, whose functions are preferred to these, a half was an unsigned short.
__AW_UNARY(unsigned short, __float2half_rn, float, "cvt.rn.f16.f32", "h", "f")
template <class _Bits>
__device__ __AW_INLINE typename __aw_math::only_if<__is_same(_Bits, unsigned short), float>::type
__half2float(_Bits x) {
    return __builtin_bit_cast(_Float16, x);
}

#undef __AW_BIT_CAST
#undef __AW_ROUNDING_MODE
#undef __AW_INTEGER_CONVERSIONS
#undef __AW_ARITHMETIC
#undef __AW_FMA
#undef __AW_BINARY
#undef __AW_UNARY
#undef __AW_F32
