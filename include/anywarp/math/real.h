// What the maths routines share: the layout of float and double, and arithmetic on unevaluated
// sums. Each routine is written once for both types, and for the host as well as the device.
//
// The same PTX runs on a GPU and on the CPU, where an operation covers a whole warp. So the common
// routines use no tables and branch only to paths that are seldom taken.
#pragma once

#include <host_defines.h>

#define __AW_MATH __host__ __device__ __AW_INLINE
// Left out of line where the optimiser sees fit.
#define __AW_MATH_LARGE __host__ __device__ inline __attribute__((nodebug))
#define __AW_MATH_COLD __host__ __device__ inline __attribute__((nodebug, noinline, const))
#define __AW_SELDOM(condition) __builtin_expect(bool(condition), false)

// A kernel whose float instructions all flush can run in the CPU's own flushing mode.
#ifdef __AW_FTZ
#define __AW_FLUSH ".ftz"
#define __AW_FLOAT_BUILTIN(name) __nvvm_##name##_ftz_f
#else
#define __AW_FLUSH ""
#define __AW_FLOAT_BUILTIN(name) __nvvm_##name##_f
#endif

namespace __aw_math {

template <bool, class _Result> struct only_if {};
template <class _Result> struct only_if<true, _Result> {
    typedef _Result type;
};

template <class _Real> struct format;
template <> struct format<float> {
    typedef unsigned bits;
    static constexpr int fraction = 23, bias = 127;
    static constexpr float smallest = 0x1p-126f, whole = 0x1p23f;
};
template <> struct format<double> {
    typedef unsigned long long bits;
    static constexpr int fraction = 52, bias = 1023;
    static constexpr double smallest = 0x1p-1022, whole = 0x1p52;
};
template <class _Real> using bits_of = typename format<_Real>::bits;

template <class _Real> __AW_MATH constexpr _Real pick(double for_float, double for_double) {
    return _Real(sizeof(_Real) == sizeof(float) ? for_float : for_double);
}

constexpr float infinity = __builtin_inff(), not_a_number = __builtin_nanf("");

#define __AW_BASICS(_Real, f)                                                                      \
    __AW_MATH bits_of<_Real> to_bits(_Real x) { return __builtin_bit_cast(bits_of<_Real>, x); }    \
    __AW_MATH _Real from_bits(bits_of<_Real> x) { return __builtin_bit_cast(_Real, x); }           \
    __AW_MATH _Real fma(_Real x, _Real y, _Real z) { return __builtin_fma##f(x, y, z); }           \
    __AW_MATH _Real fabs(_Real x) { return __builtin_fabs##f(x); }                                 \
    __AW_MATH _Real copysign(_Real x, _Real y) { return __builtin_copysign##f(x, y); }             \
    __AW_MATH _Real fmin(_Real x, _Real y) { return __builtin_fmin##f(x, y); }                     \
    __AW_MATH _Real fmax(_Real x, _Real y) { return __builtin_fmax##f(x, y); }                     \
    __AW_MATH _Real rint(_Real x) { return __builtin_rint##f(x); }                                 \
    __AW_MATH _Real trunc(_Real x) { return __builtin_trunc##f(x); }                               \
    __AW_MATH _Real floor(_Real x) { return __builtin_floor##f(x); }                               \
    __AW_MATH _Real ceil(_Real x) { return __builtin_ceil##f(x); }                                 \
    __AW_MATH _Real sqrt(_Real x) { return __builtin_sqrt##f(x); }
__AW_BASICS(float, f)
__AW_BASICS(double, )
#undef __AW_BASICS

// rounded_product is never fused into a sum, and rounded_quotient is never approximate, whatever
// the options. rough_reciprocal is within 1 ULP.
#ifdef __CUDA_ARCH__
__AW_MATH float rounded_product(float x, float y) { return __AW_FLOAT_BUILTIN(mul_rn)(x, y); }
__AW_MATH double rounded_product(double x, double y) { return __nvvm_mul_rn_d(x, y); }
__AW_MATH float rounded_quotient(float x, float y) { return __AW_FLOAT_BUILTIN(div_rn)(x, y); }
__AW_MATH float rough_reciprocal(float x) {
    asm("rcp.approx" __AW_FLUSH ".f32 %0, %1;" : "=f"(x) : "f"(x));
    return x;
}
__AW_MATH float rsqrt(float x) { return __AW_FLOAT_BUILTIN(rsqrt_approx)(x); }
__AW_MATH double rsqrt(double x) { return __nvvm_rsqrt_approx_d(x); }
#else
template <class _Real> __AW_MATH _Real rounded_product(_Real x, _Real y) {
    volatile _Real product = x * y;
    return product;
}
__AW_MATH float rounded_quotient(float x, float y) { return x / y; }
__AW_MATH float rough_reciprocal(float x) { return 1 / x; }
__AW_MATH float rsqrt(float x) { return float(1 / sqrt(double(x))); }
__AW_MATH double rsqrt(double x) { return 1 / sqrt(x); }
#endif
__AW_MATH double rounded_quotient(double x, double y) { return x / y; }
__AW_MATH double rough_reciprocal(double x) { return 1 / x; }

// Unlike fmin and fmax, these keep a NaN in x, and are one instruction on a CPU.
template <class _Real> __AW_MATH _Real at_most(_Real x, _Real top) { return x > top ? top : x; }
template <class _Real> __AW_MATH _Real at_least(_Real x, _Real low) { return x < low ? low : x; }

// The coefficients run from the highest power down.
template <class _Real, class... _Rest> __AW_MATH _Real horner(_Real u, _Real sum, _Rest... rest) {
    const _Real steps[] = {(sum = fma(sum, u, rest))...};
    return steps[sizeof...(rest) - 1];
}

// For an exponent in the normal range.
template <class _Real> __AW_MATH _Real power_of_two(int exponent) {
    return from_bits(bits_of<_Real>(exponent + format<_Real>::bias) << format<_Real>::fraction);
}

// An integer of fewer bits than the fraction, held both as a real and, modulo a large power of two,
// as bits. Adding 1.5 * 2^fraction yields both without a conversion.
template <class _Real> struct integer {
    _Real value;
    bits_of<_Real> low_bits;
};
template <class _Real> __AW_MATH integer<_Real> nearest_integer(_Real x, _Real factor = 1) {
    const _Real shift = _Real(1.5) * format<_Real>::whole;
    _Real shifted = fma(x, factor, shift);
    return {shifted - shift, to_bits(shifted)};
}

// x * 2^n, where both x and the result are normal.
template <class _Real> __AW_MATH _Real add_to_exponent(_Real x, bits_of<_Real> n) {
    return from_bits(to_bits(x) + (n << format<_Real>::fraction));
}

// The unevaluated sum high + low, which has about twice the precision.
template <class _Real> struct wide {
    _Real high, low;
};

// Needs |x| >= |y|, or x = 0.
template <class _Real> __AW_MATH wide<_Real> ordered_sum(_Real x, _Real y) {
    _Real sum = x + y;
    return {sum, (x - sum) + y};
}
template <class _Real> __AW_MATH wide<_Real> exact_sum(_Real x, _Real y) {
    _Real sum = x + y, from_y = sum - x;
    return {sum, (x - (sum - from_y)) + (y - from_y)};
}
template <class _Real> __AW_MATH wide<_Real> exact_product(_Real x, _Real y) {
    _Real product = rounded_product(x, y);
    return {product, fma(x, y, -product)};
}

template <class _Real> __AW_MATH wide<_Real> operator-(wide<_Real> x) { return {-x.high, -x.low}; }
template <class _Real> __AW_MATH wide<_Real> operator+(wide<_Real> x, wide<_Real> y) {
    wide<_Real> sum = exact_sum(x.high, y.high);
    return ordered_sum(sum.high, sum.low + (x.low + y.low));
}
template <class _Real> __AW_MATH wide<_Real> operator*(wide<_Real> x, _Real y) {
    wide<_Real> product = exact_product(x.high, y);
    return {product.high, fma(x.low, y, product.low)};
}
template <class _Real> __AW_MATH wide<_Real> operator*(wide<_Real> x, wide<_Real> y) {
    wide<_Real> product = x * y.high;
    return {product.high, fma(x.high, y.low, product.low)};
}
template <class _Real> __AW_MATH wide<_Real> operator/(wide<_Real> x, wide<_Real> y) {
    _Real inverse = rough_reciprocal(y.high), quotient = rounded_product(x.high, inverse);
    _Real rest = fma(-quotient, y.low, fma(-quotient, y.high, x.high) + x.low);
    return ordered_sum(quotient, rounded_product(rest, inverse));
}

} // namespace __aw_math
