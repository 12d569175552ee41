// How a warp's registers hold a matrix. The layouts are those of sm_80 and sm_90, wmma's included.
//
// A matrix is cut into tiles of 8 lines. Lane 4 * g + t holds, of line g of every tile, run t of 4.
// A factor's lines lie along K. The lines of a sum belong to the lines of the left factor.
#ifndef ANYWARP_JIT_LOWER_MATRIX_FRAGMENT_H
#define ANYWARP_JIT_LOWER_MATRIX_FRAGMENT_H

#include "jit/lower/context.h"

enum { TILE_LINES = 8, LINE_RUNS = 4, MOST_REGISTERS = 8 };

typedef enum Matrix { MATRIX_A, MATRIX_B, MATRIX_SUM } Matrix;

typedef struct Fragment {
    const PtxOperand *registers;
    PtxType type;
    unsigned bits;          // of an element; 32 single bits count as one
    unsigned run;           // in elements
    unsigned across, along; // how many tiles there are across the lines, and along them
    unsigned stacked;       // how many tiles across come in turn before the next one along
    unsigned register_bits;
    unsigned register_count; // wmma repeats these until a fragment of halves has 8
    bool lines_are_rows;
    Inst *expanded[MOST_REGISTERS]; // read in place of the registers of a sparse matrix
} Fragment;

// Whether B is the left factor, because the hardware computes the transposed product.
bool shape_is_transposed(const PtxInstruction *in);

bool is_sparse(const PtxInstruction *in);

// Fails unless the operand has as many registers as the instruction's shape needs.
Fragment fragment_of(Lowering *l, Matrix matrix, PtxType type, const PtxOperand *registers);
void check_registers(Lowering *l, const PtxOperand *registers, unsigned count, unsigned bits);

// The number, among a lane's elements, of the first one of a tile.
unsigned fragment_index(const Fragment *fragment, unsigned across, unsigned along);
// As a number to compute with: I32, F32 or F64.
Inst *fragment_read(Lowering *l, const Fragment *fragment, unsigned index);
// Likewise, for element `index`, an I32, of those that a lane holds of one line of a factor.
Inst *factor_read(Lowering *l, const Fragment *factor, unsigned across, Inst *index);
// Sets all the registers from the integer bits of all of a lane's elements, or of whole registers.
void fragment_write(Lowering *l, const Fragment *fragment, Inst *const *parts);

// Puts the zeros back into the A of mma.sp.
void fragment_expand(Lowering *l, Fragment *fragment);

// g and t above.
Inst *lane_line(Builder *b);
Inst *lane_run(Builder *b);
// The lane of this line that holds another run.
Inst *lane_of_run(Builder *b, Inst *run);

// A value of 32 or 64 bits, from another lane of a warp that runs in step.
Inst *from_lane(Builder *b, Inst *value, Inst *lane);

LowerFamily lower_matrix_product, lower_matrix_access, lower_tile_access;

#endif
