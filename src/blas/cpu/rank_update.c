// Updates of one triangle of C: syrk, herk, their rank-2k forms, and syrkx and herkx.
//
// A band of columns is a smaller triangle on the diagonal and a rectangle, which is a gemm.
#include <math.h>

#include "blas/cpu/gemm.h"
#include "blas/handlers.h"

static bool is_hermitian(const Call *call) {
    return call->routine == FORTRAN_herk || call->routine == FORTRAN_her2k;
}

static bool is_rank_2k(const Call *call) {
    return call->routine == FORTRAN_syr2k || call->routine == FORTRAN_her2k;
}

static bool has_b(const Call *call) { return call->b_type != NO_TYPE; }

// The n by k factors, from a row onwards.
static View factor_a(const Call *call, int64_t row) {
    return view_from(view_operated(CALL_MATRIX(call, a), call->transa), row, 0);
}

static View factor_b(const Call *call, int64_t row) {
    if (!has_b(call)) return factor_a(call, row);
    return view_from(view_operated(CALL_MATRIX(call, b), call->transa), row, 0);
}

static View adjoint(const Call *call, View factor) {
    factor.conjugate ^= is_hermitian(call);
    return view_transposed(factor);
}

static void update_rectangle(const Call *call, int64_t row, int64_t rows, int64_t column,
                             int64_t columns) {
    View c = view_from(CALL_MATRIX(call, c), row, column);
    Gemm gemm = {call->type,
                 rows,
                 columns,
                 call->k,
                 1,
                 factor_a(call, row),
                 adjoint(call, factor_b(call, column)),
                 c,
                 c,
                 call->alpha_value,
                 call->beta_value};
    gemm_serial(&gemm);
    if (!is_rank_2k(call)) return;
    gemm.a = factor_b(call, row);
    gemm.b = adjoint(call, factor_a(call, column));
    gemm.alpha = is_hermitian(call) ? conj(gemm.alpha) : gemm.alpha;
    gemm.beta = 1;
    gemm_serial(&gemm);
}

// BLAS has no syrkx, so halve the triangle until only the diagonal is left.
static void update_by_halves(const Call *call, int64_t first, int64_t size) {
    if (size == 1) {
        update_rectangle(call, first, 1, first, 1);
        void *diagonal = view_from(CALL_MATRIX(call, c), first, first).data;
        if (is_hermitian(call))
            number_store(call->type, diagonal, creal(number_load(call->type, diagonal)));
        return;
    }
    int64_t half = size / 2, middle = first + half;
    update_by_halves(call, first, half);
    update_by_halves(call, middle, size - half);
    if (call->uplo == CUBLAS_FILL_MODE_UPPER)
        update_rectangle(call, first, half, middle, size - half);
    else
        update_rectangle(call, middle, size - half, first, half);
}

static void update_triangle(const Call *call, int64_t first, int64_t size) {
    Number alpha = number_of(call->type, call->alpha_value);
    Number beta = number_of(call->type, call->beta_value);
    void *a = factor_a(call, first).data, *b = factor_b(call, first).data;
    void *c = view_from(CALL_MATRIX(call, c), first, first).data;
    if (is_rank_2k(call))
        openblas_call(call->routine, call->type,
                      (FortranArguments){LETTER_uplo(call), LETTER_transa(call), &size, &call->k,
                                         &alpha, a, &call->lda, b, &call->ldb, &beta, c,
                                         &call->ldc});
    else if (has_b(call))
        update_by_halves(call, first, size);
    else
        openblas_call(call->routine, call->type,
                      (FortranArguments){LETTER_uplo(call), LETTER_transa(call), &size, &call->k,
                                         &alpha, a, &call->lda, &beta, c, &call->ldc});
}

// Spreads the columns so that equal ranges of `position` hold equal parts of the triangle.
static int64_t column_at(const Call *call, int64_t position) {
    bool upper = call->uplo == CUBLAS_FILL_MODE_UPPER;
    int64_t from_tip = upper ? position : call->n - position;
    int64_t columns = llround(sqrt((double)from_tip * (double)call->n));
    return upper ? columns : call->n - columns;
}

static void update_band(const void *context, int64_t begin, int64_t end) {
    const Call *call = context;
    int64_t first = column_at(call, begin), last = column_at(call, end), width = last - first;
    if (width == 0) return;
    update_triangle(call, first, width);
    if (call->uplo == CUBLAS_FILL_MODE_UPPER)
        update_rectangle(call, 0, first, first, width);
    else
        update_rectangle(call, last, call->n - last, first, width);
}

static void run(const Call *call) {
    double cost = (double)call->n * (double)call->n * (double)(call->k + 2) / 4;
    split_range(call->n, 1, pieces_for(cost), update_band, call);
}

static cublasStatus_t submit(Call *call, Fortran routine) {
    call->routine = routine;
    // cuBLAS takes either transposition for the one that suits the routine.
    if (call->transa) call->transa = is_hermitian(call) ? CUBLAS_OP_C : CUBLAS_OP_T;
    REQUIRE_LEADING_DIMENSION(call, lda, call->transa ? call->k : call->n);
    REQUIRE_LEADING_DIMENSION(call, ldb, call->transa ? call->k : call->n);
    REQUIRE_LEADING_DIMENSION(call, ldc, call->n);
    return call_submit(call, run);
}

cublasStatus_t blas_syrk(Call *call) { return submit(call, FORTRAN_syrk); }
cublasStatus_t blas_herk(Call *call) { return submit(call, FORTRAN_herk); }
cublasStatus_t blas_syr2k(Call *call) { return submit(call, FORTRAN_syr2k); }
cublasStatus_t blas_her2k(Call *call) { return submit(call, FORTRAN_her2k); }
cublasStatus_t blas_syrkx(Call *call) { return submit(call, FORTRAN_syrk); }
cublasStatus_t blas_herkx(Call *call) { return submit(call, FORTRAN_herk); }
