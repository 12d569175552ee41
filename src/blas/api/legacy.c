// The first API, written over the second, so that it serves both back ends.
#include <ctype.h>
#include <cublas.h>
#include <cuda.h>
#include <string.h>

#include "library/library.h"

// In the CUDA of its day, each thread had its own context.
static _Thread_local cublasHandle_t thread_handle;
static _Thread_local cublasStatus_t last_error;

static cublasStatus_t record(cublasStatus_t status) {
    if (status != CUBLAS_STATUS_SUCCESS) last_error = status;
    return status;
}

cublasStatus cublasInit(void) {
    return thread_handle ? CUBLAS_STATUS_SUCCESS : cublasCreate_v2(&thread_handle);
}

// Null if there can be none, which the routine then reports.
static cublasHandle_t handle(void) {
    cublasInit();
    return thread_handle;
}

cublasStatus cublasShutdown(void) {
    cublasStatus_t status = thread_handle ? cublasDestroy_v2(thread_handle) : CUBLAS_STATUS_SUCCESS;
    thread_handle = NULL;
    return status;
}

cublasStatus cublasGetError(void) {
    cublasStatus_t status = last_error;
    last_error = CUBLAS_STATUS_SUCCESS;
    return status;
}

cublasStatus cublasGetVersion(int *version) { return cublasGetVersion_v2(handle(), version); }

cublasStatus cublasSetKernelStream(cudaStream_t stream) {
    return cublasSetStream_v2(handle(), stream);
}

cublasStatus cublasAlloc(int n, int element_size, void **pointer) {
    if (n <= 0 || element_size <= 0 || !pointer) return record(CUBLAS_STATUS_INVALID_VALUE);
    if (!library_enter_context()) return record(CUBLAS_STATUS_NOT_INITIALIZED);
    CUdeviceptr address = 0;
    CUresult result = cuMemAlloc(&address, (size_t)n * (size_t)element_size);
    *pointer = (void *)address;
    return record(result == CUDA_SUCCESS ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_ALLOC_FAILED);
}

cublasStatus cublasFree(void *pointer) {
    if (!library_enter_context()) return record(CUBLAS_STATUS_NOT_INITIALIZED);
    bool freed = !pointer || cuMemFree((CUdeviceptr)pointer) == CUDA_SUCCESS;
    return record(freed ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_INTERNAL_ERROR);
}

// The letter's place among the choices, which are in the order of their enum; or an invalid value.
static int choice(const char *letters, char letter) {
    const char *found = letter ? strchr(letters, toupper((unsigned char)letter)) : NULL;
    return found ? (int)(found - letters) : -1;
}
#define LETTERS_cublasOperation_t "NTC"
#define LETTERS_cublasFillMode_t "LU"
#define LETTERS_cublasSideMode_t "LR"
#define LETTERS_cublasDiagType_t "NU"

#define ADAPT_LETTER(Type, name) , (Type)choice(LETTERS_##Type, name)
#define ADAPT_SCALAR(Type, name) , &name
#define ADAPT_VALUE ANYWARP_BLAS_PASS_VALUE
#define ADAPT_INPUT ANYWARP_BLAS_PASS_VALUE
#define ADAPT_OUTPUT ANYWARP_BLAS_PASS_VALUE
#define ARGUMENTS(T, R, ...) handle() ANYWARP_BLAS_WORDS((ADAPT, T, R, int), __VA_ARGS__)

#define PROCEDURE(function, name, T, R, ...)                                                       \
    void function(ANYWARP_BLAS_LEGACY_PARAMETERS(T, R, __VA_ARGS__)) {                             \
        record(function##_v2(ARGUMENTS(T, R, __VA_ARGS__)));                                       \
    }
ANYWARP_BLAS_LEVEL_1(ANYWARP_BLAS_EACH_TYPE, PROCEDURE)
ANYWARP_BLAS_LEVEL_2(ANYWARP_BLAS_EACH_TYPE, PROCEDURE)
ANYWARP_BLAS_LEVEL_3(ANYWARP_BLAS_EACH_TYPE, PROCEDURE)

#define TRMM(function, name, T, R, ...)                                                            \
    void function(ANYWARP_BLAS_LEGACY_PARAMETERS(T, R, __VA_ARGS__)) {                             \
        record(function##_v2(ARGUMENTS(T, R, __VA_ARGS__), b, ldb));                               \
    }
ANYWARP_BLAS_TRMM_IN_PLACE(TRMM)

#define RETURNING(Result, function, T, R, ...)                                                     \
    Result function(ANYWARP_BLAS_LEGACY_PARAMETERS(T, R, __VA_ARGS__)) {                           \
        Result result = {0};                                                                       \
        record(function##_v2(ARGUMENTS(T, R, __VA_ARGS__), &result));                              \
        return result;                                                                             \
    }
#define RETURNING_INDEX(function, name, T, R, ...) RETURNING(int, function, T, R, __VA_ARGS__)
#define RETURNING_REAL(function, name, T, R, ...) RETURNING(R, function, T, R, __VA_ARGS__)
#define RETURNING_ELEMENT(function, name, T, R, ...) RETURNING(T, function, T, R, __VA_ARGS__)
ANYWARP_BLAS_RETURNING(RETURNING_INDEX, RETURNING_REAL, RETURNING_ELEMENT)

#define REAL_ROTATIONS(function, name, T, R, ...)                                                  \
    void function##g(T *a, T *b, T *cosine, T *sine) {                                             \
        record(function##g_v2(handle(), a, b, cosine, sine));                                      \
    }                                                                                              \
    void function##mg(T *d1, T *d2, T *x1, const T *y1, T *rotation) {                             \
        record(function##mg_v2(handle(), d1, d2, x1, y1, rotation));                               \
    }
#define COMPLEX_ROTATION(function, name, T, R, ...)                                                \
    void function(T *a, T b, R *cosine, T *sine) {                                                 \
        record(function##_v2(handle(), a, &b, cosine, sine));                                      \
    }
ANYWARP_BLAS_REAL(REAL_ROTATIONS, rot, )
ANYWARP_BLAS_COMPLEX(COMPLEX_ROTATION, rotg, )
