// Every cuBLAS routine, stated once: its types, its name, and its parameters after the handle.
//
// The prototypes of both APIs and the library's entry points are all expanded from these rows. The
// words that stand for parameters are defined in parameters.h.
#ifndef ANYWARP_BLAS_ROUTINES_H
#define ANYWARP_BLAS_ROUTINES_H

#include "parameters.h"

// clang-format off

// The classic routines. Each has the names NAME_v2 and NAME_v2_64, and is NAME in the first API.
#define ANYWARP_BLAS_LEVEL_1(ROW, X)                                                               \
    ROW(X, ALL, axpy, n, alpha, in_x, incx, out_y, incy)                                           \
    ROW(X, ALL, copy, n, in_x, incx, out_y, incy)                                                  \
    ROW(X, ALL, swap, n, out_x, incx, out_y, incy)                                                 \
    ROW(X, ALL, scal, n, alpha, out_x, incx)                                                       \
    ROW(X, BY_REAL, scal, n, real_alpha, out_x, incx)                                              \
    ROW(X, ALL, rot, n, out_x, incx, out_y, incy, real_alpha, beta)                                \
    ROW(X, BY_REAL, rot, n, out_x, incx, out_y, incy, real_alpha, real_beta)                       \
    ROW(X, REAL, rotm, n, out_x, incx, out_y, incy, rotation)

#define ANYWARP_BLAS_LEVEL_2(ROW, X)                                                               \
    ROW(X, ALL, gbmv, trans, m, n, kl, ku, alpha, in_a, lda, in_x, incx, beta, out_y, incy)        \
    ROW(X, ALL, symv, uplo, n, alpha, in_a, lda, in_x, incx, beta, out_y, incy)                    \
    ROW(X, COMPLEX, hemv, uplo, n, alpha, in_a, lda, in_x, incx, beta, out_y, incy)                \
    ROW(X, REAL, sbmv, uplo, n, k, alpha, in_a, lda, in_x, incx, beta, out_y, incy)                \
    ROW(X, COMPLEX, hbmv, uplo, n, k, alpha, in_a, lda, in_x, incx, beta, out_y, incy)             \
    ROW(X, REAL, spmv, uplo, n, alpha, in_a, in_x, incx, beta, out_y, incy)                        \
    ROW(X, COMPLEX, hpmv, uplo, n, alpha, in_a, in_x, incx, beta, out_y, incy)                     \
    ROW(X, ALL, trmv, uplo, trans, diag, n, in_a, lda, out_x, incx)                                \
    ROW(X, ALL, trsv, uplo, trans, diag, n, in_a, lda, out_x, incx)                                \
    ROW(X, ALL, tbmv, uplo, trans, diag, n, k, in_a, lda, out_x, incx)                             \
    ROW(X, ALL, tbsv, uplo, trans, diag, n, k, in_a, lda, out_x, incx)                             \
    ROW(X, ALL, tpmv, uplo, trans, diag, n, in_a, out_x, incx)                                     \
    ROW(X, ALL, tpsv, uplo, trans, diag, n, in_a, out_x, incx)                                     \
    ROW(X, ALL, syr, uplo, n, alpha, in_x, incx, out_a, lda)                                       \
    ROW(X, COMPLEX, her, uplo, n, real_alpha, in_x, incx, out_a, lda)                              \
    ROW(X, REAL, spr, uplo, n, alpha, in_x, incx, out_a)                                           \
    ROW(X, COMPLEX, hpr, uplo, n, real_alpha, in_x, incx, out_a)                                   \
    ROW(X, ALL, syr2, uplo, n, alpha, in_x, incx, in_y, incy, out_a, lda)                          \
    ROW(X, COMPLEX, her2, uplo, n, alpha, in_x, incx, in_y, incy, out_a, lda)                      \
    ROW(X, REAL, spr2, uplo, n, alpha, in_x, incx, in_y, incy, out_a)                              \
    ROW(X, COMPLEX, hpr2, uplo, n, alpha, in_x, incx, in_y, incy, out_a)                           \
    ROW(X, ALL, gemv, trans, m, n, alpha, in_a, lda, in_x, incx, beta, out_y, incy)                \
    ROW(X, REAL, ger, m, n, alpha, in_x, incx, in_y, incy, out_a, lda)                             \
    ROW(X, COMPLEX, geru, m, n, alpha, in_x, incx, in_y, incy, out_a, lda)                         \
    ROW(X, COMPLEX, gerc, m, n, alpha, in_x, incx, in_y, incy, out_a, lda)

