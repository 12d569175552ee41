// Complex numbers for host and device code, in C and C++.
#ifndef CU_COMPLEX_H_
#define CU_COMPLEX_H_

#include "vector_types.h"

#ifndef __CUDACC_RTC__
#include <math.h>
#endif

typedef float2 cuFloatComplex;
typedef double2 cuDoubleComplex;
typedef cuFloatComplex cuComplex;

#define ANYWARP_COMPLEX_FUNCTION __host__ __device__ static __inline__

// Division and the modulus scale their operands first, so that squares do not overflow.
#define ANYWARP_COMPLEX_ARITHMETIC(Complex, Real, suffix)                                          \
    ANYWARP_COMPLEX_FUNCTION Complex make_##Complex(Real real, Real imaginary) {                   \
        Complex z;                                                                                 \
        z.x = real;                                                                                \
        z.y = imaginary;                                                                           \
        return z;                                                                                  \
    }                                                                                              \
    ANYWARP_COMPLEX_FUNCTION Real cuCreal##suffix(Complex z) { return z.x; }                       \
    ANYWARP_COMPLEX_FUNCTION Real cuCimag##suffix(Complex z) { return z.y; }                       \
    ANYWARP_COMPLEX_FUNCTION Complex cuConj##suffix(Complex z) {                                   \
        return make_##Complex(z.x, -z.y);                                                          \
    }                                                                                              \
    ANYWARP_COMPLEX_FUNCTION Complex cuCadd##suffix(Complex u, Complex v) {                        \
        return make_##Complex(u.x + v.x, u.y + v.y);                                               \
    }                                                                                              \
    ANYWARP_COMPLEX_FUNCTION Complex cuCsub##suffix(Complex u, Complex v) {                        \
        return make_##Complex(u.x - v.x, u.y - v.y);                                               \
    }                                                                                              \
    ANYWARP_COMPLEX_FUNCTION Complex cuCmul##suffix(Complex u, Complex v) {                        \
        return make_##Complex(u.x * v.x - u.y * v.y, u.x * v.y + u.y * v.x);                       \
    }                                                                                              \
    ANYWARP_COMPLEX_FUNCTION Complex cuCfma##suffix(Complex u, Complex v, Complex addend) {        \
        return make_##Complex(u.x * v.x + addend.x - u.y * v.y, u.x * v.y + addend.y + u.y * v.x); \
    }                                                                                              \
    ANYWARP_COMPLEX_FUNCTION Complex cuCdiv##suffix(Complex u, Complex v) {                        \
        Real scale = 1 / (fabs##suffix(v.x) + fabs##suffix(v.y));                                  \
        Complex top = make_##Complex(u.x * scale, u.y * scale);                                    \
        Complex bottom = make_##Complex(v.x * scale, v.y * scale);                                 \
        Complex product = cuCmul##suffix(top, cuConj##suffix(bottom));                             \
        Real inverse = 1 / (bottom.x * bottom.x + bottom.y * bottom.y);                            \
        return make_##Complex(product.x * inverse, product.y * inverse);                           \
    }                                                                                              \
    ANYWARP_COMPLEX_FUNCTION Real cuCabs##suffix(Complex z) {                                      \
        Real real = fabs##suffix(z.x), imaginary = fabs##suffix(z.y);                              \
        Real large = real > imaginary ? real : imaginary;                                          \
        Real small = real > imaginary ? imaginary : real;                                          \
        Real ratio = large == small ? 1 : small / large;                                           \
        return large == 0 ? small : large * sqrt##suffix(1 + ratio * ratio);                       \
    }

ANYWARP_COMPLEX_ARITHMETIC(cuFloatComplex, float, f)
ANYWARP_COMPLEX_ARITHMETIC(cuDoubleComplex, double, )

ANYWARP_COMPLEX_FUNCTION cuComplex make_cuComplex(float real, float imaginary) {
    return make_cuFloatComplex(real, imaginary);
}
ANYWARP_COMPLEX_FUNCTION cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex z) {
    return make_cuDoubleComplex(z.x, z.y);
}
ANYWARP_COMPLEX_FUNCTION cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex z) {
    return make_cuFloatComplex((float)z.x, (float)z.y);
}

#undef ANYWARP_COMPLEX_ARITHMETIC
#undef ANYWARP_COMPLEX_FUNCTION

#endif
