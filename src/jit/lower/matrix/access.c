// Matrices in memory: wmma.load, wmma.store, ldmatrix, stmatrix, and movmatrix with them.
#include "jit/lower/arith/arith.h"
#include "jit/lower/matrix/fragment.h"

// A fragment as the pieces that a lane moves in one access each.
typedef struct Pieces {
    unsigned count, bits;
    bool transposed; // tiles of halves move in pairs either way, and are turned in registers
    Inst *addresses[MOST_REGISTERS * 4];
} Pieces;

static Inst *displaced(Builder *b, Inst *address, Inst *bytes) {
    return i_add(b, address, u_resize(b, address->type, bytes));
}

// Of one tile of 8 by 8 halves.
static Inst *transposed(Builder *b, Inst *pair) {
    Inst *first = i_or(b, i_shl_k(b, lane_run(b), 3), u_shr_k(b, lane_line(b), 1));
    Inst *position = i_shl_k(b, i_and_k(b, lane_line(b), 1), 4);
    Inst *low = u_shr(b, from_lane(b, pair, first), position);
    Inst *high = u_shr(b, from_lane(b, pair, i_or_k(b, first, LINE_RUNS)), position);
    return i_or(b, i_and_k(b, low, 0xffff), i_shl_k(b, high, 16));
}

static Matrix matrix_of(const PtxInstruction *in) {
    if (ptx_has(in, PTX_MOD_A)) return MATRIX_A;
    return ptx_has(in, PTX_MOD_B) ? MATRIX_B : MATRIX_SUM;
}

// In bytes, from one row in memory to the next, or from one column to the next.
static Inst *pitch_of(Lowering *l, const Fragment *f, bool lines_are_whole) {
    unsigned elements = lines_are_whole ? f->along * LINE_RUNS * f->run : f->across * TILE_LINES;
    if (l->instruction->operand_count < 3) return ir_const(l->b, I32, elements * f->bits / 8);
    Inst *stride = read_operand(l, 2);
    unsigned bits = ptx_bits(f->type);
    return bits < 8 ? u_shr_k(l->b, stride, bits == 1 ? 3 : 1) : i_mul_k(l->b, stride, bits / 8);
}

static Pieces pieces_of(Lowering *l, const Fragment *f, Inst *base) {
    Builder *b = l->b;
    bool whole = ptx_has(l->instruction, PTX_MOD_ROW) == f->lines_are_rows;
    if (!whole && ptx_bits(f->type) < 8)
        lower_fail(l, "with .%s elements, A must be .row and B .col", ptx_types[f->type].name);
    Pieces pieces = {.transposed = !whole && f->bits == 16};
    pieces.bits = whole || pieces.transposed ? f->register_bits : f->bits;
    pieces.count = f->register_count * f->register_bits / pieces.bits;
    unsigned per_piece = pieces.bits / f->bits, run = f->run / per_piece;

    // The bytes from one piece to the next, across the lines and along them.
    Inst *pitch = pitch_of(l, f, whole), *next = ir_const(b, I32, pieces.bits / 8);
    Inst *across = whole ? pitch : next, *along = whole ? next : pitch;
    Inst *tile_across = i_mul_k(b, across, TILE_LINES),
         *tile_along = i_mul_k(b, along, (uint64_t)run * LINE_RUNS);
    if (pieces.transposed) {
        tile_across = i_mul_k(b, next, LINE_RUNS);
        tile_along = i_mul_k(b, pitch, TILE_LINES);
        across = pitch;
        along = next;
    }
    Inst *own_run = i_mul(b, i_mul_k(b, lane_run(b), run), along);
    base = displaced(b, base, i_add(b, i_mul(b, lane_line(b), across), own_run));
    for (unsigned i = 0; i < f->across; i++) {
        for (unsigned j = 0; j < f->along; j++) {
            Inst *tile = i_add(b, i_mul_k(b, tile_across, i), i_mul_k(b, tile_along, j));
            for (unsigned k = 0; k < run; k++)
                pieces.addresses[fragment_index(f, i, j) / per_piece + k] =
                    displaced(b, base, i_add(b, tile, i_mul_k(b, along, k)));
        }
    }
    return pieces;
}

void lower_matrix_access(Lowering *l, const PtxInstruction *in) {
    Builder *b = l->b;
    bool loads = in->opcode == PTX_OP_WMMA_LOAD;
    Fragment fragment = fragment_of(l, matrix_of(in), in->types[0], &in->operands[!loads]);
    Address base = lower_address(l, &in->operands[loads], in->space);
    Pieces pieces = pieces_of(l, &fragment, base.value);
    Inst *values[COUNT_OF(pieces.addresses)] = {0};
    for (unsigned i = 0; i < pieces.count; i++) {
        // A piece of a sum, which is all that can be stored, is always a whole register.
        values[i] = loads
                        ? ir_load(b, integer_type(pieces.bits), base.space, pieces.addresses[i], 0)
                        : lower_read_bits(l, lower_element(fragment.registers, i));
        if (pieces.transposed) values[i] = transposed(b, values[i]);
        if (!loads) ir_store(b, base.space, pieces.addresses[i], 0, 1, &values[i]);
    }
    if (loads) fragment_write(l, &fragment, values);
}

void lower_tile_access(Lowering *l, const PtxInstruction *in) {
    Builder *b = l->b;
    if (in->opcode == PTX_OP_MOVMATRIX) {
        lower_write(l, in->operands, transposed(b, read_operand(l, 1)));
        return;
    }
    bool loads = in->opcode == PTX_OP_LDMATRIX, transposes = ptx_has(in, PTX_MOD_TRANS);
    const PtxOperand *registers = &in->operands[!loads];
    unsigned count = 1U << (ptx_choice(in, PTX_MOD_X1, PTX_MOD_X4) - PTX_MOD_X1);
    check_registers(l, registers, count, 32);

    // Lane 8 * i + r has the address of row r of tile i, which is always in shared memory.
    Address row = lower_address(l, &in->operands[loads], in->space);
    if (row.space != SPACE_SHARED)
        row.value =
            u_resize(b, I32, i_sub(b, u_resize(b, I64, row.value), ir_window(b, SPACE_SHARED)));
    for (unsigned i = 0; i < count; i++) {
        Inst *start = from_lane(b, row.value, i_or_k(b, lane_line(b), (uint64_t)i * TILE_LINES));
        Inst *address = i_add(b, start, i_shl_k(b, lane_run(b), 2));
        const PtxOperand *holder = lower_element(registers, i);
        Inst *pair = loads ? ir_load(b, I32, SPACE_SHARED, address, 0) : lower_read_bits(l, holder);
        if (transposes) pair = transposed(b, pair);
        if (loads)
            lower_write(l, holder, pair);
        else
            ir_store(b, SPACE_SHARED, address, 0, 1, &pair);
    }
}
