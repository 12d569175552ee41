// The maths library's public names: sinf, sin(float), sin(double), sin(int) and so on.
//
// This must precede <cmath>, whose using-declarations then bring these into std, and whose
// constexpr overloads clang then keeps for the host.
#pragma once

#if !defined(__CUDACC_RTC__) && __has_include(<features.h>)
#include <features.h>
#endif

#include <anywarp/math/bessel.h>
#include <anywarp/math/error_function.h>
#include <anywarp/math/exact.h>
#include <anywarp/math/gamma.h>
#include <anywarp/math/intrinsics.h>
#include <anywarp/math/power.h>
#include <anywarp/math/trigonometric.h>

namespace __aw_math {
template <class _Int, class _Result>
using for_integer = typename only_if<__is_integral(_Int), _Result>::type;
template <class _Left, class _Right>
using for_mixed =
    typename only_if<__is_arithmetic(_Left) && __is_arithmetic(_Right) &&
                         !__is_same(_Left, long double) && !__is_same(_Right, long double),
                     double>::type;
} // namespace __aw_math

// The C library has these on the host. The host's pass needs only their declarations, which spares
// it from instantiating the routines.
#ifdef __CUDA_ARCH__
#define __AW_STANDARD(signature, ...)                                                              \
    __device__ __AW_INLINE signature { return __VA_ARGS__; }
#else
#define __AW_STANDARD(signature, ...) __device__ signature;
#endif
// CUDA adds these, on the host too. As templates they give way to a C library that has them.
#define __AW_EXTRA(signature, ...)                                                                 \
    template <int = 0> __AW_MATH signature { return __VA_ARGS__; }

