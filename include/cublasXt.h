// cuBLASXt: level 3 on matrices in host or device memory. Each call is done when it returns.
#ifndef CUBLAS_XT_H_
#define CUBLAS_XT_H_

#include "cublas_v2.h"

typedef struct cublasXtContext *cublasXtHandle_t;

typedef enum {
    CUBLASXT_PINNING_DISABLED = 0,
    CUBLASXT_PINNING_ENABLED = 1
} cublasXtPinnedMemMode_t;

// clang-format off
#define ANYWARP_BLAS_XT_COMPLEX(X, name, ...)                                                      \
    X(cublasXtC##name, name, cuComplex, float, __VA_ARGS__)                                        \
    X(cublasXtZ##name, name, cuDoubleComplex, double, __VA_ARGS__)
#define ANYWARP_BLAS_XT_ALL(X, name, ...)                                                          \
    X(cublasXtS##name, name, float, float, __VA_ARGS__)                                            \
    X(cublasXtD##name, name, double, double, __VA_ARGS__)                                          \
    ANYWARP_BLAS_XT_COMPLEX(X, name, __VA_ARGS__)
#define ANYWARP_BLAS_XT_EACH_TYPE(X, types, ...) ANYWARP_BLAS_XT_##types(X, __VA_ARGS__)
#define ANYWARP_BLAS_XT_ROUTINES(X)                                                                \
    ANYWARP_BLAS_LEVEL_3(ANYWARP_BLAS_XT_EACH_TYPE, X)                                             \
    ANYWARP_BLAS_TRMM(ANYWARP_BLAS_XT_EACH_TYPE, X)                                                \
    ANYWARP_BLAS_RANK_KX(ANYWARP_BLAS_XT_EACH_TYPE, X)
// clang-format on

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

cublasStatus_t cublasXtCreate(cublasXtHandle_t *handle);
cublasStatus_t cublasXtDestroy(cublasXtHandle_t handle);
cublasStatus_t cublasXtDeviceSelect(cublasXtHandle_t handle, int count, int devices[]);
cublasStatus_t cublasXtSetBlockDim(cublasXtHandle_t handle, int value);
cublasStatus_t cublasXtGetBlockDim(cublasXtHandle_t handle, int *value);
cublasStatus_t cublasXtSetPinningMemMode(cublasXtHandle_t handle, cublasXtPinnedMemMode_t value);
cublasStatus_t cublasXtGetPinningMemMode(cublasXtHandle_t handle, cublasXtPinnedMemMode_t *value);

#define ANYWARP_BLAS_XT_SIGNATURE(function, T, R, ...)                                             \
    cublasStatus_t function(cublasXtHandle_t handle ANYWARP_BLAS_WORDS(                            \
        (ANYWARP_BLAS_DECLARE, T, R, size_t), __VA_ARGS__))
#define ANYWARP_BLAS_XT_PROTOTYPE(function, name, ...)                                             \
    ANYWARP_BLAS_XT_SIGNATURE(function, __VA_ARGS__);
ANYWARP_BLAS_XT_ROUTINES(ANYWARP_BLAS_XT_PROTOTYPE)

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
