#include "blas/cpu/gemm.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "blas/call.h"

// Operands that OpenBLAS cannot take are converted a panel at a time.
enum { STAGED_SIZE = 512, STAGED_DEPTH = 256 };

bool gemm_types(cublasComputeType_t compute, cudaDataType inputs, cudaDataType output,
                cudaDataType *working, cudaDataType *scalars) {
    bool is_16_bit = inputs == CUDA_R_16F || inputs == CUDA_R_16BF;
    *working = *scalars = working_type(output);
    switch (compute) {
    case CUBLAS_COMPUTE_16F:
    case CUBLAS_COMPUTE_16F_PEDANTIC:
        *scalars = CUDA_R_16F;
        return inputs == CUDA_R_16F && output == CUDA_R_16F;
    case CUBLAS_COMPUTE_32I:
    case CUBLAS_COMPUTE_32I_PEDANTIC:
        *working = CUDA_R_64F; // exact for every sum that 32 bits can hold
        *scalars = CUDA_R_32I;
        return inputs == CUDA_R_8I && output == CUDA_R_32I;
    case CUBLAS_COMPUTE_32F:
    case CUBLAS_COMPUTE_32F_PEDANTIC:
    case CUBLAS_COMPUTE_32F_FAST_16F:
    case CUBLAS_COMPUTE_32F_FAST_16BF:
    case CUBLAS_COMPUTE_32F_FAST_TF32:
    case CUBLAS_COMPUTE_32F_EMULATED_16BFX9:
        if (output == CUDA_R_32F) return inputs == output || is_16_bit || inputs == CUDA_R_8I;
        if (output == CUDA_C_32F) return inputs == output || inputs == CUDA_C_8I;
        return inputs == output && is_16_bit;
    case CUBLAS_COMPUTE_64F:
    case CUBLAS_COMPUTE_64F_PEDANTIC:
    case CUBLAS_COMPUTE_64F_EMULATED_FIXEDPOINT:
        return inputs == output && (output == CUDA_R_64F || output == CUDA_C_64F);
    default: return false;
    }
}

static bool is_column_major(View matrix, int64_t rows) {
    return matrix.row_step == 1 && matrix.column_step >= rows;
}

static bool suits_openblas(View matrix, cudaDataType type, int64_t rows, int64_t columns) {
    return matrix.type == type &&
           (is_column_major(matrix, rows) || is_column_major(view_transposed(matrix), columns));
}

// All operands suit OpenBLAS, and D is C, in column-major order.
static void multiply(const Gemm *gemm) {
    if (!is_complex(gemm->type) && larger(gemm->m, larger(gemm->n, gemm->k)) <= SMALL_GEMM_LIMIT) {
        gemm_small(gemm);
        return;
    }
    View a = gemm->a, b = gemm->b;
    bool a_plain = is_column_major(a, gemm->m), b_plain = is_column_major(b, gemm->k);
    Number alpha = number_of(gemm->type, gemm->alpha), beta = number_of(gemm->type, gemm->beta);
    OPENBLAS(gemm, gemm->type, &(a_plain ? "NR" : "TC")[a.conjugate],
             &(b_plain ? "NR" : "TC")[b.conjugate], &gemm->m, &gemm->n, &gemm->k, &alpha, a.data,
             a_plain ? &a.column_step : &a.row_step, b.data, b_plain ? &b.column_step : &b.row_step,
             &beta, gemm->d.data, &gemm->d.column_step);
}

// The operand as it is, or else a copy in `panel` that keeps its order in memory.
static View staged(View matrix, cudaDataType type, int64_t rows, int64_t columns, void *panel) {
    if (suits_openblas(matrix, type, rows, columns)) return matrix;
    bool by_rows = matrix.column_step == 1 && matrix.row_step != 1;
    View copy = view_dense(panel, type, by_rows ? columns : rows);
    copy.conjugate = matrix.conjugate;
    if (by_rows)
        view_copy(copy, view_transposed(matrix), columns, rows);
    else
        view_copy(copy, matrix, rows, columns);
    return by_rows ? view_transposed(copy) : copy;
}

typedef struct Tile {
    int64_t row, column, rows, columns;
} Tile;

static int64_t depth_of(const Gemm *gemm) {
    return gemm->alpha == 0 && !gemm->epilogue.alpha.data ? 0 : gemm->k;
}

static void compute_block(const Gemm *gemm, Tile block, char *scratch) {
    int64_t size = (int64_t)number_size(gemm->type);
    View sums = view_dense(scratch, gemm->type, block.rows);
    char *a_panel = scratch + block.rows * block.columns * size;
    char *b_panel = a_panel + block.rows * smaller(gemm->k, STAGED_DEPTH) * size;
    memset(scratch, 0, (size_t)(a_panel - scratch));
    for (int64_t p = 0; p < depth_of(gemm); p += STAGED_DEPTH) {
        int64_t depth = smaller(gemm->k - p, STAGED_DEPTH);
        View a = staged(view_from(gemm->a, block.row, p), gemm->type, block.rows, depth, a_panel);
        View b =
            staged(view_from(gemm->b, p, block.column), gemm->type, depth, block.columns, b_panel);
        multiply(&(Gemm){gemm->type, block.rows, block.columns, depth, 1, a, b, sums, sums, 1, 1});
    }
    for (int64_t j = 0; j < block.columns; j++)
        epilogue_store(gemm, view_from(sums, 0, j).data, block.row, block.rows, block.column + j);
}

