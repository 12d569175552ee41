// The entry point of every routine: it forwards on a GPU, and fills in a Call on the CPU.
#define CUBLAS_V2_H_ // its short names would replace those that the rows make
#include <cublas_api.h>

#include <cublasXt.h>
#include <cuda.h>

#include "blas/handlers.h"

// C has no names for these, and only their pointers pass through here.
typedef struct Half __half;
typedef struct Bfloat16 __nv_bfloat16;

#pragma GCC visibility push(default)
ANYWARP_BLAS_HALF_EXTENSIONS(ANYWARP_BLAS_EACH_TYPE, ANYWARP_BLAS_PROTOTYPES)
#pragma GCC visibility pop

#define TYPE_OF(Type)                                                                              \
    _Generic((Type *)0,                                                                            \
        float *: CUDA_R_32F,                                                                       \
        double *: CUDA_R_64F,                                                                      \
        cuComplex *: CUDA_C_32F,                                                                   \
        cuDoubleComplex *: CUDA_C_64F,                                                             \
        __half *: CUDA_R_16F,                                                                      \
        __nv_bfloat16 *: CUDA_R_16BF,                                                              \
        int *: CUDA_R_32I,                                                                         \
        int64_t *: CUDA_R_64I,                                                                     \
        void *: UNTYPED)

#define STORE_VALUE(Type, name) call.name = name;
#define STORE_LETTER STORE_VALUE
#define STORE_OUTPUT(Type, name) call.name = (void *)name, call.name##_type = TYPE_OF(Type);
#define STORE_INPUT STORE_OUTPUT
#define STORE_SCALAR STORE_OUTPUT
#define STORE_OUTPUTS(Type, name) STORE_OUTPUT(Type, name) call.indirect = true;
#define STORE_INPUTS STORE_OUTPUTS

// The extra level expands the arguments before FORWARD counts them.
#define FORWARD_ALL(...) FORWARD(__VA_ARGS__)
#define START_CALL(entry, T)                                                                       \
    Call call = blank_call;                                                                        \
    call.function = #entry;                                                                        \
    call.handle = (cublasHandle_t)handle;                                                          \
    call.type = TYPE_OF(T);
#define FORWARD_OR_STORE(entry, T, R, I, ...)                                                      \
    FORWARD_ALL(entry, handle ANYWARP_BLAS_WORDS((ANYWARP_BLAS_PASS, T, R, I), __VA_ARGS__));      \
    START_CALL(entry, T)                                                                           \
    ANYWARP_BLAS_WORDS((STORE, T, R, I), __VA_ARGS__)

#define ENTRY(entry, name, T, R, I, ...)                                                           \
    ANYWARP_BLAS_SIGNATURE(entry, T, R, I, __VA_ARGS__) {                                          \
        FORWARD_OR_STORE(entry, T, R, I, __VA_ARGS__)                                              \
        return call_dispatch(&call, blas_##name);                                                  \
    }
#define NARROW_ENTRY(entry, name, T, R, ...) ENTRY(entry, name, T, R, int, __VA_ARGS__)
#define BOTH_ENTRIES(entry, name, T, R, ...)                                                       \
    ENTRY(entry, name, T, R, int, __VA_ARGS__) ENTRY(entry##_64, name, T, R, int64_t, __VA_ARGS__)
#define V2_ENTRIES(entry, ...) BOTH_ENTRIES(entry##_v2, __VA_ARGS__)

ANYWARP_BLAS_LEVEL_1(ANYWARP_BLAS_EACH_TYPE, V2_ENTRIES)
ANYWARP_BLAS_LEVEL_2(ANYWARP_BLAS_EACH_TYPE, V2_ENTRIES)
ANYWARP_BLAS_LEVEL_3(ANYWARP_BLAS_EACH_TYPE, V2_ENTRIES)
ANYWARP_BLAS_WITH_OUTPUT(ANYWARP_BLAS_EACH_TYPE, V2_ENTRIES)
ANYWARP_BLAS_EXTENSIONS(ANYWARP_BLAS_EACH_TYPE, BOTH_ENTRIES)
ANYWARP_BLAS_HALF_EXTENSIONS(ANYWARP_BLAS_EACH_TYPE, BOTH_ENTRIES)
ANYWARP_BLAS_FACTORISATIONS(ANYWARP_BLAS_EACH_TYPE, NARROW_ENTRY)

static cublasStatus_t completed(cublasStatus_t status) {
    if (status || !library_enter_context()) return status;
    return cuStreamSynchronize(NULL) ? CUBLAS_STATUS_EXECUTION_FAILED : CUBLAS_STATUS_SUCCESS;
}

// The CPU reads host memory as it reads the device's, so cuBLASXt has only to wait.
#define XT_ENTRY(entry, name, T, R, ...)                                                           \
    ANYWARP_BLAS_XT_SIGNATURE(entry, T, R, __VA_ARGS__) {                                          \
        FORWARD_OR_STORE(entry, T, R, size_t, __VA_ARGS__)                                         \
        return completed(call_dispatch(&call, blas_##name));                                       \
    }
ANYWARP_BLAS_XT_ROUTINES(XT_ENTRY)

// These take only scalars, which travel in the call's fields a, b, c, x and y.
#define ROTG_ENTRY(entry, name, T, R, ...)                                                         \
    cublasStatus_t entry##_v2(cublasHandle_t handle, T *a, T *b, R *cosine, T *sine) {             \
        FORWARD(entry##_v2, handle, a, b, cosine, sine);                                           \
        START_CALL(entry, T)                                                                       \
        call.a = a, call.b = b, call.c = cosine, call.x = sine;                                    \
        return call_dispatch(&call, blas_rotg);                                                    \
    }
#define ROTMG_ENTRY(entry, name, T, R, ...)                                                        \
    cublasStatus_t entry##_v2(cublasHandle_t handle, T *d1, T *d2, T *x1, const T *y1,             \
                              T *rotation) {                                                       \
        FORWARD(entry##_v2, handle, d1, d2, x1, y1, rotation);                                     \
        START_CALL(entry, T)                                                                       \
        call.a = d1, call.b = d2, call.c = x1, call.x = (T *)y1, call.y = rotation;                \
        return call_dispatch(&call, blas_rotmg);                                                   \
    }
ANYWARP_BLAS_ALL(ROTG_ENTRY, rotg, )
ANYWARP_BLAS_REAL(ROTMG_ENTRY, rotmg, )
