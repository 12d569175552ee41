// The words with which routines.h describes parameters, and the macros that expand them.
//
// A word expands through a form F. T is the element type, R its real type, and I the integer type:
// int, or int64_t in the routines whose names end in _64.
#ifndef ANYWARP_BLAS_PARAMETERS_H
#define ANYWARP_BLAS_PARAMETERS_H

// Choices.
#define ANYWARP_BLAS_trans(F, T, R, I) F##_LETTER(cublasOperation_t, transa)
#define ANYWARP_BLAS_transa(F, T, R, I) F##_LETTER(cublasOperation_t, transa)
#define ANYWARP_BLAS_transb(F, T, R, I) F##_LETTER(cublasOperation_t, transb)
#define ANYWARP_BLAS_uplo(F, T, R, I) F##_LETTER(cublasFillMode_t, uplo)
#define ANYWARP_BLAS_side(F, T, R, I) F##_LETTER(cublasSideMode_t, side)
#define ANYWARP_BLAS_diag(F, T, R, I) F##_LETTER(cublasDiagType_t, diag)

// Sizes and distances, in elements.
#define ANYWARP_BLAS_m(F, T, R, I) F##_VALUE(I, m)
#define ANYWARP_BLAS_n(F, T, R, I) F##_VALUE(I, n)
#define ANYWARP_BLAS_k(F, T, R, I) F##_VALUE(I, k)
#define ANYWARP_BLAS_kl(F, T, R, I) F##_VALUE(I, kl)
#define ANYWARP_BLAS_ku(F, T, R, I) F##_VALUE(I, ku)
#define ANYWARP_BLAS_nrhs(F, T, R, I) F##_VALUE(I, nrhs)
#define ANYWARP_BLAS_lda(F, T, R, I) F##_VALUE(I, lda)
#define ANYWARP_BLAS_ldb(F, T, R, I) F##_VALUE(I, ldb)
#define ANYWARP_BLAS_ldc(F, T, R, I) F##_VALUE(I, ldc)
#define ANYWARP_BLAS_incx(F, T, R, I) F##_VALUE(I, incx)
#define ANYWARP_BLAS_incy(F, T, R, I) F##_VALUE(I, incy)
#define ANYWARP_BLAS_batch_count(F, T, R, I) F##_VALUE(I, batch_count)
#define ANYWARP_BLAS_stride_a(F, T, R, I) F##_VALUE(long long, stride_a)
#define ANYWARP_BLAS_stride_b(F, T, R, I) F##_VALUE(long long, stride_b)
#define ANYWARP_BLAS_stride_c(F, T, R, I) F##_VALUE(long long, stride_c)
#define ANYWARP_BLAS_stride_x(F, T, R, I) F##_VALUE(long long, stride_x)
#define ANYWARP_BLAS_stride_y(F, T, R, I) F##_VALUE(long long, stride_y)

// Scalars, where the pointer mode says. A rotation's cosine is alpha and its sine is beta.
#define ANYWARP_BLAS_alpha(F, T, R, I) F##_SCALAR(T, alpha)
#define ANYWARP_BLAS_beta(F, T, R, I) F##_SCALAR(T, beta)
#define ANYWARP_BLAS_real_alpha(F, T, R, I) F##_SCALAR(R, alpha)
#define ANYWARP_BLAS_real_beta(F, T, R, I) F##_SCALAR(R, beta)
#define ANYWARP_BLAS_rotation(F, T, R, I) F##_INPUT(T, rotation)
#define ANYWARP_BLAS_out_result(F, T, R, I) F##_OUTPUT(T, result)
#define ANYWARP_BLAS_out_real(F, T, R, I) F##_OUTPUT(R, result)
#define ANYWARP_BLAS_out_index(F, T, R, I) F##_OUTPUT(I, result)

// Vectors and matrices.
#define ANYWARP_BLAS_in_a(F, T, R, I) F##_INPUT(T, a)
#define ANYWARP_BLAS_in_b(F, T, R, I) F##_INPUT(T, b)
#define ANYWARP_BLAS_in_x(F, T, R, I) F##_INPUT(T, x)
#define ANYWARP_BLAS_in_y(F, T, R, I) F##_INPUT(T, y)
#define ANYWARP_BLAS_out_a(F, T, R, I) F##_OUTPUT(T, a)
#define ANYWARP_BLAS_out_b(F, T, R, I) F##_OUTPUT(T, b)
#define ANYWARP_BLAS_out_c(F, T, R, I) F##_OUTPUT(T, c)
#define ANYWARP_BLAS_out_x(F, T, R, I) F##_OUTPUT(T, x)
#define ANYWARP_BLAS_out_y(F, T, R, I) F##_OUTPUT(T, y)
#define ANYWARP_BLAS_out_real_y(F, T, R, I) F##_OUTPUT(R, y)
#define ANYWARP_BLAS_in_pivots(F, T, R, I) F##_INPUT(int, pivots)
#define ANYWARP_BLAS_out_pivots(F, T, R, I) F##_OUTPUT(int, pivots)
#define ANYWARP_BLAS_device_info(F, T, R, I) F##_OUTPUT(int, device_info)
#define ANYWARP_BLAS_host_info(F, T, R, I) F##_OUTPUT(int, host_info)

