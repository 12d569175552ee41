// Numbers whose type is known only at run time, and matrices of them.
#ifndef ANYWARP_BLAS_CPU_NUMBERS_H
#define ANYWARP_BLAS_CPU_NUMBERS_H

#include <complex.h>
#include <library_types.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#undef I // the routines' name for their integer type

// Compiles a function for AVX2 too; the loader picks the version that the CPU can run.
#ifdef __x86_64__
#define VECTORISED __attribute__((target_clones("arch=x86-64-v3", "default")))
#else
#define VECTORISED
#endif

// Holds a value of any supported type exactly.
typedef double complex Complex;

// A value in a working type: one of the four that BLAS computes in.
typedef union Number {
    float s;
    double d;
    float complex c;
    double complex z;
} Number;

// 0 for a type that is not supported.
size_t number_size(cudaDataType type);
bool is_complex(cudaDataType type);
bool is_working_type(cudaDataType type);
// The narrowest working type that holds `type` exactly.
cudaDataType working_type(cudaDataType type);
// The type of a working type's real part.
cudaDataType real_type(cudaDataType type);

Complex number_load(cudaDataType type, const void *from);
// Rounds to nearest. Integers saturate.
void number_store(cudaDataType type, void *to, Complex value);
Number number_of(cudaDataType type, Complex value);

static inline int64_t smaller(int64_t a, int64_t b) { return a < b ? a : b; }
static inline int64_t larger(int64_t a, int64_t b) { return a > b ? a : b; }
static inline int64_t divide_up(int64_t a, int64_t b) { return a / b + (a % b != 0); }

// A batch of matrices. Steps count elements, and may be zero or negative. A vector is a column.
typedef struct View {
    void *data; // null for a matrix that is absent
    cudaDataType type;
    int64_t row_step, column_step, batch_step;
    bool conjugate; // its elements are to be read as their conjugates
    bool indirect;  // `data` is an array with a pointer for each member
} View;

static inline View view_dense(void *data, cudaDataType type, int64_t leading_dimension) {
    return (View){data, type, 1, leading_dimension};
}
// As BLAS lays out a vector: with a negative step, the first element is the last in memory.
View view_vector(const void *data, cudaDataType type, int64_t length, int64_t step);
// The inverse: the pointer that BLAS takes for the vector's first `length` elements.
void *view_blas_vector(View vector, int64_t length);

View view_member(View batch, int64_t member);
View view_from(View matrix, int64_t row, int64_t column);
View view_transposed(View matrix);

// Converts as it copies, and takes no notice of `conjugate`.
void view_copy(View to, View from, int64_t rows, int64_t columns);

#endif
