// cuBLAS. The routines are listed in anywarp/blas/routines.h.
#ifndef CUBLAS_API_H_
#define CUBLAS_API_H_

#include "anywarp/blas/routines.h"
#include "anywarp/blas/types.h"

#ifdef __cplusplus
#include "cuda_bf16.h"
#include "cuda_fp16.h"
#include "cuda_runtime_api.h"
extern "C" {
#endif
#pragma GCC visibility push(default)

cublasStatus_t cublasCreate_v2(cublasHandle_t *handle);
cublasStatus_t cublasDestroy_v2(cublasHandle_t handle);
cublasStatus_t cublasGetVersion_v2(cublasHandle_t handle, int *version);
cublasStatus_t cublasGetProperty(libraryPropertyType type, int *value);
size_t cublasGetCudartVersion(void);
const char *cublasGetStatusName(cublasStatus_t status);
const char *cublasGetStatusString(cublasStatus_t status);

cublasStatus_t cublasSetWorkspace_v2(cublasHandle_t handle, void *workspace, size_t bytes);
cublasStatus_t cublasSetStream_v2(cublasHandle_t handle, cudaStream_t value);
cublasStatus_t cublasGetStream_v2(cublasHandle_t handle, cudaStream_t *value);
cublasStatus_t cublasSetPointerMode_v2(cublasHandle_t handle, cublasPointerMode_t value);
cublasStatus_t cublasGetPointerMode_v2(cublasHandle_t handle, cublasPointerMode_t *value);
cublasStatus_t cublasSetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t value);
cublasStatus_t cublasGetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t *value);
cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t value);
cublasStatus_t cublasGetMathMode(cublasHandle_t handle, cublasMath_t *value);
cublasStatus_t cublasSetSmCountTarget(cublasHandle_t handle, int value);
cublasStatus_t cublasGetSmCountTarget(cublasHandle_t handle, int *value);
cublasStatus_t cublasSetEmulationStrategy(cublasHandle_t handle, cublasEmulationStrategy_t value);
cublasStatus_t cublasGetEmulationStrategy(cublasHandle_t handle, cublasEmulationStrategy_t *value);

cublasStatus_t cublasLoggerConfigure(int on, int to_stdout, int to_stderr, const char *file);
cublasStatus_t cublasSetLoggerCallback(cublasLogCallback callback);

#define ANYWARP_BLAS_VECTOR_COPY(I)                                                                \
    I n, I element_size, const void *from, I from_step, void *to, I to_step
#define ANYWARP_BLAS_MATRIX_COPY(I)                                                                \
    I rows, I columns, I element_size, const void *from, I from_ld, void *to, I to_ld
#define ANYWARP_BLAS_COPY(name, PARAMETERS)                                                        \
    cublasStatus_t name(PARAMETERS(int));                                                          \
    cublasStatus_t name##_64(PARAMETERS(int64_t));                                                 \
    cublasStatus_t name##Async(PARAMETERS(int), cudaStream_t stream);                              \
    cublasStatus_t name##Async_64(PARAMETERS(int64_t), cudaStream_t stream);
ANYWARP_BLAS_COPY(cublasSetVector, ANYWARP_BLAS_VECTOR_COPY)
ANYWARP_BLAS_COPY(cublasGetVector, ANYWARP_BLAS_VECTOR_COPY)
ANYWARP_BLAS_COPY(cublasSetMatrix, ANYWARP_BLAS_MATRIX_COPY)
ANYWARP_BLAS_COPY(cublasGetMatrix, ANYWARP_BLAS_MATRIX_COPY)

#define ANYWARP_BLAS_ROTG(function, name, T, R, ...)                                               \
    cublasStatus_t function##_v2(cublasHandle_t handle, T *a, T *b, R *cosine, T *sine);
#define ANYWARP_BLAS_ROTMG(function, name, T, R, ...)                                              \
    cublasStatus_t function##_v2(cublasHandle_t handle, T *d1, T *d2, T *x1, const T *y1,          \
                                 T *rotation);
ANYWARP_BLAS_ALL(ANYWARP_BLAS_ROTG, rotg, )
ANYWARP_BLAS_REAL(ANYWARP_BLAS_ROTMG, rotmg, )

#define ANYWARP_BLAS_SIGNATURE(function, T, R, I, ...)                                             \
    cublasStatus_t function(                                                                       \
        cublasHandle_t handle ANYWARP_BLAS_WORDS((ANYWARP_BLAS_DECLARE, T, R, I), __VA_ARGS__))
