#include "blas/call.h"

#include <cuda.h>
#include <stdio.h>
#include <stdlib.h>

// clang-format off
const Call blank_call = {
    .m = NO_SIZE, .n = NO_SIZE, .k = NO_SIZE, .kl = NO_SIZE, .ku = NO_SIZE, .nrhs = NO_SIZE,
    .lda = NO_SIZE, .ldb = NO_SIZE, .ldc = NO_SIZE, .incx = 1, .incy = 1, .batch_count = 1,
    .a_type = NO_TYPE, .b_type = NO_TYPE, .c_type = NO_TYPE, .x_type = NO_TYPE, .y_type = NO_TYPE,
    .alpha_type = NO_TYPE, .beta_type = NO_TYPE, .rotation_type = NO_TYPE, .result_type = NO_TYPE,
    .execution_type = NO_TYPE, .compute_type = CUBLAS_COMPUTE_32F,
};
// clang-format on

static atomic_bool work_was_lost;

#define REFUSAL(name, status)                                                                      \
    cublasStatus_t name(const char *function, const char *format, ...) {                           \
        Error error;                                                                               \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        error_vset(&error, ERROR_INVALID_VALUE, format, arguments);                                \
        va_end(arguments);                                                                         \
        tell_user("%s: %s", function, error.message);                                              \
        return status;                                                                             \
    }
REFUSAL(invalid_value, CUBLAS_STATUS_INVALID_VALUE)
REFUSAL(not_supported, CUBLAS_STATUS_NOT_SUPPORTED)

#define REQUIRE_CHOICE(name, last)                                                                 \
    REQUIRE(call->function, (unsigned)call->name <= (last), #name " is %d", (int)call->name)
#define REQUIRE_SIZE(name)                                                                         \
    REQUIRE(call->function, call->name >= 0, #name " is %lld", (long long)call->name)

cublasStatus_t call_dispatch(Call *call, Handler *handler) {
    if (!is_handle(call->handle)) return CUBLAS_STATUS_NOT_INITIALIZED;
    if (call->host_info) *(int *)call->host_info = 0;
    // Level 1 alone has neither a matrix nor a rule against these values.
    if (call->a_type == NO_TYPE) return handler(call);

    REQUIRE_CHOICE(transa, CUBLAS_OP_C);
    REQUIRE_CHOICE(transb, CUBLAS_OP_C);
    REQUIRE_CHOICE(uplo, CUBLAS_FILL_MODE_UPPER);
    REQUIRE_CHOICE(side, CUBLAS_SIDE_RIGHT);
    REQUIRE_CHOICE(diag, CUBLAS_DIAG_UNIT);
    if (call->host_info) return handler(call); // which reports the bad size's position there
    REQUIRE_SIZE(m);
    REQUIRE_SIZE(n);
    REQUIRE_SIZE(k);
    REQUIRE_SIZE(kl);
    REQUIRE_SIZE(ku);
    REQUIRE_SIZE(batch_count);
    return handler(call);
}

static void load_scalars(Call *call) {
    if (call->alpha) call->alpha_value = number_load(call->alpha_type, call->alpha);
    if (call->beta) call->beta_value = number_load(call->beta_type, call->beta);
    if (call->rotation)
        view_copy(view_dense(call->rotation_values, CUDA_R_64F, 5),
                  view_dense(call->rotation, call->rotation_type, 5), 5, 1);
    call->alpha = call->beta = call->rotation = NULL;
}

// A graph may run this many times, so the stored call must stay as it is.
static void run_call(void *arguments) {
    Call call = *(const Call *)arguments;
    load_scalars(&call);
    call.work(&call);
}

#define REQUIRE_POINTER(name)                                                                      \
    REQUIRE(call->function, call->name || call->name##_type == NO_TYPE, #name " is null")

static bool on_host(const Call *call) {
    return call->handle->pointer_mode == CUBLAS_POINTER_MODE_HOST;
}

static cublasStatus_t prepare(Call *call, void (*work)(const Call *call)) {
    REQUIRE_POINTER(alpha);
    REQUIRE_POINTER(beta);
    REQUIRE_POINTER(rotation);
    REQUIRE_POINTER(result);
    bool has_alpha = call->alpha;
    if (on_host(call)) load_scalars(call);
    call->work = work;

    // The factors of a product are not read if it is empty or scaled by zero.
    bool skips_product = call->k == 0 || (has_alpha && on_host(call) && call->alpha_value == 0);
    if (!(call->c && call->beta_type != NO_TYPE && skips_product)) {
        REQUIRE_POINTER(a);
        REQUIRE_POINTER(b);
    }
    REQUIRE_POINTER(c);
    if (call->n > 0) {
        REQUIRE_POINTER(x);
        REQUIRE_POINTER(y);
    }
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t call_submit(Call *call, void (*work)(const Call *call)) {
    if (call->m == 0 || call->n <= 0 || call->nrhs == 0 || call->batch_count == 0)
        return CUBLAS_STATUS_SUCCESS;
    cublasStatus_t status = prepare(call, work);
    return status ? status : blas_enqueue(call->handle->stream, run_call, call, sizeof *call);
}

cublasStatus_t call_submit_with_result(Call *call, void (*work)(const Call *call)) {
    cublasStatus_t status = prepare(call, work);
    if (status) return status;
    if (!on_host(call)) return blas_enqueue(call->handle->stream, run_call, call, sizeof *call);

    bool reads_device_memory = call->n > 0 && call->n != NO_SIZE;
    if (reads_device_memory &&
        (!library_enter_context() || cuStreamSynchronize(call->handle->stream) != CUDA_SUCCESS))
        return CUBLAS_STATUS_EXECUTION_FAILED;
    work(call);
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t blas_enqueue(cudaStream_t stream, void (*run)(void *), const void *arguments,
                            size_t size) {
    if (!openblas_open() || !library_enter_context()) return CUBLAS_STATUS_NOT_INITIALIZED;
    if (atomic_exchange(&work_was_lost, false)) return CUBLAS_STATUS_ALLOC_FAILED;
    return anywarp_enqueue(stream, run, arguments, size) == CUDA_SUCCESS
               ? CUBLAS_STATUS_SUCCESS
               : CUBLAS_STATUS_EXECUTION_FAILED;
}

void *blas_scratch(size_t size) {
    void *memory = malloc(size);
    if (!memory && !atomic_exchange(&work_was_lost, true))
        tell_user("cuBLAS found no memory for %zu bytes of scratch; a result is incomplete", size);
    return memory;
}

View view_operated(View matrix, cublasOperation_t operation) {
    matrix.conjugate = operation >= CUBLAS_OP_C && is_complex(matrix.type);
    return operation == CUBLAS_OP_T || operation == CUBLAS_OP_C ? view_transposed(matrix) : matrix;
}

static View member_vector(View batch, int64_t member, int64_t length) {
    return view_vector(view_member(batch, member).data, batch.type, length, batch.row_step);
}

View call_vector_x(const Call *call, int64_t member, int64_t length) {
    View x = {call->x, call->x_type, call->incx, 0, call->stride_x, false, call->indirect};
    return member_vector(x, member, length);
}

View call_vector_y(const Call *call, int64_t member, int64_t length) {
    View y = {call->y, call->y_type, call->incy, 0, call->stride_y, false, call->indirect};
    return member_vector(y, member, length);
}