// Defines namef and both overloads of name. `result` and `parameters` are macros of the real type.
#define __AW_FUNCTION(define, result, name, parameters, ...)                                       \
    define(result(float) name##f parameters(float), __VA_ARGS__)                                   \
        define(result(float) name parameters(float), __VA_ARGS__)                                  \
            define(result(double) name parameters(double), __VA_ARGS__)
#define __AW_REAL(_Real) _Real
#define __AW_INT(_Real) int
#define __AW_LONG(_Real) long
#define __AW_LONG_LONG(_Real) long long
#define __AW_VOID(_Real) void
#define __AW_X(_Real) (_Real x)
#define __AW_XY(_Real) (_Real x, _Real y)
#define __AW_XYZ(_Real) (_Real x, _Real y, _Real z)
#define __AW_XYZT(_Real) (_Real x, _Real y, _Real z, _Real t)
#define __AW_X_INT(_Real) (_Real x, int n)
#define __AW_X_LONG(_Real) (_Real x, long n)
#define __AW_INT_X(_Real) (int n, _Real x)
#define __AW_X_EXPONENT(_Real) (_Real x, int *exponent)
#define __AW_X_WHOLE(_Real) (_Real x, _Real * whole)
#define __AW_XY_QUOTIENT(_Real) (_Real x, _Real y, int *quotient)
#define __AW_X_POINT(_Real) (_Real x, _Real * sine, _Real * cosine)
#define __AW_ARRAY(_Real) (int count, const _Real *values)

#define __AW_OF_INTEGER(result, name)                                                              \
    template <class _Int>                                                                          \
    __device__ __AW_INLINE __aw_math::for_integer<_Int, result(double)> name(_Int x) {             \
        return name(double(x));                                                                    \
    }
#define __AW_UNARY_AS(result, name, ...)                                                           \
    __AW_FUNCTION(__AW_STANDARD, result, name, __AW_X, __VA_ARGS__) __AW_OF_INTEGER(result, name)
#define __AW_UNARY(name) __AW_UNARY_AS(__AW_REAL, name, __aw_math::name(x))
#define __AW_BINARY(name)                                                                          \
    __AW_FUNCTION(__AW_STANDARD, __AW_REAL, name, __AW_XY, __aw_math::name(x, y))
#define __AW_EXTRA_UNARY(name)                                                                     \
    __AW_FUNCTION(__AW_EXTRA, __AW_REAL, name, __AW_X, __aw_math::name(x))

// --use_fast_math turns these float functions into intrinsics.
namespace __aw_math {
namespace chosen {
using __aw_math::cos;
using __aw_math::exp;
using __aw_math::exp10;
using __aw_math::exp2;
using __aw_math::log;
using __aw_math::log10;
using __aw_math::log2;
using __aw_math::pow;
using __aw_math::sin;
using __aw_math::sincos;
using __aw_math::tan;
using __aw_math::tanh;
#ifdef __AW_FAST_MATH
#define __AW_FAST(name)                                                                            \
    __device__ __AW_INLINE float name(float x) { return __##name##f(x); }
__AW_FAST(cos);
__AW_FAST(exp);
__AW_FAST(exp10);
__AW_FAST(exp2);
__AW_FAST(log);
__AW_FAST(log10);
__AW_FAST(log2);
__AW_FAST(sin);
__AW_FAST(tan);
__AW_FAST(tanh);
#undef __AW_FAST
__device__ __AW_INLINE circle_point<float> sincos(float x) { return {__sinf(x), __cosf(x)}; }
__device__ __AW_INLINE float pow(float x, float y) {
    return __builtin_constant_p(y) && y == 2 ? x * x : __powf(x, y);
}
#endif
} // namespace chosen

template <class _Real> __AW_MATH void store(circle_point<_Real> point, _Real *sine, _Real *cosine) {
    *sine = point.sine, *cosine = point.cosine;
}
template <class _Real, int _Count> __AW_MATH _Real norm(const _Real (&values)[_Count]) {
    return norm(_Count, values);
}
template <class _Real, int _Count> __AW_MATH _Real rnorm(const _Real (&values)[_Count]) {
    return rnorm(_Count, values);
}
} // namespace __aw_math

// clang-format off
#define __AW_CHOSEN(name) __AW_UNARY_AS(__AW_REAL, name, __aw_math::chosen::name(x))
__AW_CHOSEN(exp) __AW_CHOSEN(exp2) __AW_CHOSEN(exp10) __AW_UNARY(expm1)
__AW_CHOSEN(log) __AW_CHOSEN(log2) __AW_CHOSEN(log10) __AW_UNARY(log1p) __AW_UNARY(logb)
__AW_CHOSEN(sin) __AW_CHOSEN(cos) __AW_CHOSEN(tan)
__AW_UNARY(asin) __AW_UNARY(acos) __AW_UNARY(atan) __AW_BINARY(atan2)
__AW_UNARY(sinh) __AW_UNARY(cosh) __AW_CHOSEN(tanh)
__AW_UNARY(asinh) __AW_UNARY(acosh) __AW_UNARY(atanh)
__AW_UNARY(sqrt) __AW_UNARY(cbrt)
__AW_UNARY(erf) __AW_UNARY(erfc) __AW_UNARY(tgamma) __AW_UNARY(lgamma)
__AW_UNARY(fabs) __AW_UNARY(floor) __AW_UNARY(ceil) __AW_UNARY(trunc) __AW_UNARY(round)
__AW_UNARY(rint) __AW_UNARY_AS(__AW_REAL, nearbyint, __aw_math::rint(x))
__AW_UNARY_AS(__AW_LONG, lrint, sizeof x == 4 ? __float2ll_rn(x) : __double2ll_rn(x))
__AW_UNARY_AS(__AW_LONG_LONG, llrint, lrint(x))
__AW_UNARY_AS(__AW_LONG, lround, lrint(round(x)))
__AW_UNARY_AS(__AW_LONG_LONG, llround, lround(x))
__AW_UNARY_AS(__AW_INT, ilogb, __aw_math::ilogb(x))
__AW_UNARY_AS(__AW_REAL, j0, __aw_math::bessel_j(0, x))
__AW_UNARY_AS(__AW_REAL, j1, __aw_math::bessel_j(1, x))
__AW_UNARY_AS(__AW_REAL, y0, __aw_math::bessel_y(0, x))
__AW_UNARY_AS(__AW_REAL, y1, __aw_math::bessel_y(1, x))
__AW_BINARY(fmin) __AW_BINARY(fmax) __AW_BINARY(fdim) __AW_BINARY(copysign)
__AW_BINARY(fmod) __AW_BINARY(remainder) __AW_BINARY(nextafter)
__AW_FUNCTION(__AW_STANDARD, __AW_REAL, pow, __AW_XY, __aw_math::chosen::pow(x, y))
__AW_FUNCTION(__AW_STANDARD, __AW_REAL, hypot, __AW_XY, __aw_math::norm({x, y}))
__AW_FUNCTION(__AW_STANDARD, __AW_REAL, fma, __AW_XYZ, __aw_math::fma(x, y, z))
__AW_FUNCTION(__AW_STANDARD, __AW_REAL, ldexp, __AW_X_INT, __aw_math::ldexp(x, n))
__AW_FUNCTION(__AW_STANDARD, __AW_REAL, scalbn, __AW_X_INT, __aw_math::ldexp(x, n))
__AW_FUNCTION(__AW_STANDARD, __AW_REAL, scalbln, __AW_X_LONG, __aw_math::ldexp(x, n))
__AW_FUNCTION(__AW_STANDARD, __AW_REAL, frexp, __AW_X_EXPONENT, __aw_math::frexp(x, exponent))
__AW_FUNCTION(__AW_STANDARD, __AW_REAL, modf, __AW_X_WHOLE, __aw_math::modf(x, whole))
__AW_FUNCTION(__AW_STANDARD, __AW_REAL, remquo, __AW_XY_QUOTIENT, __aw_math::remquo(x, y, quotient))
__AW_FUNCTION(__AW_STANDARD, __AW_REAL, jn, __AW_INT_X, __aw_math::jn(n, x))
__AW_FUNCTION(__AW_STANDARD, __AW_REAL, yn, __AW_INT_X, __aw_math::yn(n, x))
__AW_FUNCTION(__AW_STANDARD, __AW_VOID, sincos, __AW_X_POINT,
              store(__aw_math::chosen::sincos(x), sine, cosine))
__AW_STANDARD(float nanf(const char *tag), __aw_math::nan<float>(tag))
__AW_STANDARD(double nan(const char *tag), __aw_math::nan<double>(tag))

// C23 took in some of CUDA's own names, and a C library that has them supplies the host's.
#if defined(__GLIBC__) && __GLIBC__ * 100 + __GLIBC_MINOR__ >= 241
__AW_UNARY(sinpi) __AW_UNARY(cospi)
#else
__AW_EXTRA_UNARY(sinpi) __AW_EXTRA_UNARY(cospi)
#endif
#if defined(__GLIBC__) && __GLIBC__ * 100 + __GLIBC_MINOR__ >= 242
__AW_UNARY(rsqrt)
#else
__AW_EXTRA_UNARY(rsqrt)
#endif
__AW_EXTRA_UNARY(rcbrt)
__AW_EXTRA_UNARY(erfinv) __AW_EXTRA_UNARY(erfcinv) __AW_EXTRA_UNARY(erfcx)
__AW_EXTRA_UNARY(normcdf) __AW_EXTRA_UNARY(normcdfinv)
__AW_FUNCTION(__AW_EXTRA, __AW_VOID, sincospi, __AW_X_POINT,
              store(__aw_math::sincospi(x), sine, cosine))
__AW_FUNCTION(__AW_EXTRA, __AW_REAL, cyl_bessel_i0, __AW_X, __aw_math::bessel_i(0, x))
__AW_FUNCTION(__AW_EXTRA, __AW_REAL, cyl_bessel_i1, __AW_X, __aw_math::bessel_i(1, x))
__AW_FUNCTION(__AW_EXTRA, __AW_REAL, norm3d, __AW_XYZ, __aw_math::norm({x, y, z}))
__AW_FUNCTION(__AW_EXTRA, __AW_REAL, norm4d, __AW_XYZT, __aw_math::norm({x, y, z, t}))
__AW_FUNCTION(__AW_EXTRA, __AW_REAL, norm, __AW_ARRAY, __aw_math::norm(count, values))
__AW_FUNCTION(__AW_EXTRA, __AW_REAL, rhypot, __AW_XY, __aw_math::rnorm({x, y}))
__AW_FUNCTION(__AW_EXTRA, __AW_REAL, rnorm3d, __AW_XYZ, __aw_math::rnorm({x, y, z}))
__AW_FUNCTION(__AW_EXTRA, __AW_REAL, rnorm4d, __AW_XYZT, __aw_math::rnorm({x, y, z, t}))
__AW_FUNCTION(__AW_EXTRA, __AW_REAL, rnorm, __AW_ARRAY, __aw_math::rnorm(count, values))
__AW_EXTRA(double fdivide(double x, double y), x / y)
#ifdef __AW_FAST_MATH
__AW_INTRINSIC float fdividef(float x, float y) { return __fdividef(x, y); }
#else
__AW_EXTRA(float fdividef(float x, float y), x / y)
#endif

#define __AW_TEST(name, for_float, for_double)                                                     \
    __AW_STANDARD(bool name(float x), __builtin_##name(x))                                         \
    __AW_STANDARD(bool name(double x), __builtin_##name(x))                                        \
    __AW_STANDARD(int for_float(float x), name(x))                                                 \
    __AW_STANDARD(int for_double(double x), name(x))
__AW_TEST(isnan, __isnanf, __isnan) __AW_TEST(isinf, __isinff, __isinf)
__AW_TEST(isfinite, __finitef, __finite) __AW_TEST(signbit, __signbitf, __signbit)

// <cmath> promotes mixed arguments, but run-time compilation has no <cmath>.
#ifdef __CUDACC_RTC__
#define __AW_MIXED(name)                                                                           \
    template <class _Left, class _Right>                                                           \
    __device__ __AW_INLINE __aw_math::for_mixed<_Left, _Right> name(_Left x, _Right y) {           \
        return name(double(x), double(y));                                                         \
    }
__AW_MIXED(pow) __AW_MIXED(atan2) __AW_MIXED(hypot) __AW_MIXED(fmin) __AW_MIXED(fmax)
__AW_MIXED(fdim) __AW_MIXED(copysign) __AW_MIXED(fmod) __AW_MIXED(remainder) __AW_MIXED(nextafter)
#undef __AW_MIXED
#endif
template <class _Int> __device__ __AW_INLINE __aw_math::for_integer<_Int, double> ldexp(_Int x, int n) {
    return ldexp(double(x), n);
}
// clang-format on

#undef __AW_STANDARD
#undef __AW_EXTRA
#undef __AW_FUNCTION
#undef __AW_REAL
#undef __AW_INT
#undef __AW_LONG
#undef __AW_LONG_LONG
#undef __AW_VOID
#undef __AW_X
#undef __AW_XY
#undef __AW_XYZ
#undef __AW_XYZT
#undef __AW_X_INT
#undef __AW_X_LONG
#undef __AW_INT_X
#undef __AW_X_EXPONENT
#undef __AW_X_WHOLE
#undef __AW_XY_QUOTIENT
#undef __AW_X_POINT
#undef __AW_ARRAY
#undef __AW_OF_INTEGER
#undef __AW_UNARY_AS
#undef __AW_UNARY
#undef __AW_BINARY
#undef __AW_EXTRA_UNARY
#undef __AW_CHOSEN
#undef __AW_TEST
