// Operations on a matrix and vectors.
#include "blas/cpu/gemm.h"
#include "blas/handlers.h"

// cuBLAS kept Fortran's order of parameters, so a row's words are also OpenBLAS's arguments.
#define ARGUMENT_LETTER(Type, name) LETTER_##name(call),
#define ARGUMENT_VALUE(Type, name) &call->name,
#define ARGUMENT_SCALAR(Type, name) &(Number[]){number_of(call->type, call->name##_value)},
#define ARGUMENT_INPUT(Type, name) call->name,
#define ARGUMENT_OUTPUT ARGUMENT_INPUT
#define CASE_OF_ROW(X, types, name, ...)                                                           \
    case FORTRAN_##name:                                                                           \
        OPENBLAS(name, call->type, ANYWARP_BLAS_WORDS((ARGUMENT, , , ), __VA_ARGS__));             \
        break;

static void run_whole(const Call *call) {
    switch (call->routine) {
        ANYWARP_BLAS_LEVEL_2(CASE_OF_ROW, )
    default: break;
    }
}

static int64_t output_length(const Call *call) { return call->transa ? call->n : call->m; }
static int64_t input_length(const Call *call) { return call->transa ? call->m : call->n; }

// Computes the elements [begin, end) of one member's y.
static void gemv_part(const Call *call, int64_t member, int64_t begin, int64_t end) {
    View a = view_operated(view_member(CALL_MATRIX(call, a), member), call->transa);
    View x = call_vector_x(call, member, input_length(call));
    View y = view_from(call_vector_y(call, member, output_length(call)), begin, 0);
    a = view_from(a, begin, 0);
    if (a.type != call->type || call->incx == 0 || call->incy == 0) {
        gemm_serial(&(Gemm){call->type, end - begin, 1, input_length(call), 1, a, x, y, y,
                            call->alpha_value, call->beta_value});
        return;
    }
    Call part = *call;
    *(call->transa ? &part.n : &part.m) = end - begin;
    part.a = a.data;
    part.x = view_blas_vector(x, input_length(call));
    part.y = view_blas_vector(y, end - begin);
    run_whole(&part);
}

static void gemv_elements(const void *call, int64_t begin, int64_t end) {
    gemv_part(call, 0, begin, end);
}

static void gemv_members(const void *call, int64_t begin, int64_t end) {
    for (int64_t member = begin; member < end; member++)
        gemv_part(call, member, 0, output_length(call));
}

static void ger_columns(const void *context, int64_t begin, int64_t end) {
    Call part = *(const Call *)context;
    part.a = view_from(CALL_MATRIX(&part, a), 0, begin).data;
    part.y = view_blas_vector(view_from(call_vector_y(&part, 0, part.n), begin, 0), end - begin);
    part.n = end - begin;
    run_whole(&part);
}

// OpenBLAS's complex syr2 mistakes where a vector with a negative increment starts.
static void run_complex_syr2(const Call *call) {
    const int64_t one = 1;
    View vectors[] = {call_vector_x(call, 0, call->n), call_vector_y(call, 0, call->n)};
    bool upper = call->uplo == CUBLAS_FILL_MODE_UPPER;
    for (int64_t j = 0; j < call->n; j++)
        for (int v = 0; v < 2; v++) {
            int64_t first = upper ? 0 : j, length = upper ? j + 1 : call->n - j;
            Complex factor = number_load(call->type, view_from(vectors[!v], j, 0).data);
            Number scale = number_of(call->type, call->alpha_value * factor);
            OPENBLAS(axpy, call->type, &length, &scale,
                     view_blas_vector(view_from(vectors[v], first, 0), length),
                     &vectors[v].row_step, view_from(CALL_MATRIX(call, a), first, j).data, &one);
        }
}

// General matrices are split over the workers; those with structure are not.
static void run(const Call *call) {
    if (call->m == NO_SIZE || call->kl != NO_SIZE) {
        run_whole(call);
        return;
    }
    int64_t pieces =
        pieces_for(2.0 * (double)call->m * (double)call->n * (double)call->batch_count);
    if (call->routine != FORTRAN_gemv)
        split_range(call->n, 1, pieces, ger_columns, call);
    else if (call->batch_count > 1)
        split_range(call->batch_count, 1, pieces, gemv_members, call);
    else
        split_range(output_length(call), 16, pieces, gemv_elements, call);
}

static int64_t stored_rows(const Call *call) {
    if (call->kl != NO_SIZE) return call->kl + call->ku + 1;
    if (call->k != NO_SIZE) return call->k + 1;
    return call->m != NO_SIZE ? call->m : call->n;
}

static cublasStatus_t check_and_submit(Call *call, Fortran routine) {
    // cuBLAS's gemv takes more than its manual says: any lda if it is empty, and steps of 0.
    bool is_gemv = routine == FORTRAN_gemv;
    if (is_gemv && (call->m == 0 || call->n == 0)) return CUBLAS_STATUS_SUCCESS;
    REQUIRE_LEADING_DIMENSION(call, lda, stored_rows(call));
    REQUIRE(call->function, is_gemv || (call->incx && call->incy), "an increment is 0");
    call->type = working_type(call->type);
    call->routine = routine;
    bool is_complex_syr2 = routine == FORTRAN_syr2 && is_complex(call->type);
    return call_submit(call, is_complex_syr2 ? run_complex_syr2 : run);
}

#define DEFINE_HANDLER(name)                                                                       \
    cublasStatus_t blas_##name(Call *call) { return check_and_submit(call, FORTRAN_##name); }
ANYWARP_BLAS_LEVEL_2(HANDLER_OF_ROW, DEFINE_HANDLER)

// Copies between a packed triangle, x, and a full matrix.
static void copy_triangle(const Call *call, bool packs) {
    View packed = view_dense(call->x, call->type, 0);
    for (int64_t j = 0; j < call->n; j++) {
        bool upper = call->uplo == CUBLAS_FILL_MODE_UPPER;
        int64_t length = upper ? j + 1 : call->n - j;
        View column = view_from(CALL_MATRIX(call, a), upper ? 0 : j, j);
        view_copy(packs ? packed : column, packs ? column : packed, length, 1);
        packed = view_from(packed, length, 0);
    }
}

static void run_tpttr(const Call *call) { copy_triangle(call, false); }
static void run_trttp(const Call *call) { copy_triangle(call, true); }

cublasStatus_t blas_tpttr(Call *call) {
    REQUIRE_LEADING_DIMENSION(call, lda, call->n);
    return call_submit(call, run_tpttr);
}

cublasStatus_t blas_trttp(Call *call) {
    REQUIRE_LEADING_DIMENSION(call, lda, call->n);
    return call_submit(call, run_trttp);
}
