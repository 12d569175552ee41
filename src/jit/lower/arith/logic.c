// Logic, shifts, bit fields and byte permutes.
#include "jit/lower/arith/arith.h"

// A 32-bit count, for shifting a value of any width.
static Inst *count_for(Builder *b, const Inst *x, Inst *count) {
    if (x->type == I16) count = u_min_k(b, count, 16);
    return u_resize(b, x->type, count);
}

static Inst *ones_below(Builder *b, Inst *count) {
    return ir_not(b, i_shl(b, i_like(b, count, UINT64_MAX), count));
}

// The count of an instruction with .clamp or .wrap, in 0..32.
static Inst *read_count(Lowering *l, unsigned index) {
    Inst *count = read_operand(l, index);
    return ptx_has(l->instruction, PTX_MOD_WRAP) ? i_and_k(l->b, count, 31)
                                                 : u_min_k(l->b, count, 32);
}

// The position or the length of a field of x. Only the 32-bit forms ignore all but its lowest byte.
static Inst *read_field_bound(Lowering *l, const Inst *x, unsigned index) {
    Inst *bound = read_operand(l, index);
    return x->type == I32 ? i_and_k(l->b, bound, 0xff) : u_resize(l->b, I64, bound);
}

// Bit i of `table` is the result where the `count` operands spell i, the first being the highest.
static Inst *truth_table(Builder *b, unsigned table, Inst *const *x, unsigned count) {
    if (count == 0) return ir_const(b, I32, table ? UINT32_MAX : 0);
    unsigned rows = 1U << (count - 1), all = (1U << rows) - 1;
    unsigned clear = table & all, set = table >> rows;
    if (clear == set) return truth_table(b, clear, x + 1, count - 1);
    if (clear == 0) return i_and(b, *x, truth_table(b, set, x + 1, count - 1));
    if (clear == all) return i_or(b, ir_not(b, *x), truth_table(b, set, x + 1, count - 1));
    Inst *if_clear = truth_table(b, clear, x + 1, count - 1);
    if (set == 0) return i_and(b, ir_not(b, *x), if_clear);
    if (set == all) return i_or(b, *x, if_clear);
    return i_xor(b, if_clear, i_and(b, *x, truth_table(b, clear ^ set, x + 1, count - 1)));
}

static Inst *three_input_logic(Lowering *l, const PtxInstruction *in, Inst *first) {
    Inst *x[] = {first, read_operand(l, 2), read_operand(l, 3)};
    Inst *result = truth_table(l->b, in->operands[4].bits & 0xff, x, COUNT_OF(x));
    if (in->second) lower_write(l, in->second, combine_with_predicate(l, i_ne_k(l->b, result, 0)));
    return result;
}

static Inst *funnel_shift(Builder *b, Inst *low, Inst *high, Inst *count, bool left) {
    Inst *rest = k_sub(b, 32, count);
    return i_or(b, i_shl(b, high, left ? count : rest), u_shr(b, low, left ? rest : count));
}

static Inst *highest_bit(Builder *b, const PtxInstruction *in, Inst *x) {
    unsigned top = type_bits(x->type) - 1;
    if (is_signed_type(in->types[0])) x = i_xor(b, x, s_shr_k(b, x, top));
    Inst *zeros = u_resize(b, I32, ir_unary(b, OP_CLZ, x));
    if (!ptx_has(in, PTX_MOD_SHIFTAMT)) return k_sub(b, top, zeros);
    return ir_select(b, i_eq_k(b, zeros, top + 1), i_like(b, zeros, UINT64_MAX), zeros);
}

