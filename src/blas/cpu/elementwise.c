#include "blas/cpu/elementwise.h"

#include <string.h>

#include "blas/handlers.h"

static int64_t real_count(const Column *column) {
    return column->length * (is_complex(column->type) ? 2 : 1);
}

// Runs the statement with x as the column's real numbers and y as the other's, in either precision.
#define IN_PRECISION(column, other, ...)                                                           \
    do {                                                                                           \
        const int64_t count = real_count(column);                                                  \
        if (real_type((column)->type) == CUDA_R_32F) {                                             \
            typedef float Real;                                                                    \
            __attribute__((unused)) Real *x = (column)->s, *y = (Real *)(other)->s;                \
            __VA_ARGS__                                                                            \
        } else {                                                                                   \
            typedef double Real;                                                                   \
            __attribute__((unused)) Real *x = (column)->d, *y = (Real *)(other)->d;                \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    } while (0)

#define MULTIPLY_COMPLEX(by_real, by_imaginary)                                                    \
    for (int64_t i = 0; i < count; i += 2) {                                                       \
        Real real = x[i] * (by_real) - x[i + 1] * (by_imaginary);                                  \
        x[i + 1] = x[i] * (by_imaginary) + x[i + 1] * (by_real);                                   \
        x[i] = real;                                                                               \
    }

void column_load(Column *column, cudaDataType type, View from, int64_t length) {
    column->type = type;
    column->length = length;
    view_copy(column_view(column), from, length, 1);
    if (from.conjugate)
        IN_PRECISION(column, column, for (int64_t i = 1; i < count; i += 2) x[i] = -x[i];);
}

VECTORISED static void scale_column(Column *column, double re, double im) {
    if (im == 0)
        IN_PRECISION(column, column, for (int64_t i = 0; i < count; i++) x[i] *= (Real)re;);
    else
        IN_PRECISION(column, column, MULTIPLY_COMPLEX((Real)re, (Real)im));
}

void column_load_scaled(Column *column, cudaDataType type, View from, int64_t length,
                        Complex scale) {
    if (scale == 0 || !from.data) {
        column->type = type;
        column->length = length;
        memset(column->d, 0, (size_t)length * number_size(type));
        return;
    }
    column_load(column, type, from, length);
    if (scale != 1) scale_column(column, creal(scale), cimag(scale));
}

VECTORISED static void add_columns(Column *column, const Column *other) {
    IN_PRECISION(column, other, for (int64_t i = 0; i < count; i++) x[i] += y[i];);
}

void column_add(Column *column, const Column *other) { add_columns(column, other); }

void column_multiply(Column *column, const Column *other) {
    if (is_complex(column->type))
        IN_PRECISION(column, other, MULTIPLY_COMPLEX(y[i], y[i + 1]));
    else
        IN_PRECISION(column, other, for (int64_t i = 0; i < count; i++) x[i] *= y[i];);
}

// Goes across all its columns for each band of rows, so that a transposed operand stays in cache.
static void sum_columns(const void *context, int64_t begin, int64_t end) {
    const MatrixSum *sum = context;
    bool transposes = sum->a.row_step != 1 || sum->b.row_step != 1;
    int64_t band = transposes ? 64 : COLUMN_LENGTH, width = transposes ? 64 : 1;
    Column total, term;
    for (int64_t first = begin; first < end; first += width)
        for (int64_t i = 0; i < sum->m; i += band)
            for (int64_t j = first; j < smaller(first + width, end); j++) {
                int64_t length = smaller(band, sum->m - i);
                column_load_scaled(&total, sum->type, view_from(sum->a, i, j), length, sum->alpha);
                if (sum->beta != 0) {
                    column_load_scaled(&term, sum->type, view_from(sum->b, i, j), length,
                                       sum->beta);
                    column_add(&total, &term);
                }
                view_copy(view_from(sum->c, i, j), column_view(&total), length, 1);
            }
}

void matrix_sum(const MatrixSum *sum) {
    split_range(sum->n, 1, pieces_for(4.0 * (double)sum->m * (double)sum->n), sum_columns, sum);
}

static void run_geam(const Call *call) {
    View a = view_dense(call->a, call->type, call->lda);
    View b = view_dense(call->b, call->type, call->ldb);
    matrix_sum(&(MatrixSum){call->type, call->m, call->n, view_operated(a, call->transa),
                            view_operated(b, call->transb), CALL_MATRIX(call, c), call->alpha_value,
                            call->beta_value});
}

// A term may be null if its scale is zero. One on the device cannot be looked at yet.
static bool may_be_null(const Call *call, const void *scale) {
    return call->handle->pointer_mode == CUBLAS_POINTER_MODE_DEVICE ||
           (scale && number_load(call->type, scale) == 0);
}

cublasStatus_t blas_geam(Call *call) {
    REQUIRE_LEADING_DIMENSION(call, lda, call->transa ? call->n : call->m);
    REQUIRE_LEADING_DIMENSION(call, ldb, call->transb ? call->n : call->m);
    REQUIRE_LEADING_DIMENSION(call, ldc, call->m);
    REQUIRE(call->function,
            !call->c || call->a != call->c || (!call->transa && call->lda == call->ldc),
            "C is A, but transposed or with another leading dimension");
    REQUIRE(call->function,
            !call->c || call->b != call->c || (!call->transb && call->ldb == call->ldc),
            "C is B, but transposed or with another leading dimension");
    if (!call->a && may_be_null(call, call->alpha)) call->a_type = NO_TYPE;
    if (!call->b && may_be_null(call, call->beta)) call->b_type = NO_TYPE;
    return call_submit(call, run_geam);
}

static void dgmm_columns(const void *context, int64_t begin, int64_t end) {
    const Call *call = context;
    bool left = call->side == CUBLAS_SIDE_LEFT;
    View diagonal = call_vector_x(call, 0, left ? call->m : call->n);
    if (!left) diagonal = view_transposed(diagonal);
    Column product, factor;
    for (int64_t j = begin; j < end; j++)
        for (int64_t i = 0; i < call->m; i += COLUMN_LENGTH) {
            int64_t length = smaller(COLUMN_LENGTH, call->m - i);
            column_load(&product, call->type, view_from(CALL_MATRIX(call, a), i, j), length);
            column_load(&factor, call->type, view_from(diagonal, i, j), length);
            column_multiply(&product, &factor);
            view_copy(view_from(CALL_MATRIX(call, c), i, j), column_view(&product), length, 1);
        }
}

static void run_dgmm(const Call *call) {
    split_range(call->n, 1, pieces_for(4.0 * (double)call->m * (double)call->n), dgmm_columns,
                call);
}

cublasStatus_t blas_dgmm(Call *call) {
    REQUIRE_LEADING_DIMENSION(call, lda, call->m);
    REQUIRE_LEADING_DIMENSION(call, ldc, call->m);
    return call_submit(call, run_dgmm);
}