#define ANYWARP_BLAS_PROTOTYPE(function, name, T, R, ...)                                          \
    ANYWARP_BLAS_SIGNATURE(function, T, R, int, __VA_ARGS__);
#define ANYWARP_BLAS_PROTOTYPES(function, name, T, R, ...)                                         \
    ANYWARP_BLAS_SIGNATURE(function, T, R, int, __VA_ARGS__);                                      \
    ANYWARP_BLAS_SIGNATURE(function##_64, T, R, int64_t, __VA_ARGS__);
#define ANYWARP_BLAS_V2_PROTOTYPES(function, ...)                                                  \
    ANYWARP_BLAS_PROTOTYPES(function##_v2, __VA_ARGS__)

ANYWARP_BLAS_LEVEL_1(ANYWARP_BLAS_EACH_TYPE, ANYWARP_BLAS_V2_PROTOTYPES)
ANYWARP_BLAS_LEVEL_2(ANYWARP_BLAS_EACH_TYPE, ANYWARP_BLAS_V2_PROTOTYPES)
ANYWARP_BLAS_LEVEL_3(ANYWARP_BLAS_EACH_TYPE, ANYWARP_BLAS_V2_PROTOTYPES)
ANYWARP_BLAS_WITH_OUTPUT(ANYWARP_BLAS_EACH_TYPE, ANYWARP_BLAS_V2_PROTOTYPES)
ANYWARP_BLAS_EXTENSIONS(ANYWARP_BLAS_EACH_TYPE, ANYWARP_BLAS_PROTOTYPES)
ANYWARP_BLAS_FACTORISATIONS(ANYWARP_BLAS_EACH_TYPE, ANYWARP_BLAS_PROTOTYPE)
#ifdef __cplusplus
ANYWARP_BLAS_HALF_EXTENSIONS(ANYWARP_BLAS_EACH_TYPE, ANYWARP_BLAS_PROTOTYPES)
#endif

#pragma GCC visibility pop
#ifdef __cplusplus
}

// Before CUDA 11 the compute type was a cudaDataType.
static inline cublasStatus_t cublasMigrateComputeType(cublasHandle_t, cudaDataType old,
                                                      cublasComputeType_t *current) {
    if (old == CUDA_R_16F)
        *current = CUBLAS_COMPUTE_16F;
    else if (old == CUDA_R_32F || old == CUDA_C_32F)
        *current = CUBLAS_COMPUTE_32F;
    else if (old == CUDA_R_64F || old == CUDA_C_64F)
        *current = CUBLAS_COMPUTE_64F;
    else if (old == CUDA_R_32I)
        *current = CUBLAS_COMPUTE_32I;
    else
        return CUBLAS_STATUS_NOT_SUPPORTED;
    return CUBLAS_STATUS_SUCCESS;
}

#define ANYWARP_BLAS_OLD_COMPUTE_TYPE(function, ...)                                               \
    static inline cublasStatus_t function(                                                         \
        cublasHandle_t handle ANYWARP_BLAS_WORDS((ANYWARP_BLAS_DECLARE, void, void, int),          \
                                                 __VA_ARGS__),                                     \
        cudaDataType old, cublasGemmAlgo_t algorithm) {                                            \
        cublasComputeType_t current = CUBLAS_COMPUTE_32F;                                          \
        cublasStatus_t status = cublasMigrateComputeType(handle, old, &current);                   \
        if (status != CUBLAS_STATUS_SUCCESS) return status;                                        \
        return function(                                                                           \
            handle ANYWARP_BLAS_WORDS((ANYWARP_BLAS_PASS, void, void, int), __VA_ARGS__), current, \
            algorithm);                                                                            \
    }
ANYWARP_BLAS_OLD_COMPUTE_TYPE(cublasGemmEx, transa, transb, m, n, k, alpha, in_a, a_type, lda, in_b,
                              b_type, ldb, beta, out_c, c_type, ldc)
ANYWARP_BLAS_OLD_COMPUTE_TYPE(cublasGemmBatchedEx, transa, transb, m, n, k, alpha, each_a, a_type,
                              lda, each_b, b_type, ldb, beta, each_out_c, c_type, ldc, batch_count)
ANYWARP_BLAS_OLD_COMPUTE_TYPE(cublasGemmStridedBatchedEx, transa, transb, m, n, k, alpha, in_a,
                              a_type, lda, stride_a, in_b, b_type, ldb, stride_b, beta, out_c,
                              c_type, ldc, stride_c, batch_count)
#endif

#endif
