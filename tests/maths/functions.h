// The functions whose accuracy is tested.
#pragma once

// name, arguments, the usual range of x, and CUDA's bounds for float and double in ULPs from the
// correctly rounded result
// clang-format off
#define FUNCTIONS(F)                                                                               \
    F(exp, (x), -105, 90, 2, 1)          F(exp2, (x), -151, 129, 2, 1)                             \
    F(exp10, (x), -46, 39, 2, 1)         F(expm1, (x), -3, 3, 1, 1)                                \
    F(log, (x), 0, 4, 1, 1)              F(log2, (x), 0, 4, 1, 1)                                  \
    F(log10, (x), 0, 4, 2, 1)            F(log1p, (x), -1, 3, 1, 1)                                \
    F(pow, (x, y), 0, 3, 4, 2)           F(sqrt, (x), 0, 4, 0, 0)                                  \
    F(rsqrt, (x), 0, 4, 2, 1)            F(cbrt, (x), -8, 8, 1, 1)                                 \
    F(rcbrt, (x), -8, 8, 1, 1)           F(hypot, (x, y), -9, 9, 3, 2)                             \
    F(rhypot, (x, y), -9, 9, 2, 1)       F(norm3d, (x, y, y), -9, 9, 3, 2)                         \
    F(rnorm3d, (x, y, y), -9, 9, 2, 1)   F(norm4d, (x, y, x, y), -9, 9, 3, 2)                      \
    F(rnorm4d, (x, y, x, y), -9, 9, 2, 1)                                                          \
    F(sin, (x), -4e4, 4e4, 2, 2)         F(cos, (x), -40, 40, 2, 2)                                \
    F(tan, (x), -4e4, 4e4, 4, 2)         F(sinpi, (x), -4, 4, 1, 2)                                \
    F(cospi, (x), -4, 4, 1, 2)           F(asin, (x), -1, 1, 2, 2)                                 \
    F(acos, (x), -1, 1, 2, 2)            F(atan, (x), -4, 4, 2, 2)                                 \
    F(atan2, (x, y), -9, 9, 3, 2)        F(sinh, (x), -4, 4, 3, 2)                                 \
    F(cosh, (x), -4, 4, 2, 1)            F(tanh, (x), -3, 3, 2, 1)                                 \
    F(asinh, (x), -4, 4, 3, 3)           F(acosh, (x), 1, 3, 4, 3)                                 \
    F(atanh, (x), -1, 1, 3, 2)           F(erf, (x), -6, 6, 2, 2)                                  \
    F(erfc, (x), -3, 28, 4, 5)           F(erfcx, (x), -10, 30, 4, 4)                              \
    F(erfinv, (x), -1, 1, 2, 5)          F(erfcinv, (x), 0, 2, 4, 6)                               \
    F(normcdf, (x), -39, 5, 5, 5)        F(normcdfinv, (x), 0, 1, 5, 8)                            \
    F(tgamma, (x), -40, 40, 5, 10)       F(lgamma, (x), -2.2, 12, 6, 4)                            \
    F(j0, (x), -30, 30, 9, 7)            F(j1, (x), -30, 30, 9, 7)                                 \
    F(y0, (x), 0, 30, 9, 7)              F(y1, (x), 0, 30, 9, 7)                                   \
    F(jn, (9, x), -30, 30, 9, 7)         F(yn, (5, x), 0, 30, 9, 7)                                \
    F(cyl_bessel_i0, (x), -40, 40, 6, 6) F(cyl_bessel_i1, (x), -40, 40, 6, 6)                      \
    F(fmod, (x, y), -1e9, 1e9, 0, 0)     F(remainder, (x, y), -99, 99, 0, 0)                       \
    F(fdim, (x, y), -9, 9, 0, 0)         F(round, (x), -9, 9, 0, 0)                                \
    F(logb, (x), -9, 9, 0, 0)            F(ldexp, (x, exponent_in(y)), -9, 9, 0, 0)
// clang-format on

__host__ __device__ inline int exponent_in(double y) { return fabs(y) < 1e4 ? int(y * 30) : -1; }
