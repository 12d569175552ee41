// Products and solves with general, symmetric and triangular matrices.
#include "blas/cpu/gemm.h"
#include "blas/handlers.h"

static void run_gemm(const Call *call) {
    View c = CALL_MATRIX(call, c);
    gemm_parallel(&(Gemm){call->type, call->m, call->n, call->k, call->batch_count,
                          view_operated(CALL_MATRIX(call, a), call->transa),
                          view_operated(CALL_MATRIX(call, b), call->transb), c, c,
                          call->alpha_value, call->beta_value});
}

cublasStatus_t blas_gemm(Call *call) {
    REQUIRE_LEADING_DIMENSION(call, lda, call->transa ? call->k : call->m);
    REQUIRE_LEADING_DIMENSION(call, ldb, call->transb ? call->n : call->k);
    REQUIRE_LEADING_DIMENSION(call, ldc, call->m);
    call->type = working_type(call->type);
    return call_submit(call, run_gemm);
}

// C programs written before CUDA 11 pass a cudaDataType.
static cublasComputeType_t current_compute_type(int type) {
    if (type == CUDA_R_16F) return CUBLAS_COMPUTE_16F;
    if (type == CUDA_R_32F || type == CUDA_C_32F) return CUBLAS_COMPUTE_32F;
    if (type == CUDA_R_64F || type == CUDA_C_64F) return CUBLAS_COMPUTE_64F;
    return type == CUDA_R_32I ? CUBLAS_COMPUTE_32I : (cublasComputeType_t)type;
}

cublasStatus_t blas_GemmEx(Call *call) {
    if (call->a_type != call->b_type ||
        !gemm_types(current_compute_type(call->compute_type), call->a_type, call->c_type,
                    &call->type, &call->alpha_type))
        return not_supported(call->function,
                             "no product has the types A %d, B %d, C %d and compute type %d",
                             call->a_type, call->b_type, call->c_type, call->compute_type);
    call->beta_type = call->alpha_type;
    return blas_gemm(call);
}

cublasStatus_t blas_gemmEx(Call *call) {
    if (is_complex(call->alpha_type) != is_complex(call->c_type))
        return not_supported(call->function, "C cannot have the type %d", call->c_type);
    return blas_GemmEx(call);
}

// With A on the left the columns of B are independent, and with A on the right its rows are.
static bool is_left(const Call *call) { return call->side == CUBLAS_SIDE_LEFT; }
static int64_t order_of_a(const Call *call) { return is_left(call) ? call->m : call->n; }
static int64_t free_size(const Call *call) { return is_left(call) ? call->n : call->m; }

static void sided_part(const Call *call, int64_t member, int64_t begin, int64_t end) {
    bool left = is_left(call);
    int64_t m = left ? call->m : end - begin, n = left ? end - begin : call->n;
    int64_t row = left ? 0 : begin, column = left ? begin : 0;
    void *a = view_member(CALL_MATRIX(call, a), member).data;
    View b = view_from(view_member(CALL_MATRIX(call, b), member), row, column);
    View c = call->c ? view_from(CALL_MATRIX(call, c), row, column) : b;
    Number alpha = number_of(call->type, call->alpha_value);
    Number beta = number_of(call->type, call->beta_value);

    if (call->routine == FORTRAN_symm || call->routine == FORTRAN_hemm) {
        openblas_call(call->routine, call->type,
                      (FortranArguments){LETTER_side(call), LETTER_uplo(call), &m, &n, &alpha, a,
                                         &call->lda, b.data, &call->ldb, &beta, c.data,
                                         &call->ldc});
        return;
    }
    // Fortran's trmm works in place.
    if (c.data != b.data) view_copy(c, b, m, n);
    openblas_call(call->routine, call->type,
                  (FortranArguments){LETTER_side(call), LETTER_uplo(call), LETTER_transa(call),
                                     LETTER_diag(call), &m, &n, &alpha, a, &call->lda, c.data,
                                     &c.column_step});
}

static void sided_range(const void *call, int64_t begin, int64_t end) {
    sided_part(call, 0, begin, end);
}

static void sided_members(const void *call, int64_t begin, int64_t end) {
    for (int64_t member = begin; member < end; member++)
        sided_part(call, member, 0, free_size(call));
}

static void run_sided(const Call *call) {
    double elements = (double)call->m * (double)call->n * (double)call->batch_count;
    int64_t pieces = pieces_for(elements * (double)order_of_a(call) / 2);
    if (call->batch_count > 1)
        split_range(call->batch_count, 1, pieces, sided_members, call);
    else
        split_range(free_size(call), 16, pieces, sided_range, call);
}

static cublasStatus_t submit_sided(Call *call, Fortran routine) {
    REQUIRE_LEADING_DIMENSION(call, lda, order_of_a(call));
    REQUIRE_LEADING_DIMENSION(call, ldb, call->m);
    REQUIRE_LEADING_DIMENSION(call, ldc, call->m);
    call->routine = routine;
    return call_submit(call, run_sided);
}

cublasStatus_t blas_symm(Call *call) { return submit_sided(call, FORTRAN_symm); }
cublasStatus_t blas_hemm(Call *call) { return submit_sided(call, FORTRAN_hemm); }
cublasStatus_t blas_trmm(Call *call) { return submit_sided(call, FORTRAN_trmm); }
cublasStatus_t blas_trsm(Call *call) { return submit_sided(call, FORTRAN_trsm); }