#define ANYWARP_BLAS_LEVEL_3(ROW, X)                                                               \
    ROW(X, ALL, gemm, transa, transb, m, n, k, alpha, in_a, lda, in_b, ldb, beta, out_c, ldc)      \
    ROW(X, ALL, symm, side, uplo, m, n, alpha, in_a, lda, in_b, ldb, beta, out_c, ldc)             \
    ROW(X, COMPLEX, hemm, side, uplo, m, n, alpha, in_a, lda, in_b, ldb, beta, out_c, ldc)         \
    ROW(X, ALL, syrk, uplo, trans, n, k, alpha, in_a, lda, beta, out_c, ldc)                       \
    ROW(X, COMPLEX, herk, uplo, trans, n, k, real_alpha, in_a, lda, real_beta, out_c, ldc)         \
    ROW(X, ALL, syr2k, uplo, trans, n, k, alpha, in_a, lda, in_b, ldb, beta, out_c, ldc)           \
    ROW(X, COMPLEX, her2k, uplo, trans, n, k, alpha, in_a, lda, in_b, ldb, real_beta, out_c, ldc)  \
    ROW(X, ALL, trsm, side, uplo, trans, diag, m, n, alpha, in_a, lda, out_b, ldb)

// Classic routines whose output the first API does not take as a parameter.
#define ANYWARP_BLAS_WITH_OUTPUT(ROW, X)                                                           \
    ROW(X, INDEX, amax, n, in_x, incx, out_index)                                                  \
    ROW(X, INDEX, amin, n, in_x, incx, out_index)                                                  \
    ROW(X, NORM, asum, n, in_x, incx, out_real)                                                    \
    ROW(X, NORM, nrm2, n, in_x, incx, out_real)                                                    \
    ROW(X, REAL, dot, n, in_x, incx, in_y, incy, out_result)                                       \
    ROW(X, COMPLEX, dotu, n, in_x, incx, in_y, incy, out_result)                                   \
    ROW(X, COMPLEX, dotc, n, in_x, incx, in_y, incy, out_result)                                   \
    ANYWARP_BLAS_TRMM(ROW, X)
#define ANYWARP_BLAS_TRMM(ROW, X)                                                                  \
    ROW(X, ALL, trmm, side, uplo, trans, diag, m, n, alpha, in_a, lda, in_b, ldb, out_c, ldc)

