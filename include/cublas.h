// The first cuBLAS API: no handle, scalars by value, choices as letters, errors by cublasGetError.
#ifndef CUBLAS_H_
#define CUBLAS_H_

#include "cublas_api.h"
#include "cuda_runtime.h"

#define cublasStatus cublasStatus_t

// The routines that return their result: an index, a real number or an element.
// clang-format off
#define ANYWARP_BLAS_RETURNING(INDEX, REAL, ELEMENT)                                               \
    ANYWARP_BLAS_INDEX(INDEX, amax, n, in_x, incx)                                                 \
    ANYWARP_BLAS_INDEX(INDEX, amin, n, in_x, incx)                                                 \
    ANYWARP_BLAS_NORM(REAL, asum, n, in_x, incx)                                                   \
    ANYWARP_BLAS_NORM(REAL, nrm2, n, in_x, incx)                                                   \
    ANYWARP_BLAS_REAL(ELEMENT, dot, n, in_x, incx, in_y, incy)                                     \
    ANYWARP_BLAS_COMPLEX(ELEMENT, dotu, n, in_x, incx, in_y, incy)                                 \
    ANYWARP_BLAS_COMPLEX(ELEMENT, dotc, n, in_x, incx, in_y, incy)
#define ANYWARP_BLAS_TRMM_IN_PLACE(X)                                                              \
    ANYWARP_BLAS_ALL(X, trmm, side, uplo, trans, diag, m, n, alpha, in_a, lda, out_b, ldb)
// clang-format on

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

cublasStatus cublasInit(void);
cublasStatus cublasShutdown(void);
cublasStatus cublasGetError(void);
cublasStatus cublasAlloc(int n, int element_size, void **pointer);
cublasStatus cublasFree(void *pointer);
cublasStatus cublasSetKernelStream(cudaStream_t stream);

// In a file that includes both headers, the remaining names are those of cublas_v2.h.
#ifndef CUBLAS_V2_H_
cublasStatus cublasGetVersion(int *version);

void cublasSrotg(float *a, float *b, float *cosine, float *sine);
void cublasDrotg(double *a, double *b, double *cosine, double *sine);
void cublasCrotg(cuComplex *a, cuComplex b, float *cosine, cuComplex *sine);
void cublasZrotg(cuDoubleComplex *a, cuDoubleComplex b, double *cosine, cuDoubleComplex *sine);
void cublasSrotmg(float *d1, float *d2, float *x1, const float *y1, float *rotation);
void cublasDrotmg(double *d1, double *d2, double *x1, const double *y1, double *rotation);

#define ANYWARP_BLAS_RETURNS_NOTHING(function, name, T, R, ...)                                    \
    void function(ANYWARP_BLAS_LEGACY_PARAMETERS(T, R, __VA_ARGS__));
#define ANYWARP_BLAS_RETURNS_INDEX(function, name, T, R, ...)                                      \
    int function(ANYWARP_BLAS_LEGACY_PARAMETERS(T, R, __VA_ARGS__));
#define ANYWARP_BLAS_RETURNS_REAL(function, name, T, R, ...)                                       \
    R function(ANYWARP_BLAS_LEGACY_PARAMETERS(T, R, __VA_ARGS__));
#define ANYWARP_BLAS_RETURNS_ELEMENT(function, name, T, R, ...)                                    \
    T function(ANYWARP_BLAS_LEGACY_PARAMETERS(T, R, __VA_ARGS__));

ANYWARP_BLAS_LEVEL_1(ANYWARP_BLAS_EACH_TYPE, ANYWARP_BLAS_RETURNS_NOTHING)
ANYWARP_BLAS_LEVEL_2(ANYWARP_BLAS_EACH_TYPE, ANYWARP_BLAS_RETURNS_NOTHING)
ANYWARP_BLAS_LEVEL_3(ANYWARP_BLAS_EACH_TYPE, ANYWARP_BLAS_RETURNS_NOTHING)
ANYWARP_BLAS_TRMM_IN_PLACE(ANYWARP_BLAS_RETURNS_NOTHING)
ANYWARP_BLAS_RETURNING(ANYWARP_BLAS_RETURNS_INDEX, ANYWARP_BLAS_RETURNS_REAL,
                       ANYWARP_BLAS_RETURNS_ELEMENT)
#endif

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