static void compute_staged(const Gemm *gemm, Tile tile) {
    int64_t rows = smaller(tile.rows, STAGED_SIZE), columns = smaller(tile.columns, STAGED_SIZE);
    int64_t elements = rows * columns + (rows + columns) * smaller(gemm->k, STAGED_DEPTH);
    char *scratch = blas_scratch((size_t)elements * number_size(gemm->type));
    if (!scratch) return;
    for (int64_t j = 0; j < tile.columns; j += columns)
        for (int64_t i = 0; i < tile.rows; i += rows)
            compute_block(gemm,
                          (Tile){tile.row + i, tile.column + j, smaller(rows, tile.rows - i),
                                 smaller(columns, tile.columns - j)},
                          scratch);
    free(scratch);
}

static bool is_direct(const Gemm *gemm) {
    View c = gemm->c, d = gemm->d;
    bool in_place = c.data == d.data && c.row_step == d.row_step && c.column_step == d.column_step;
    return !gemm->epilogue.steps && !gemm->epilogue.alpha.data && depth_of(gemm) > 0 &&
           (gemm->beta == 0 || (in_place && !c.conjugate)) &&
           suits_openblas(gemm->a, gemm->type, gemm->m, gemm->k) &&
           suits_openblas(gemm->b, gemm->type, gemm->k, gemm->n) &&
           suits_openblas(d, gemm->type, gemm->m, gemm->n);
}

static void compute_tile(const Gemm *gemm, Tile tile) {
    if (!is_direct(gemm)) {
        compute_staged(gemm, tile);
        return;
    }
    View a = view_from(gemm->a, tile.row, 0), b = view_from(gemm->b, 0, tile.column);
    View d = view_from(gemm->d, tile.row, tile.column);
    Gemm part = {gemm->type, tile.rows, tile.columns, gemm->k,   1, a, b,
                 d,          d,         gemm->alpha,  gemm->beta};
    if (!is_column_major(d, gemm->m)) {
        part.m = tile.columns, part.n = tile.rows;
        part.a = view_transposed(b), part.b = view_transposed(a);
        part.d = view_transposed(d);
    }
    multiply(&part);
}

void gemm_serial(const Gemm *gemm) {
    if (gemm->m && gemm->n) compute_tile(gemm, (Tile){0, 0, gemm->m, gemm->n});
}

static void select_member(Gemm *one, const Gemm *batch, int64_t member) {
    // With no product to form, the arrays of pointers to its factors may be unreadable too.
    if (depth_of(batch)) {
        one->a = view_member(batch->a, member);
        one->b = view_member(batch->b, member);
    }
    one->c = view_member(batch->c, member);
    one->d = view_member(batch->d, member);
    if (batch->epilogue.steps || batch->epilogue.alpha.data)
        one->epilogue = epilogue_member(batch->epilogue, member);
}

typedef struct Tiling {
    const Gemm *gemm;
    int64_t rows, columns; // of one tile
    int64_t down, across;  // how many tiles a member has
} Tiling;

// Each worker packs its own panels of A and B, so square tiles waste least.
static Tiling tiling_for(const Gemm *gemm, int64_t tiles) {
    enum { PACKING_COST = 32 }; // of an element, in multiplications
    Tiling best = {gemm, gemm->m, gemm->n, 1, 1};
    double least = INFINITY;
    for (int64_t down = 1; down <= tiles; down++) {
        int64_t rows = divide_up(divide_up(gemm->m, down), 16) * 16;
        int64_t columns = divide_up(divide_up(gemm->n, tiles / down), 4) * 4;
        double height = (double)smaller(rows, gemm->m), width = (double)smaller(columns, gemm->n);
        double cost = height * width + PACKING_COST * (height + width);
        if (cost >= least) continue;
        least = cost;
        best = (Tiling){gemm, rows, columns, divide_up(gemm->m, rows), divide_up(gemm->n, columns)};
    }
    return best;
}

static void compute_tiles(const void *context, int64_t begin, int64_t end) {
    const Tiling *tiling = context;
    Gemm one = *tiling->gemm;
    for (int64_t i = begin; i < end; i++) {
        select_member(&one, tiling->gemm, i / tiling->down / tiling->across);
        int64_t row = i % tiling->down * tiling->rows;
        int64_t column = i / tiling->down % tiling->across * tiling->columns;
        compute_tile(&one, (Tile){row, column, smaller(tiling->rows, one.m - row),
                                  smaller(tiling->columns, one.n - column)});
    }
}

void gemm_parallel(const Gemm *gemm) {
    double elements = (double)gemm->m * (double)gemm->n * (double)gemm->batch_count;
    int64_t pieces = pieces_for(elements * (double)(depth_of(gemm) + 2) / 2);
    // A few members more than workers would leave most of them idle at the end.
    bool balanced = gemm->batch_count % pieces == 0 || gemm->batch_count >= 8 * pieces;
    Tiling tiling = tiling_for(gemm, balanced ? 1 : pieces);
    split_range(gemm->batch_count * tiling.down * tiling.across, 1, pieces, compute_tiles, &tiling);

    Gemm one = *gemm;
    for (int64_t member = 0; gemm->epilogue.steps && member < gemm->batch_count; member++) {
        select_member(&one, gemm, member);
        epilogue_reduce(&one);
    }
}
