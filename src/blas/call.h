// One call of a routine on the CPU: its arguments, their checks, and its place in a stream.
#ifndef ANYWARP_BLAS_CALL_H
#define ANYWARP_BLAS_CALL_H

#include <cublas_api.h>

#include "base/error.h"
#include "blas/cpu/openblas.h"
#include "library/library.h"

extern VendorLibrary nvidia_cublas;
#define FORWARD(...) FORWARD_ON_GPU(&nvidia_cublas, CUBLAS_STATUS_NOT_INITIALIZED, __VA_ARGS__)

// cuBLASXt's handles are these too, and cuBLASLt's, for which programs pass cuBLAS's.
struct cublasContext {
    uint64_t magic;
    cudaStream_t stream;
    cublasPointerMode_t pointer_mode;
    cublasAtomicsMode_t atomics_mode;
    cublasMath_t math_mode;
    cublasEmulationStrategy_t emulation_strategy;
    int sm_count_target, xt_block_size;
    unsigned xt_pinning;
};
bool is_handle(const void *handle);

// The value of a size, and the type of an array or scalar, that the routine does not have.
#define NO_SIZE INT64_MAX
#define NO_TYPE ((cudaDataType)63)
// The type of a void pointer, until a later parameter or the handler gives it one.
#define UNTYPED ((cudaDataType)62)

// The fields are named as in anywarp/blas/parameters.h.
typedef struct Call {
    const char *function;
    cublasHandle_t handle; // not to be used once the work is in the stream
    cudaDataType type;     // the working type

    cublasOperation_t transa, transb;
    cublasFillMode_t uplo;
    cublasSideMode_t side;
    cublasDiagType_t diag;
    int64_t m, n, k, kl, ku, nrhs, lda, ldb, ldc, incx, incy, batch_count;
    int64_t stride_a, stride_b, stride_c, stride_x, stride_y;
    bool indirect; // the arrays hold a pointer for each member of the batch

    void *a, *b, *c, *x, *y, *alpha, *beta, *rotation, *result, *pivots, *device_info, *host_info;
    cudaDataType a_type, b_type, c_type, x_type, y_type, alpha_type, beta_type, rotation_type,
        result_type, pivots_type, device_info_type, host_info_type, execution_type;
    cublasComputeType_t compute_type;
    cublasGemmAlgo_t algorithm;

    // Valid when the work runs, wherever the pointer mode had them.
    Complex alpha_value, beta_value;
    double rotation_values[5];

    Fortran routine; // for work that serves several routines
    void (*work)(const struct Call *call);
} Call;

// A call with no arguments, in which every field is valid or marked as absent.
extern const Call blank_call;

// Checks a call and puts its work in the stream.
typedef cublasStatus_t Handler(Call *call);

// Makes the checks that hold for every routine, and then calls the handler.
cublasStatus_t call_dispatch(Call *call, Handler *handler);

// These tell the user, and return the status.
PRINTF_LIKE(2) cublasStatus_t invalid_value(const char *function, const char *format, ...);
PRINTF_LIKE(2) cublasStatus_t not_supported(const char *function, const char *format, ...);
#define REQUIRE(function, condition, ...)                                                          \
    do {                                                                                           \
        if (!(condition)) return invalid_value(function, __VA_ARGS__);                             \
    } while (0)
#define REQUIRE_LEADING_DIMENSION(call, name, rows)                                                \
    REQUIRE((call)->function, (call)->name >= larger(rows, 1), #name " is %lld, less than %lld",   \
            (long long)(call)->name, (long long)larger(rows, 1))

// Unless a size is zero, checks the pointers and puts the work in the handle's stream. A zero k
// still leaves C to be scaled.
cublasStatus_t call_submit(Call *call, void (*work)(const Call *call));
// For work that writes a result where the pointer mode says: on the host, it is done on return.
cublasStatus_t call_submit_with_result(Call *call, void (*work)(const Call *call));

// As anywarp_enqueue, for any arguments.
cublasStatus_t blas_enqueue(cudaStream_t stream, void (*run)(void *), const void *arguments,
                            size_t size);
// Memory for work that is already in a stream; free it. If there is none, this tells the user,
// returns null, and makes the next call fail.
void *blas_scratch(size_t size);

// An argument as a batch of matrices, and what an operation makes of a matrix.
#define CALL_MATRIX(call, name)                                                                    \
    ((View){(call)->name, (call)->name##_type, 1, (call)->ld##name, (call)->stride_##name, false,  \
            (call)->indirect})
View view_operated(View matrix, cublasOperation_t operation);
// A member's vector x or y.
View call_vector_x(const Call *call, int64_t member, int64_t length);
View call_vector_y(const Call *call, int64_t member, int64_t length);

// Fortran's letters for the choices.
#define LETTER_transa(call) &"NTC"[(call)->transa]
#define LETTER_uplo(call) &"LU"[(call)->uplo]
#define LETTER_side(call) &"LR"[(call)->side]
#define LETTER_diag(call) &"NU"[(call)->diag]

#endif
