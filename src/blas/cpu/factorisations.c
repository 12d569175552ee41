// Batches of LU and QR factorisations, and what is solved with them.
#include <stdlib.h>

#include "blas/handlers.h"

enum { QR_BLOCK = 32, LARGEST_DIRECT_INVERSE = 32 };

// Handles one member, with the scratch that its batch asked for. Returns its `info`.
typedef int64_t MemberWork(const Call *call, int64_t member, void *scratch);

typedef struct Batch {
    const Call *call;
    MemberWork *work;
    size_t scratch_size;
} Batch;

static void run_members(const void *context, int64_t begin, int64_t end) {
    const Batch *batch = context;
    int *infos = batch->call->device_info;
    void *scratch = blas_scratch(batch->scratch_size);
    for (int64_t member = begin; scratch && member < end; member++) {
        int64_t info = batch->work(batch->call, member, scratch);
        if (infos) infos[member] = (int)info;
    }
    free(scratch);
}

// No work needs more than n pivots, or a block of QR_BLOCK columns, or a copy of a small matrix.
static int64_t scratch_elements(const Call *call) {
    return (call->n + (call->nrhs == NO_SIZE ? 0 : call->nrhs)) * (QR_BLOCK + 2);
}

#define BATCH_OF(work)                                                                             \
    static void run_##work(const Call *call) {                                                     \
        double n = (double)call->n, cost = (n * n * n + 1000) * (double)call->batch_count;         \
        Batch batch = {call, work, (size_t)scratch_elements(call) * sizeof(Number)};               \
        split_range(call->batch_count, 1, pieces_for(cost), run_members, &batch);                  \
    }

static Complex diagonal(View matrix, int64_t i) {
    return number_load(matrix.type, view_from(matrix, i, i).data);
}

// The place of the first zero on the diagonal, counted from 1; or 0.
static int64_t first_zero(View matrix, int64_t n) {
    for (int64_t i = 0; i < n; i++)
        if (diagonal(matrix, i) == 0) return i + 1;
    return 0;
}

static int64_t factor_without_pivots(View a, int64_t n) {
    const int64_t one = 1;
    Number minus_one = number_of(a.type, -1);
    for (int64_t j = 0, rest = n - 1; rest > 0 && diagonal(a, j) != 0; j++, rest--) {
        Number inverse = number_of(a.type, 1 / diagonal(a, j));
        void *below = view_from(a, j + 1, j).data;
        OPENBLAS(scal, a.type, &rest, &inverse, below, &one);
        openblas_call(is_complex(a.type) ? FORTRAN_geru : FORTRAN_ger, a.type,
                      (FortranArguments){&rest, &rest, &minus_one, below, &one,
                                         view_from(a, j, j + 1).data, &a.column_step,
                                         view_from(a, j + 1, j + 1).data, &a.column_step});
    }
    return first_zero(a, n);
}

// Without `pivots`, no rows are exchanged. `wide_pivots` is scratch.
static int64_t factor(View a, int64_t n, int *pivots, int64_t *wide_pivots) {
    if (!pivots) return factor_without_pivots(a, n);
    int64_t info = 0;
    OPENBLAS(getrf, a.type, &n, &n, a.data, &a.column_step, wide_pivots, &info);
    for (int64_t i = 0; i < n; i++) pivots[i] = (int)wide_pivots[i];
    return info;
}

static void exchange_rows(View b, int64_t n, int64_t columns, const int *pivots, bool backwards) {
    for (int64_t step = 0; pivots && step < n; step++) {
        int64_t i = backwards ? n - 1 - step : step, other = pivots[i] - 1;
        if (other != i && other >= 0 && other < n)
            OPENBLAS(swap, b.type, &columns, view_from(b, i, 0).data, &b.column_step,
                     view_from(b, other, 0).data, &b.column_step);
    }
}

static void solve(View lu, int64_t n, const int *pivots, cublasOperation_t operation, View b,
                  int64_t columns) {
    Number one = number_of(b.type, 1);
    bool transposed = operation != CUBLAS_OP_N;
    if (!transposed) exchange_rows(b, n, columns, pivots, false);
    for (int step = 0; step < 2; step++) {
        bool upper = step != transposed;
        OPENBLAS(trsm, b.type, "L", upper ? "U" : "L", &"NTC"[operation], upper ? "N" : "U", &n,
                 &columns, &one, lu.data, &lu.column_step, b.data, &b.column_step);
    }
    if (transposed) exchange_rows(b, n, columns, pivots, true);
}

static int64_t invert(View lu, int64_t n, const int *pivots, View inverse) {
    int64_t info = first_zero(lu, n);
    if (info) return info;
    Number zero = number_of(lu.type, 0), one = number_of(lu.type, 1);
    view_copy(inverse, (View){&zero, lu.type}, n, n);
    view_copy((View){inverse.data, lu.type, inverse.column_step + 1}, (View){&one, lu.type}, n, 1);
    solve(lu, n, pivots, CUBLAS_OP_N, inverse, n);
    return 0;
}

