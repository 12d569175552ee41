// The last step of a product: scaling, C, and cuBLASLt's bias and activations.
#include <math.h>

#include "blas/cpu/elementwise.h"
#include "blas/cpu/gemm.h"

Epilogue epilogue_member(Epilogue epilogue, int64_t member) {
    if (epilogue.steps & STEPS_WITH_MASK) epilogue.aux.batch_step /= 8;
    epilogue.alpha = view_member(epilogue.alpha, member);
    epilogue.beta = view_member(epilogue.beta, member);
    epilogue.bias = view_member(epilogue.bias, member);
    epilogue.aux = view_member(epilogue.aux, member);
    return epilogue;
}

static double element(const Column *column, int64_t i) {
    return column->type == CUDA_R_32F ? column->s[i] : column->d[i];
}

static void set_element(Column *column, int64_t i, double value) {
    if (column->type == CUDA_R_32F)
        column->s[i] = (float)value;
    else
        column->d[i] = value;
}

// cuBLASLt's GELU is the approximation x (1 + tanh u) / 2, which is x / (1 + exp(-2 u)).
#define GELU_SCALE 0.7978845608028654
#define GELU_CUBIC 0.044715

static double gelu_gate(double x) {
    return 1 / (1 + exp(-2 * GELU_SCALE * (x + GELU_CUBIC * x * x * x)));
}

static double gelu_slope(double x) {
    double gate = gelu_gate(x);
    return gate + x * gate * (1 - gate) * 2 * GELU_SCALE * (1 + 3 * GELU_CUBIC * x * x);
}

static void apply_gelu(const Epilogue *epilogue, Column *values, int64_t row, int64_t column) {
    View aux = view_from(epilogue->aux, row, column);
    if (epilogue->steps & STEP_GELU_GRADIENT) {
        Column inputs;
        column_load(&inputs, values->type, aux, values->length);
        for (int64_t i = 0; i < values->length; i++)
            set_element(values, i, element(values, i) * gelu_slope(element(&inputs, i)));
        return;
    }
    if (epilogue->steps & STEP_AUX) view_copy(aux, column_view(values), values->length, 1);
    for (int64_t i = 0; i < values->length; i++)
        set_element(values, i, element(values, i) * gelu_gate(element(values, i)));
}

// Tiles start at multiples of 8 rows, so no two workers share a byte of the mask.
static void apply_relu(const Epilogue *epilogue, Column *values, int64_t row, int64_t column) {
    uint8_t *mask = epilogue->aux.data;
    for (int64_t i = 0; i < values->length; i++) {
        int64_t bit = row + i + column * epilogue->aux.column_step;
        bool passes = !(element(values, i) <= 0);
        if (epilogue->steps & STEP_RELU_GRADIENT)
            passes = mask[bit / 8] >> bit % 8 & 1;
        else if (epilogue->steps & STEP_AUX)
            mask[bit / 8] = (uint8_t)((bit % 8 ? mask[bit / 8] : 0) | passes << bit % 8);
        if (!passes) set_element(values, i, 0);
    }
}

static void load_term(Column *term, const Gemm *gemm, View from, Complex scalar, View scales,
                      int64_t length) {
    column_load_scaled(term, gemm->type, from, length, scales.data ? 1 : scalar);
    if (!scales.data) return;
    Column factors;
    column_load(&factors, gemm->type, scales, length);
    column_multiply(term, &factors);
}

static void store_part(const Gemm *gemm, View sums, int64_t row, int64_t length, int64_t column) {
    const Epilogue *epilogue = &gemm->epilogue;
    Column values, term;
    load_term(&values, gemm, sums, gemm->alpha, view_from(epilogue->alpha, row, 0), length);
    if (gemm->beta != 0 || epilogue->beta.data) {
        load_term(&term, gemm, view_from(gemm->c, row, column), gemm->beta,
                  view_from(epilogue->beta, row, 0), length);
        column_add(&values, &term);
    }
    if (epilogue->steps & STEP_BIAS) {
        column_load(&term, gemm->type, view_from(epilogue->bias, row, 0), length);
        column_add(&values, &term);
    }
    if (epilogue->steps & STEPS_WITH_MASK) apply_relu(epilogue, &values, row, column);
    if (epilogue->steps & (STEP_GELU | STEP_GELU_GRADIENT))
        apply_gelu(epilogue, &values, row, column);
    view_copy(view_from(gemm->d, row, column), column_view(&values), length, 1);
}

void epilogue_store(const Gemm *gemm, void *sums, int64_t row, int64_t rows, int64_t column) {
    for (int64_t i = 0; i < rows; i += COLUMN_LENGTH)
        store_part(gemm, view_from(view_dense(sums, gemm->type, 0), i, 0), row + i,
                   smaller(COLUMN_LENGTH, rows - i), column);
}

static void sum_rows(const Gemm *gemm, View matrix, int64_t rows, int64_t columns) {
    Column total, term;
    for (int64_t i = 0; i < rows; i += COLUMN_LENGTH) {
        int64_t length = smaller(COLUMN_LENGTH, rows - i);
        column_load_scaled(&total, gemm->type, matrix, length, 0);
        for (int64_t j = 0; j < columns; j++) {
            column_load(&term, gemm->type, view_from(matrix, i, j), length);
            column_add(&total, &term);
        }
        view_copy(view_from(gemm->epilogue.bias, i, 0), column_view(&total), length, 1);
    }
}

void epilogue_reduce(const Gemm *gemm) {
    unsigned steps = gemm->epilogue.steps;
    if (steps & STEP_BIAS_GRADIENT) sum_rows(gemm, gemm->d, gemm->m, gemm->n);
    if (steps & CUBLASLT_EPILOGUE_BGRADA) sum_rows(gemm, gemm->a, gemm->m, gemm->k);
    if (steps & CUBLASLT_EPILOGUE_BGRADB)
        sum_rows(gemm, view_transposed(gemm->b), gemm->n, gemm->k);
}