// Arrays of pointers on the device, one pointer for each member of a batch.
#define ANYWARP_BLAS_each_a(F, T, R, I) F##_INPUTS(T, a)
#define ANYWARP_BLAS_each_b(F, T, R, I) F##_INPUTS(T, b)
#define ANYWARP_BLAS_each_x(F, T, R, I) F##_INPUTS(T, x)
#define ANYWARP_BLAS_each_out_a(F, T, R, I) F##_OUTPUTS(T, a)
#define ANYWARP_BLAS_each_out_b(F, T, R, I) F##_OUTPUTS(T, b)
#define ANYWARP_BLAS_each_out_c(F, T, R, I) F##_OUTPUTS(T, c)
#define ANYWARP_BLAS_each_out_y(F, T, R, I) F##_OUTPUTS(T, y)
#define ANYWARP_BLAS_each_out_real_y(F, T, R, I) F##_OUTPUTS(R, y)

// Types chosen at run time.
#define ANYWARP_BLAS_a_type(F, T, R, I) F##_VALUE(cudaDataType, a_type)
#define ANYWARP_BLAS_b_type(F, T, R, I) F##_VALUE(cudaDataType, b_type)
#define ANYWARP_BLAS_c_type(F, T, R, I) F##_VALUE(cudaDataType, c_type)
#define ANYWARP_BLAS_x_type(F, T, R, I) F##_VALUE(cudaDataType, x_type)
#define ANYWARP_BLAS_y_type(F, T, R, I) F##_VALUE(cudaDataType, y_type)
#define ANYWARP_BLAS_alpha_type(F, T, R, I) F##_VALUE(cudaDataType, alpha_type)
#define ANYWARP_BLAS_rotation_type(F, T, R, I) F##_VALUE(cudaDataType, rotation_type)
#define ANYWARP_BLAS_result_type(F, T, R, I) F##_VALUE(cudaDataType, result_type)
#define ANYWARP_BLAS_execution_type(F, T, R, I) F##_VALUE(cudaDataType, execution_type)
#define ANYWARP_BLAS_compute_type(F, T, R, I) F##_VALUE(cublasComputeType_t, compute_type)
#define ANYWARP_BLAS_algorithm(F, T, R, I) F##_VALUE(cublasGemmAlgo_t, algorithm)

// The form of a C declaration. Each parameter follows a comma.
#define ANYWARP_BLAS_DECLARE_LETTER(Type, name) , Type name
#define ANYWARP_BLAS_DECLARE_VALUE(Type, name) , Type name
#define ANYWARP_BLAS_DECLARE_SCALAR(Type, name) , const Type *name
#define ANYWARP_BLAS_DECLARE_INPUT(Type, name) , const Type *name
#define ANYWARP_BLAS_DECLARE_OUTPUT(Type, name) , Type *name
#define ANYWARP_BLAS_DECLARE_INPUTS(Type, name) , const Type *const name[]
#define ANYWARP_BLAS_DECLARE_OUTPUTS(Type, name) , Type *const name[]

// The form of a call that passes the parameters on.
#define ANYWARP_BLAS_PASS_LETTER(Type, name) , name
#define ANYWARP_BLAS_PASS_VALUE(Type, name) , name
#define ANYWARP_BLAS_PASS_SCALAR(Type, name) , name
#define ANYWARP_BLAS_PASS_INPUT(Type, name) , name
#define ANYWARP_BLAS_PASS_OUTPUT(Type, name) , name
#define ANYWARP_BLAS_PASS_INPUTS(Type, name) , name
#define ANYWARP_BLAS_PASS_OUTPUTS(Type, name) , name

// The form of a declaration in the first API, which takes letters, and scalars by value.
#define ANYWARP_BLAS_LEGACY_LETTER(Type, name) , char name
#define ANYWARP_BLAS_LEGACY_SCALAR(Type, name) , Type name
#define ANYWARP_BLAS_LEGACY_VALUE ANYWARP_BLAS_DECLARE_VALUE
#define ANYWARP_BLAS_LEGACY_INPUT ANYWARP_BLAS_DECLARE_INPUT
#define ANYWARP_BLAS_LEGACY_OUTPUT ANYWARP_BLAS_DECLARE_OUTPUT
#define ANYWARP_BLAS_LEGACY_PARAMETERS(T, R, ...)                                                  \
    ANYWARP_BLAS_REST(ANYWARP_BLAS_WORDS((ANYWARP_BLAS_LEGACY, T, R, int), __VA_ARGS__))
