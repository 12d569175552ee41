// Arithmetic on matrices, element by element.
#ifndef ANYWARP_BLAS_CPU_ELEMENTWISE_H
#define ANYWARP_BLAS_CPU_ELEMENTWISE_H

#include "blas/cpu/numbers.h"

// A short column in a working type, with the operations that the routines are made of.
enum { COLUMN_LENGTH = 256 };
typedef struct Column {
    cudaDataType type;
    int64_t length;
    union {
        float s[2 * COLUMN_LENGTH];
        double d[2 * COLUMN_LENGTH];
    };
} Column;

static inline View column_view(Column *column) { return view_dense(column->d, column->type, 0); }
void column_load(Column *column, cudaDataType type, View from, int64_t length);
// An absent or zero-scaled matrix is not read, and gives zeros.
void column_load_scaled(Column *column, cudaDataType type, View from, int64_t length,
                        Complex scale);
void column_add(Column *column, const Column *other);
void column_multiply(Column *column, const Column *other);

// C = alpha A + beta B, on the workers. C may be A or B, laid out alike.
typedef struct MatrixSum {
    cudaDataType type; // the working type
    int64_t m, n;
    View a, b, c;
    Complex alpha, beta;
} MatrixSum;
void matrix_sum(const MatrixSum *sum);

#endif