// Extensions, with the names NAME and NAME_64.
#define ANYWARP_BLAS_EXTENSIONS(ROW, X)                                                            \
    ROW(X, ALL, geam, transa, transb, m, n, alpha, in_a, lda, beta, in_b, ldb, out_c, ldc)         \
    ROW(X, ALL, dgmm, side, m, n, in_a, lda, in_x, incx, out_c, ldc)                               \
    ANYWARP_BLAS_RANK_KX(ROW, X)                                                                   \
    ROW(X, COMPLEX, gemm3m, transa, transb, m, n, k, alpha, in_a, lda, in_b, ldb, beta, out_c,     \
        ldc)                                                                                       \
    ROW(X, ALL, gemmBatched, transa, transb, m, n, k, alpha, each_a, lda, each_b, ldb, beta,       \
        each_out_c, ldc, batch_count)                                                              \
    ROW(X, C_ONLY, gemm3mBatched, transa, transb, m, n, k, alpha, each_a, lda, each_b, ldb, beta,  \
        each_out_c, ldc, batch_count)                                                              \
    ROW(X, ALL, gemmStridedBatched, transa, transb, m, n, k, alpha, in_a, lda, stride_a, in_b,     \
        ldb, stride_b, beta, out_c, ldc, stride_c, batch_count)                                    \
    ROW(X, C_ONLY, gemm3mStridedBatched, transa, transb, m, n, k, alpha, in_a, lda, stride_a,      \
        in_b, ldb, stride_b, beta, out_c, ldc, stride_c, batch_count)                              \
    ROW(X, ALL, gemvBatched, trans, m, n, alpha, each_a, lda, each_x, incx, beta, each_out_y,      \
        incy, batch_count)                                                                         \
    ROW(X, ALL, gemvStridedBatched, trans, m, n, alpha, in_a, lda, stride_a, in_x, incx, stride_x, \
        beta, out_y, incy, stride_y, batch_count)                                                  \
    ROW(X, ALL, trsmBatched, side, uplo, trans, diag, m, n, alpha, each_a, lda, each_out_b, ldb,   \
        batch_count)                                                                               \
    ROW(X, UNTYPED, GemmEx, transa, transb, m, n, k, alpha, in_a, a_type, lda, in_b, b_type, ldb,  \
        beta, out_c, c_type, ldc, compute_type, algorithm)                                         \
    ROW(X, UNTYPED, GemmBatchedEx, transa, transb, m, n, k, alpha, each_a, a_type, lda, each_b,    \
        b_type, ldb, beta, each_out_c, c_type, ldc, batch_count, compute_type, algorithm)          \
    ROW(X, UNTYPED, GemmStridedBatchedEx, transa, transb, m, n, k, alpha, in_a, a_type, lda,       \
        stride_a, in_b, b_type, ldb, stride_b, beta, out_c, c_type, ldc, stride_c, batch_count,    \
        compute_type, algorithm)                                                                   \
    ROW(X, SCALARS_ONLY, gemmEx, transa, transb, m, n, k, real_alpha, in_a, a_type, lda, in_b,     \
        b_type, ldb, real_beta, out_c, c_type, ldc)                                                \
    ROW(X, UNTYPED, AxpyEx, n, alpha, alpha_type, in_x, x_type, incx, out_y, y_type, incy,         \
        execution_type)                                                                            \
    ROW(X, UNTYPED, ScalEx, n, alpha, alpha_type, out_x, x_type, incx, execution_type)             \
    ROW(X, UNTYPED, CopyEx, n, in_x, x_type, incx, out_y, y_type, incy)                            \
    ROW(X, UNTYPED, SwapEx, n, out_x, x_type, incx, out_y, y_type, incy)                           \
    ROW(X, UNTYPED, RotEx, n, out_x, x_type, incx, out_y, y_type, incy, alpha, beta, alpha_type,   \
        execution_type)                                                                            \
    ROW(X, UNTYPED, RotmEx, n, out_x, x_type, incx, out_y, y_type, incy, rotation, rotation_type,  \
        execution_type)                                                                            \
    ROW(X, UNTYPED, DotEx, n, in_x, x_type, incx, in_y, y_type, incy, out_result, result_type,     \
        execution_type)                                                                            \
    ROW(X, UNTYPED, DotcEx, n, in_x, x_type, incx, in_y, y_type, incy, out_result, result_type,    \
        execution_type)                                                                            \
    ROW(X, UNTYPED, AsumEx, n, in_x, x_type, incx, out_result, result_type, execution_type)        \
    ROW(X, UNTYPED, Nrm2Ex, n, in_x, x_type, incx, out_result, result_type, execution_type)        \
    ROW(X, UNTYPED, IamaxEx, n, in_x, x_type, incx, out_index)                                     \
    ROW(X, UNTYPED, IaminEx, n, in_x, x_type, incx, out_index)
#define ANYWARP_BLAS_RANK_KX(ROW, X)                                                               \
    ROW(X, ALL, syrkx, uplo, trans, n, k, alpha, in_a, lda, in_b, ldb, beta, out_c, ldc)           \
    ROW(X, COMPLEX, herkx, uplo, trans, n, k, alpha, in_a, lda, in_b, ldb, real_beta, out_c, ldc)

// Those whose types only C++ has.
#define ANYWARP_BLAS_HALF_EXTENSIONS(ROW, X)                                                       \
    ROW(X, HALF, gemm, transa, transb, m, n, k, alpha, in_a, lda, in_b, ldb, beta, out_c, ldc)     \
    ROW(X, HALF, gemmBatched, transa, transb, m, n, k, alpha, each_a, lda, each_b, ldb, beta,      \
        each_out_c, ldc, batch_count)                                                              \
    ROW(X, HALF, gemmStridedBatched, transa, transb, m, n, k, alpha, in_a, lda, stride_a, in_b,    \
        ldb, stride_b, beta, out_c, ldc, stride_c, batch_count)                                    \
    ROW(X, NARROW, gemvBatched, trans, m, n, real_alpha, each_a, lda, each_x, incx, real_beta,     \
        each_out_y, incy, batch_count)                                                             \
    ROW(X, WIDENING, gemvBatched, trans, m, n, real_alpha, each_a, lda, each_x, incx, real_beta,   \
        each_out_real_y, incy, batch_count)                                                        \
    ROW(X, NARROW, gemvStridedBatched, trans, m, n, real_alpha, in_a, lda, stride_a, in_x, incx,   \
        stride_x, real_beta, out_y, incy, stride_y, batch_count)                                   \
    ROW(X, WIDENING, gemvStridedBatched, trans, m, n, real_alpha, in_a, lda, stride_a, in_x, incx, \
        stride_x, real_beta, out_real_y, incy, stride_y, batch_count)