// A search downward is one upward in the reversed mask. The search itself is binary.
static Inst *nth_set_bit(Builder *b, Inst *mask, Inst *base, Inst *offset) {
    Inst *downward = has_sign(b, offset), *stays = i_eq_k(b, offset, 0);
    Inst *mirror = i_and_k(b, ir_resize(b, I32, downward, true), 31);
    Inst *position = i_xor(b, base, mirror);
    mask = u_shr(b, ir_select(b, downward, ir_unary(b, OP_BITREVERSE, mask), mask), position);
    mask = ir_select(b, stays, i_and_k(b, mask, 1), mask);
    Inst *skip = ir_select(b, stays, offset, i_sub_k(b, i_abs(b, offset), 1));
    Inst *found = u_lt(b, skip, ir_unary(b, OP_POPCOUNT, mask));
    for (unsigned width = 16; width; width /= 2) {
        Inst *count = ir_unary(b, OP_POPCOUNT, i_and_k(b, mask, low_bits(width)));
        Inst *within = u_lt(b, skip, count);
        skip = ir_select(b, within, skip, i_sub(b, skip, count));
        mask = ir_select(b, within, mask, u_shr_k(b, mask, width));
        position = ir_select(b, within, position, i_add_k(b, position, width));
    }
    return ir_select(b, found, i_xor(b, position, mirror), i_like(b, mask, UINT64_MAX));
}

static Inst *extract_field(Builder *b, Inst *x, Inst *position, Inst *length, bool is_signed) {
    if (!is_signed) return i_and(b, u_shr(b, x, position), ones_below(b, length));
    unsigned width = type_bits(x->type);
    Inst *above = k_sub(b, width, u_min_k(b, i_add(b, position, length), width));
    Inst *field = s_shr(b, i_shl(b, x, above), i_add(b, above, position));
    return ir_select(b, i_eq_k(b, length, 0), length, field);
}

static Inst *insert_field(Builder *b, Inst *field, Inst *into, Inst *position, Inst *length) {
    Inst *mask = i_shl(b, ones_below(b, length), position);
    return i_or(b, i_and(b, into, ir_not(b, mask)), i_and(b, i_shl(b, field, position), mask));
}

// Bytes that come from one word and move by one distance share a shift.
static Inst *permute_by_constant(Builder *b, Inst *const *words, uint64_t selectors) {
    enum { DISTANCES = 7 };
    uint32_t masks[2][DISTANCES] = {{0}};
    Inst *result = ir_const(b, I32, 0);
    for (unsigned byte = 0; byte < 4; byte++, selectors >>= 4) {
        unsigned word = selectors >> 2 & 1, from = selectors & 3;
        uint32_t mask = 0xffU << 8 * byte;
        if (selectors & 8)
            result =
                i_or(b, result, i_and_k(b, bit_field(b, words[word], 8 * from + 7, 1, true), mask));
        else
            masks[word][3 + byte - from] |= mask;
    }
    for (unsigned word = 0; word < 2; word++) {
        for (uint64_t distance = 0; distance < DISTANCES; distance++) {
            if (!masks[word][distance]) continue;
            Inst *moved = distance < 3 ? u_shr_k(b, words[word], 8 * (3 - distance))
                                       : i_shl_k(b, words[word], 8 * (distance - 3));
            result = i_or(b, result, i_and_k(b, moved, masks[word][distance]));
        }
    }
    return result;
}

// A mode of prmt is four sets of selectors, of which the last two bits of the control pick one.
static Inst *selectors_of_mode(Builder *b, PtxModifier mode, Inst *control) {
    static const uint32_t sets[][2] = {
        {0x43213210, 0x65435432}, // f4e
        {0x67015670, 0x01237012}, // b4e
        {0x11110000, 0x33332222}, // rc8
        {0x32113210, 0x33333222}, // ecl
        {0x11100000, 0x32102210}, // ecr
        {0x32321010, 0x32321010}, // rc16
    };
    const uint32_t *set = sets[mode - PTX_MOD_F4E];
    Inst *pair = ir_select(b, i_eq_k(b, i_and_k(b, control, 2), 0), ir_const(b, I32, set[0]),
                           ir_const(b, I32, set[1]));
    return i_and_k(b, u_shr(b, pair, i_shl_k(b, i_and_k(b, control, 1), 4)), 0x7777);
}

