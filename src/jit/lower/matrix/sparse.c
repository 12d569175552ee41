// The sparse A of mma.sp. Of every four units of a row it keeps two, and two bits of metadata give
// the place of each. A unit is 16 bits for the wider types, and a byte for the others.
#include "jit/lower/arith/arith.h"
#include "jit/lower/matrix/fragment.h"

// The metadata of one tile of kept units, for this lane's line, from bit 0 up. It is in one, two or
// all four lanes of the line, and the instruction's selector says which.
static Inst *tile_metadata(Lowering *l, const Fragment *f, unsigned across, unsigned along) {
    bool has_bytes = f->bits <= 8;
    unsigned lanes = has_bytes ? f->along : f->along / 2;
    uint64_t selector = l->instruction->operands[5].bits;
    if (selector >= LINE_RUNS / lanes)
        lower_fail(l, "the sparsity selector must be less than %u", LINE_RUNS / lanes);
    uint64_t run = selector * lanes + (has_bytes ? 2 * along + across : along);
    Inst *word = from_lane(l->b, read_operand(l, 4), lane_of_run(l->b, ir_const(l->b, I32, run)));
    return has_bytes ? word : u_shr_k(l->b, word, UINT64_C(16) * across);
}

// One of the two words that a word of kept units stands for. `second` is I1.
static Inst *expand(Builder *b, Inst *kept, Inst *places, Inst *second, unsigned unit) {
    if (unit == 8) {
        // Each pair of bytes fills a word by itself.
        kept = ir_select(b, second, u_shr_k(b, kept, 16), kept);
        places = ir_select(b, second, u_shr_k(b, places, 4), places);
    }
    Inst *word = ir_const(b, I32, 0);
    for (unsigned i = 0; i < 2; i++) {
        Inst *position = i_mul_k(b, bit_field(b, places, 2 * i, 2, false), unit);
        // A unit that belongs to the other word is shifted out.
        if (unit == 16) position = ir_select(b, second, i_xor_k(b, position, 32), position);
        word = i_or(b, word, i_shl(b, bit_field(b, kept, i * unit, unit, false), position));
    }
    return word;
}

void fragment_expand(Lowering *l, Fragment *fragment) {
    Builder *b = l->b;
    unsigned unit = fragment->bits <= 8 ? 8 : 16, metadata_per_word = 64 / unit;
    Inst *second = i_ne_k(b, i_and_k(b, lane_run(b), 1), 0);
    for (unsigned i = 0; i < fragment->across; i++) {
        for (unsigned j = 0; j < fragment->along; j++) {
            // Two tiles come from each that is kept: the first from its first two runs.
            Inst *run = i_or_k(b, u_shr_k(b, lane_run(b), 1), UINT64_C(2) * (j % 2));
            unsigned source = fragment_index(fragment, i, j / 2) / fragment->run;
            Inst *kept = lower_read_bits(l, lower_element(fragment->registers, source));
            kept = from_lane(b, kept, lane_of_run(b, run));
            Inst *places =
                u_shr(b, tile_metadata(l, fragment, i, j / 2), i_mul_k(b, run, metadata_per_word));
            fragment->expanded[fragment_index(fragment, i, j) / fragment->run] =
                expand(b, kept, places, second, unit);
        }
    }
}
