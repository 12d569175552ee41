// Small real products, with no lock, no packing of B and no read past the end of an operand.
#include <string.h>

#include "blas/cpu/gemm.h"

enum { VECTOR_BYTES = 32, COLUMNS = 4 };
#define UNROLLED _Pragma("GCC unroll 4")

// Sums two vectors of rows by four columns in registers. Rows of A that are too few or not
// adjacent are first copied to a padded panel.
#define SMALL_GEMM(name, Real)                                                                     \
    VECTORISED static void name(const Gemm *gemm) {                                                \
        typedef Real Vector __attribute__((vector_size(VECTOR_BYTES), aligned(sizeof(Real))));     \
        enum { ROWS = 2 * sizeof(Vector) / sizeof(Real) };                                         \
        const Real alpha = (Real)creal(gemm->alpha), beta = (Real)creal(gemm->beta);               \
        const int64_t n = gemm->n, k = gemm->k, b_step = gemm->b.row_step;                         \
        Real panel[SMALL_GEMM_LIMIT][ROWS];                                                        \
        for (int64_t row = 0; row < gemm->m; row += ROWS) {                                        \
            const int64_t rows = smaller(ROWS, gemm->m - row);                                     \
            const Real *a = (const Real *)gemm->a.data + row * gemm->a.row_step;                   \
            int64_t a_step = gemm->a.column_step;                                                  \
            if (rows < ROWS || gemm->a.row_step != 1) {                                            \
                memset(panel, 0, (size_t)k * sizeof *panel);                                       \
                for (int64_t i = 0; i < rows; i++)                                                 \
                    for (int64_t p = 0; p < k; p++)                                                \
                        panel[p][i] = a[i * gemm->a.row_step + p * a_step];                        \
                a = &panel[0][0], a_step = ROWS;                                                   \
            }                                                                                      \
            for (int64_t column = 0; column < n; column += COLUMNS) {                              \
                const Real *b[COLUMNS];                                                            \
                Vector top[COLUMNS] = {0}, bottom[COLUMNS] = {0};                                  \
                UNROLLED for (int j = 0; j < COLUMNS; j++) b[j] =                                  \
                    (const Real *)gemm->b.data + smaller(column + j, n - 1) * gemm->b.column_step; \
                for (int64_t p = 0; p < k; p++) {                                                  \
                    const Vector *left = (const Vector *)(a + p * a_step);                         \
                    UNROLLED for (int j = 0; j < COLUMNS; j++) {                                   \
                        top[j] += left[0] * b[j][p * b_step];                                      \
                        bottom[j] += left[1] * b[j][p * b_step];                                   \
                    }                                                                              \
                }                                                                                  \
                UNROLLED for (int j = 0; j < COLUMNS; j++) {                                       \
                    if (column + j >= n) break;                                                    \
                    Real *d = (Real *)gemm->d.data + row + (column + j) * gemm->d.column_step;     \
                    Vector high = alpha * top[j], low = alpha * bottom[j], *whole = (Vector *)d;   \
                    if (rows == ROWS) {                                                            \
                        whole[0] = beta == 0 ? high : high + beta * whole[0];                      \
                        whole[1] = beta == 0 ? low : low + beta * whole[1];                        \
                        continue;                                                                  \
                    }                                                                              \
                    Real sums[ROWS];                                                               \
                    ((Vector *)sums)[0] = high, ((Vector *)sums)[1] = low;                         \
                    for (int64_t i = 0; i < rows; i++)                                             \
                        d[i] = beta == 0 ? sums[i] : sums[i] + beta * d[i];                        \
                }                                                                                  \
            }                                                                                      \
        }                                                                                          \
    }
SMALL_GEMM(multiply_floats, float)
SMALL_GEMM(multiply_doubles, double)

void gemm_small(const Gemm *gemm) {
    if (gemm->type == CUDA_R_32F)
        multiply_floats(gemm);
    else
        multiply_doubles(gemm);
}