static Inst *permute(Lowering *l, const PtxInstruction *in, Inst *first) {
    Builder *b = l->b;
    Inst *words[] = {first, read_operand(l, 2)}, *selectors = read_operand(l, 3), *result = NULL;
    PtxModifier mode = ptx_choice(in, PTX_MOD_F4E, PTX_MOD_RC16);
    if (mode) selectors = selectors_of_mode(b, mode, selectors);
    if (ir_is_const(selectors)) return permute_by_constant(b, words, selectors->imm);
    for (unsigned byte = 0; byte < 4; byte++) {
        Inst *selector = u_shr_k(b, selectors, UINT64_C(4) * byte);
        Inst *word = ir_select(b, i_eq_k(b, i_and_k(b, selector, 4), 0), words[0], words[1]);
        Inst *value = u_shr(b, word, i_shl_k(b, i_and_k(b, selector, 3), 3));
        Inst *is_plain = i_eq_k(b, i_and_k(b, selector, 8), 0);
        if (!mode) value = ir_select(b, is_plain, value, bit_field(b, value, 7, 1, true));
        result = pack_into(b, I32, result, i_and_k(b, value, 0xff), 8 * byte);
    }
    return result;
}

// Null for the comparisons and selections.
static Inst *operation(Lowering *l, const PtxInstruction *in, Inst *x) {
    Builder *b = l->b;
    bool is_signed = is_signed_type(in->types[0]);
    switch (in->opcode) {
    case PTX_OP_AND: return i_and(b, x, read_operand(l, 2));
    case PTX_OP_OR: return i_or(b, x, read_operand(l, 2));
    case PTX_OP_XOR: return i_xor(b, x, read_operand(l, 2));
    case PTX_OP_NOT: return ir_not(b, x);
    case PTX_OP_CNOT: return u_resize(b, x->type, i_eq_k(b, x, 0));
    case PTX_OP_LOP3: return three_input_logic(l, in, x);
    case PTX_OP_SHL: return i_shl(b, x, count_for(b, x, read_operand(l, 2)));
    case PTX_OP_SHR: return i_shr(b, x, count_for(b, x, read_operand(l, 2)), is_signed);
    case PTX_OP_SHF:
        return funnel_shift(b, x, read_operand(l, 2), read_count(l, 3), ptx_has(in, PTX_MOD_L));
    case PTX_OP_POPC: return u_resize(b, I32, ir_unary(b, OP_POPCOUNT, x));
    case PTX_OP_CLZ: return u_resize(b, I32, ir_unary(b, OP_CLZ, x));
    case PTX_OP_BREV: return ir_unary(b, OP_BITREVERSE, x);
    case PTX_OP_BFIND: return highest_bit(b, in, x);
    case PTX_OP_FNS: return nth_set_bit(b, x, read_operand(l, 2), read_operand(l, 3));
    case PTX_OP_BFE:
        return extract_field(b, x, read_field_bound(l, x, 2), read_field_bound(l, x, 3), is_signed);
    case PTX_OP_BFI:
        return insert_field(b, x, read_operand(l, 2), read_field_bound(l, x, 3),
                            read_field_bound(l, x, 4));
    case PTX_OP_SZEXT: return extract_field(b, x, i_like(b, x, 0), read_count(l, 2), is_signed);
    case PTX_OP_BMSK: return i_shl(b, ones_below(b, read_count(l, 2)), read_count(l, 1));
    case PTX_OP_PRMT: return permute(l, in, x);
    default: return NULL;
    }
}

void lower_logic(Lowering *l, const PtxInstruction *in) {
    Inst *result = operation(l, in, read_operand(l, 1));
    if (result)
        lower_write(l, in->operands, result);
    else
        lower_comparison(l, in);
}
