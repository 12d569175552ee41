// Vectors and lane masks.
//
// A mask is an i32, so that tests and logic on it run beside the vector units. It meets vectors
// only in pieces of the CPU's own width: LLVM packs a longer vector of i1 into bytes and back.
#include "jit/llvm/code.h"

enum { LONGEST_VECTOR = WARP_SIZE * MOST_ELEMENTS };

static Value shuffle(const Code *c, Value x, Value y, unsigned lanes, const unsigned *sources) {
    Value indices[LONGEST_VECTOR];
    for (unsigned i = 0; i < lanes; i++) indices[i] = word(c, sources[i]);
    return LLVMBuildShuffleVector(c->builder, x, y, LLVMConstVector(indices, lanes), "");
}

static void count_from(unsigned first, unsigned count, unsigned *numbers) {
    for (unsigned i = 0; i < count; i++) numbers[i] = first + i;
}

Value permute(const Code *c, Value vector, unsigned lanes, const unsigned *sources) {
    bool is_identity = lanes == lanes_of(vector);
    for (unsigned i = 0; i < lanes; i++) is_identity &= sources[i] == i;
    return is_identity ? vector
                       : shuffle(c, vector, LLVMGetPoison(LLVMTypeOf(vector)), lanes, sources);
}

Value splat(const Code *c, Value scalar, unsigned lanes) {
    static const unsigned zeros[WARP_SIZE];
    Value empty = LLVMGetPoison(LLVMVectorType(LLVMTypeOf(scalar), lanes));
    return permute(c, LLVMBuildInsertElement(c->builder, empty, scalar, word(c, 0), ""), lanes,
                   zeros);
}

Value lane_of(const Code *c, Value vector, unsigned lane) {
    return LLVMBuildExtractElement(c->builder, vector, word(c, lane), "");
}

Value slice(const Code *c, Value vector, unsigned first, unsigned lanes) {
    unsigned sources[LONGEST_VECTOR] = {0};
    count_from(first, lanes, sources);
    return permute(c, vector, lanes, sources);
}

Value concatenate(const Code *c, unsigned count, const Value *vectors) {
    if (count == 1) return vectors[0];
    Value low = concatenate(c, count / 2, vectors);
    Value high = concatenate(c, count / 2, vectors + count / 2);
    unsigned sources[LONGEST_VECTOR];
    const unsigned lanes = 2 * lanes_of(low);
    count_from(0, lanes, sources);
    return shuffle(c, low, high, lanes, sources);
}

// Transposes both 4x4 halves. Spelt out, it never crosses a half, which is slow; LLVM's own way
// does.
static void transpose_halves(const Code *c, const Value *in, Value *out) {
    static const unsigned zip[2][8] = {{0, 8, 1, 9, 4, 12, 5, 13}, {2, 10, 3, 11, 6, 14, 7, 15}};
    static const unsigned pairs[2][8] = {{0, 1, 8, 9, 4, 5, 12, 13}, {2, 3, 10, 11, 6, 7, 14, 15}};
    for (unsigned i = 0; i < 2; i++) {
        Value upper = shuffle(c, in[0], in[1], 8, zip[i]),
              lower = shuffle(c, in[2], in[3], 8, zip[i]);
        for (unsigned k = 0; k < 2; k++) out[2 * i + k] = shuffle(c, upper, lower, 8, pairs[k]);
    }
}

void items_to_elements(const Code *c, const Value *items, Value *elements) {
    Value rows[4];
    for (unsigned i = 0; i < 4; i++) rows[i] = concatenate(c, 2, (Value[]){items[i], items[i + 4]});
    transpose_halves(c, rows, elements);
}

void elements_to_items(const Code *c, const Value *elements, Value *items) {
    Value rows[4];
    transpose_halves(c, elements, rows);
    for (unsigned i = 0; i < 8; i++) items[i] = slice(c, rows[i % 4], i / 4 * 4, 4);
}

Value mask_lanes(const Code *c, Value mask, unsigned first, unsigned lanes) {
    if (c->target->has_avx512)
        return slice(c, LLVMBuildBitCast(c->builder, mask, code_type(c, I1, WARP_SIZE), ""), first,
                     lanes);
    // Blends and masked moves read only the sign bit, so with per-lane shifts one step is enough.
    const bool shifts = c->target->has_avx2;
    uint64_t operands[WARP_SIZE];
    for (unsigned i = 0; i < lanes; i++)
        operands[i] = shifts ? 31 - first - i : UINT64_C(1) << (first + i);
    Value operand = constant_vector(c, I32, lanes, operands), all = splat(c, mask, lanes);
    if (shifts) return compare_imm(c, LLVMIntSLT, binary(c, LLVMShl, all, operand), 0);
    return compare_ints(c, LLVMIntEQ, binary(c, LLVMAnd, all, operand), operand);
}

Value blend(const Code *c, Value mask, Value if_set, Value if_clear) {
    const unsigned width = c->target->piece_lanes;
    Value pieces[WARP_SIZE];
    for (unsigned at = 0; at < WARP_SIZE; at += width)
        pieces[at / width] = choose(c, mask_lanes(c, mask, at, width), slice(c, if_set, at, width),
                                    slice(c, if_clear, at, width));
    return concatenate(c, WARP_SIZE / width, pieces);
}

Value pieces_to_mask(const Code *c, const Value *pieces) {
    const unsigned width = c->target->piece_lanes;
    Value mask = word(c, 0);
    for (unsigned at = 0; at < WARP_SIZE; at += width) {
        Value bits = LLVMBuildBitCast(c->builder, pieces[at / width],
                                      code_type(c, integer_type(width), 0), "");
        mask = binary(c, LLVMOr, binary_imm(c, LLVMShl, resize(c, bits, I32, false), at), mask);
    }
    return mask;
}

Value compare_to_mask(const Code *c, LLVMIntPredicate predicate, Value x, Value y) {
    const unsigned width = c->target->piece_lanes;
    Value pieces[WARP_SIZE];
    for (unsigned at = 0; at < WARP_SIZE; at += width)
        pieces[at / width] =
            compare_ints(c, predicate, slice(c, x, at, width), slice(c, y, at, width));
    return pieces_to_mask(c, pieces);
}

// LLVM 22 moved the alignment of these from an operand to an attribute.
Value masked_move(const Code *c, LLVMTypeRef type, Value pointer, Value lanes, Value stored) {
    const char *name = stored              ? "llvm.masked.store"
                       : lanes_of(pointer) ? "llvm.masked.gather"
                                           : "llvm.masked.load";
    Value function = declare_intrinsic(c, name, 2, (LLVMTypeRef[]){type, LLVMTypeOf(pointer)}),
          args[4];
    unsigned count = 0;
    if (stored) args[count++] = stored;
    args[count++] = pointer;
    if (LLVMCountParams(function) == 4) args[count++] = word(c, 1);
    args[count++] = lanes;
    if (!stored) args[count++] = LLVMConstNull(type);
    return call(c, function, count, args);
}