// Extensions with no 64-bit form.
#define ANYWARP_BLAS_FACTORISATIONS(ROW, X)                                                        \
    ROW(X, ALL, getrfBatched, n, each_out_a, lda, out_pivots, device_info, batch_count)            \
    ROW(X, ALL, getrsBatched, trans, n, nrhs, each_a, lda, in_pivots, each_out_b, ldb, host_info,  \
        batch_count)                                                                               \
    ROW(X, ALL, getriBatched, n, each_a, lda, in_pivots, each_out_c, ldc, device_info,             \
        batch_count)                                                                               \
    ROW(X, ALL, matinvBatched, n, each_a, lda, each_out_c, ldc, device_info, batch_count)          \
    ROW(X, ALL, geqrfBatched, m, n, each_out_a, lda, each_out_y, host_info, batch_count)           \
    ROW(X, ALL, gelsBatched, trans, m, n, nrhs, each_out_a, lda, each_out_c, ldc, host_info,       \
        device_info, batch_count)                                                                  \
    ROW(X, ALL, tpttr, uplo, n, in_x, out_a, lda)                                                  \
    ROW(X, ALL, trttp, uplo, n, in_a, lda, out_x)

// As ROW, gives X(full name, name, element type, real type, words...) for each type of the row.
#define ANYWARP_BLAS_EACH_TYPE(X, types, ...) ANYWARP_BLAS_##types(X, __VA_ARGS__)
#define ANYWARP_BLAS_REAL(X, name, ...)                                                            \
    X(cublasS##name, name, float, float, __VA_ARGS__)                                              \
    X(cublasD##name, name, double, double, __VA_ARGS__)
#define ANYWARP_BLAS_COMPLEX(X, name, ...)                                                         \
    X(cublasC##name, name, cuComplex, float, __VA_ARGS__)                                          \
    X(cublasZ##name, name, cuDoubleComplex, double, __VA_ARGS__)
#define ANYWARP_BLAS_ALL(X, name, ...)                                                             \
    X(cublasS##name, name, float, float, __VA_ARGS__)                                              \
    X(cublasD##name, name, double, double, __VA_ARGS__)                                            \
    X(cublasC##name, name, cuComplex, float, __VA_ARGS__)                                          \
    X(cublasZ##name, name, cuDoubleComplex, double, __VA_ARGS__)
#define ANYWARP_BLAS_INDEX(X, name, ...)                                                           \
    X(cublasIs##name, name, float, float, __VA_ARGS__)                                             \
    X(cublasId##name, name, double, double, __VA_ARGS__)                                           \
    X(cublasIc##name, name, cuComplex, float, __VA_ARGS__)                                         \
    X(cublasIz##name, name, cuDoubleComplex, double, __VA_ARGS__)
#define ANYWARP_BLAS_NORM(X, name, ...)                                                            \
    X(cublasS##name, name, float, float, __VA_ARGS__)                                              \
    X(cublasD##name, name, double, double, __VA_ARGS__)                                            \
    X(cublasSc##name, name, cuComplex, float, __VA_ARGS__)                                         \
    X(cublasDz##name, name, cuDoubleComplex, double, __VA_ARGS__)
#define ANYWARP_BLAS_BY_REAL(X, name, ...)                                                         \
    X(cublasCs##name, name, cuComplex, float, __VA_ARGS__)                                         \
    X(cublasZd##name, name, cuDoubleComplex, double, __VA_ARGS__)
#define ANYWARP_BLAS_C_ONLY(X, name, ...)                                                          \
    X(cublasC##name, name, cuComplex, float, __VA_ARGS__)
#define ANYWARP_BLAS_UNTYPED(X, name, ...)                                                         \
    X(cublas##name, name, void, void, __VA_ARGS__)
#define ANYWARP_BLAS_SCALARS_ONLY(X, name, ...)                                                    \
    X(cublasS##name, name, void, float, __VA_ARGS__)                                               \
    X(cublasC##name, name, void, cuComplex, __VA_ARGS__)
#define ANYWARP_BLAS_HALF(X, name, ...)                                                            \
    X(cublasH##name, name, __half, __half, __VA_ARGS__)
#define ANYWARP_BLAS_NARROW(X, name, ...)                                                          \
    X(cublasHSH##name, name, __half, float, __VA_ARGS__)                                           \
    X(cublasTST##name, name, __nv_bfloat16, float, __VA_ARGS__)
#define ANYWARP_BLAS_WIDENING(X, name, ...)                                                        \
    X(cublasHSS##name, name, __half, float, __VA_ARGS__)                                           \
    X(cublasTSS##name, name, __nv_bfloat16, float, __VA_ARGS__)

// clang-format on

#endif