#define ANYWARP_BLAS_REST(...) ANYWARP_BLAS_REST_OF(__VA_ARGS__)
#define ANYWARP_BLAS_REST_OF(first, ...) __VA_ARGS__

// Expands each word with the arguments `with`, which are (F, T, R, I).
#define ANYWARP_BLAS_WORDS(with, ...)                                                              \
    ANYWARP_BLAS_BY_COUNT(__VA_ARGS__, 22, 21, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8,   \
                          7, 6, 5, 4, 3, 2, 1, 0)(with, __VA_ARGS__)
#define ANYWARP_BLAS_BY_COUNT(_1, _2, _3, _4, _5, _6, _7, _8, _9, _10, _11, _12, _13, _14, _15,    \
                              _16, _17, _18, _19, _20, _21, _22, count, ...)                       \
    ANYWARP_BLAS_##count
#define ANYWARP_BLAS_1(with, word) ANYWARP_BLAS_##word with
#define ANYWARP_BLAS_2(with, word, ...) ANYWARP_BLAS_##word with ANYWARP_BLAS_1(with, __VA_ARGS__)
#define ANYWARP_BLAS_3(with, word, ...) ANYWARP_BLAS_##word with ANYWARP_BLAS_2(with, __VA_ARGS__)
#define ANYWARP_BLAS_4(with, word, ...) ANYWARP_BLAS_##word with ANYWARP_BLAS_3(with, __VA_ARGS__)
#define ANYWARP_BLAS_5(with, word, ...) ANYWARP_BLAS_##word with ANYWARP_BLAS_4(with, __VA_ARGS__)
#define ANYWARP_BLAS_6(with, word, ...) ANYWARP_BLAS_##word with ANYWARP_BLAS_5(with, __VA_ARGS__)
#define ANYWARP_BLAS_7(with, word, ...) ANYWARP_BLAS_##word with ANYWARP_BLAS_6(with, __VA_ARGS__)
#define ANYWARP_BLAS_8(with, word, ...) ANYWARP_BLAS_##word with ANYWARP_BLAS_7(with, __VA_ARGS__)
#define ANYWARP_BLAS_9(with, word, ...) ANYWARP_BLAS_##word with ANYWARP_BLAS_8(with, __VA_ARGS__)
#define ANYWARP_BLAS_10(with, word, ...) ANYWARP_BLAS_##word with ANYWARP_BLAS_9(with, __VA_ARGS__)
#define ANYWARP_BLAS_11(with, word, ...) ANYWARP_BLAS_##word with ANYWARP_BLAS_10(with, __VA_ARGS__)
#define ANYWARP_BLAS_12(with, word, ...) ANYWARP_BLAS_##word with ANYWARP_BLAS_11(with, __VA_ARGS__)
#define ANYWARP_BLAS_13(with, word, ...) ANYWARP_BLAS_##word with ANYWARP_BLAS_12(with, __VA_ARGS__)
#define ANYWARP_BLAS_14(with, word, ...) ANYWARP_BLAS_##word with ANYWARP_BLAS_13(with, __VA_ARGS__)
#define ANYWARP_BLAS_15(with, word, ...) ANYWARP_BLAS_##word with ANYWARP_BLAS_14(with, __VA_ARGS__)
#define ANYWARP_BLAS_16(with, word, ...) ANYWARP_BLAS_##word with ANYWARP_BLAS_15(with, __VA_ARGS__)
#define ANYWARP_BLAS_17(with, word, ...) ANYWARP_BLAS_##word with ANYWARP_BLAS_16(with, __VA_ARGS__)
#define ANYWARP_BLAS_18(with, word, ...) ANYWARP_BLAS_##word with ANYWARP_BLAS_17(with, __VA_ARGS__)
#define ANYWARP_BLAS_19(with, word, ...) ANYWARP_BLAS_##word with ANYWARP_BLAS_18(with, __VA_ARGS__)
#define ANYWARP_BLAS_20(with, word, ...) ANYWARP_BLAS_##word with ANYWARP_BLAS_19(with, __VA_ARGS__)
#define ANYWARP_BLAS_21(with, word, ...) ANYWARP_BLAS_##word with ANYWARP_BLAS_20(with, __VA_ARGS__)
#define ANYWARP_BLAS_22(with, word, ...) ANYWARP_BLAS_##word with ANYWARP_BLAS_21(with, __VA_ARGS__)

#endif