#define MEMBER(name) view_member(CALL_MATRIX(call, name), member)

static int *pivots_of(const Call *call, int64_t member) {
    return call->pivots ? (int *)call->pivots + member * call->n : NULL;
}

static int64_t getrf(const Call *call, int64_t member, void *scratch) {
    return factor(MEMBER(a), call->n, pivots_of(call, member), scratch);
}
BATCH_OF(getrf)

static int64_t getrs(const Call *call, int64_t member, __attribute__((unused)) void *scratch) {
    solve(MEMBER(a), call->n, pivots_of(call, member), call->transa, MEMBER(b), call->nrhs);
    return 0;
}
BATCH_OF(getrs)

static int64_t getri(const Call *call, int64_t member, __attribute__((unused)) void *scratch) {
    return invert(MEMBER(a), call->n, pivots_of(call, member), MEMBER(c));
}
BATCH_OF(getri)

static int64_t matinv(const Call *call, int64_t member, void *scratch) {
    int pivots[LARGEST_DIRECT_INVERSE];
    int64_t wide_pivots[LARGEST_DIRECT_INVERSE];
    View lu = view_dense(scratch, call->type, call->n);
    view_copy(lu, MEMBER(a), call->n, call->n);
    factor(lu, call->n, pivots, wide_pivots);
    return invert(lu, call->n, pivots, MEMBER(c));
}
BATCH_OF(matinv)

static int64_t geqrf(const Call *call, int64_t member, void *scratch) {
    int64_t info = 0, room = scratch_elements(call);
    OPENBLAS(geqrf, call->type, &call->m, &call->n, MEMBER(a).data, &call->lda,
             call_vector_y(call, member, 1).data, scratch, &room, &info);
    return info;
}
BATCH_OF(geqrf)

static int64_t gels(const Call *call, int64_t member, void *scratch) {
    int64_t info = 0, room = scratch_elements(call);
    OPENBLAS(gels, call->type, "N", &call->m, &call->n, &call->nrhs, MEMBER(a).data, &call->lda,
             MEMBER(c).data, &call->ldc, scratch, &room, &info);
    // LAPACK takes a matrix of zeros for a success.
    return info ? info : first_zero(MEMBER(a), call->n);
}
BATCH_OF(gels)

cublasStatus_t blas_getrfBatched(Call *call) {
    if (call->n == 0) return CUBLAS_STATUS_SUCCESS;
    REQUIRE_LEADING_DIMENSION(call, lda, call->n);
    return call_submit(call, run_getrf);
}

cublasStatus_t blas_getriBatched(Call *call) {
    REQUIRE_LEADING_DIMENSION(call, lda, call->n);
    REQUIRE_LEADING_DIMENSION(call, ldc, call->n);
    return call_submit(call, run_getri);
}

cublasStatus_t blas_matinvBatched(Call *call) {
    REQUIRE(call->function, call->n <= LARGEST_DIRECT_INVERSE,
            "n is above 32; use getrfBatched and getriBatched");
    REQUIRE_LEADING_DIMENSION(call, lda, call->n);
    REQUIRE_LEADING_DIMENSION(call, ldc, call->n);
    return call_submit(call, run_matinv);
}

// These routines also report a bad argument in `info`, by its place after the handle.
#define REQUIRE_AT(place, name, least)                                                             \
    do {                                                                                           \
        REQUIRE(call->function, call->host_info, "info is null");                                  \
        if (call->name < (least)) *(int *)call->host_info = -(place);                              \
        REQUIRE(call->function, call->name >= (least), #name " is %lld", (long long)call->name);   \
    } while (0)

cublasStatus_t blas_getrsBatched(Call *call) {
    REQUIRE_AT(2, n, 0);
    REQUIRE_AT(3, nrhs, 0);
    REQUIRE_AT(5, lda, larger(call->n, 1));
    REQUIRE_AT(8, ldb, larger(call->n, 1));
    REQUIRE_AT(10, batch_count, 0);
    return call_submit(call, run_getrs);
}

cublasStatus_t blas_geqrfBatched(Call *call) {
    REQUIRE_AT(1, m, 0);
    REQUIRE_AT(2, n, 0);
    REQUIRE_AT(4, lda, larger(call->m, 1));
    REQUIRE_AT(7, batch_count, 0);
    return call_submit(call, run_geqrf);
}

cublasStatus_t blas_gelsBatched(Call *call) {
    REQUIRE_AT(2, m, 0);
    REQUIRE_AT(3, n, 0);
    REQUIRE_AT(4, nrhs, 0);
    REQUIRE_AT(6, lda, larger(call->m, 1));
    REQUIRE_AT(8, ldc, larger(call->m, 1));
    REQUIRE_AT(11, batch_count, 0);
    if (call->transa != CUBLAS_OP_N || call->m < call->n)
        return not_supported(call->function, "A must be untransposed, with m at least n");
    return call_submit(call, run_gels);
}
