// Algebraic identities. Most undo what lowering does to fit PTX's untyped registers and parameters.
#include "jit/ir/simplify.h"

// Whether `inst` is `op` with a constant second operand.
static bool has_const(const Inst *inst, Op op) {
    return inst->op == op && ir_is_const(ir_arg(inst, 1));
}

static uint64_t const_of(const Inst *inst) { return ir_arg(inst, 1)->imm; }

static bool is_extension(const Inst *inst) { return inst->op == OP_ZEXT || inst->op == OP_SEXT; }

// The operand of a zero extension from at most `bits` bits, or null.
static Inst *widened_from(const Inst *inst, uint64_t bits) {
    return inst->op == OP_ZEXT && type_bits(ir_arg(inst, 0)->type) <= bits ? ir_arg(inst, 0) : NULL;
}

// Matches low | high << shift, where `low` has no bit at or above `shift`.
static bool match_pack(const Inst *inst, Inst **low, Inst **high, uint64_t *shift) {
    for (unsigned i = 0; inst->op == OP_OR && i < 2; i++) {
        const Inst *shifted = ir_arg(inst, i);
        if (!has_const(shifted, OP_SHL)) continue;
        *shift = const_of(shifted);
        *low = widened_from(ir_arg(inst, 1 - i), *shift);
        *high = ir_arg(shifted, 0);
        if (*low && *shift < type_bits(inst->type)) return true;
    }
    return false;
}

// The value whose two halves `inst` puts together again, or null.
static Inst *repacked(const Inst *inst) {
    Inst *low, *high;
    uint64_t shift;
    if (!match_pack(inst, &low, &high, &shift) || low->op != OP_TRUNC) return NULL;
    if (type_bits(low->type) != shift || 2 * shift != type_bits(inst->type)) return NULL;
    if (high->op == OP_ZEXT && ir_arg(high, 0)->op == OP_TRUNC &&
        ir_arg(high, 0)->type == low->type)
        high = ir_arg(ir_arg(high, 0), 0);
    Inst *whole = ir_arg(low, 0);
    bool is_rest = has_const(high, OP_LSHR) && const_of(high) == shift && ir_arg(high, 0) == whole;
    return is_rest && whole->type == inst->type ? whole : NULL;
}

static Inst *inverted_comparison(Builder *b, const Inst *test) {
    static const Op inverse[OP_COUNT] = {[OP_EQ] = OP_NE,   [OP_NE] = OP_EQ,   [OP_ULT] = OP_ULE,
                                         [OP_ULE] = OP_ULT, [OP_SLT] = OP_SLE, [OP_SLE] = OP_SLT};
    if (!inverse[test->op]) return NULL;
    return ir_binary(b, inverse[test->op], ir_arg(test, 1), ir_arg(test, 0));
}

// Turns a test of a stored truth value back into that value.
static Inst *simplify_equality(Builder *b, Op op, Inst *x, uint64_t k) {
    if (!x->args.count) return NULL;
    Inst *condition = ir_arg(x, 0);
    uint64_t if_true, if_false = 0;
    if (is_extension(x) && condition->type == I1) {
        if_true = x->op == OP_ZEXT ? 1 : type_mask(x->type);
    } else if (has_const(x, OP_SELECT) && ir_is_const(ir_arg(x, 2))) {
        if_true = const_of(x);
        if_false = ir_arg(x, 2)->imm;
    } else {
        return NULL;
    }
    return ir_select(b, condition, ir_const(b, I1, (if_true == k) == (op == OP_EQ)),
                     ir_const(b, I1, (if_false == k) == (op == OP_EQ)));
}

static Inst *simplify_shift(Builder *b, Op op, Inst *x, uint64_t k) {
    const unsigned width = type_bits(x->type);
    if (k == 0) return x;
    if (k >= width)
        return op == OP_ASHR ? ir_binary_imm(b, op, x, width - 1) : ir_const(b, x->type, 0);
    if (has_const(x, op) && const_of(x) < width)
        return ir_binary_imm(b, op, ir_arg(x, 0), k + const_of(x));
    if (op != OP_LSHR) return NULL;
    if (widened_from(x, k)) return ir_const(b, x->type, 0);
    Inst *low, *high;
    uint64_t shift;
    if (match_pack(x, &low, &high, &shift) && k >= shift && widened_from(high, width - shift))
        return ir_binary_imm(b, OP_LSHR, high, k - shift);
    return NULL;
}

static Inst *simplify_with_const(Builder *b, Op op, Inst *x, Inst *y) {
    const uint64_t k = y->imm, all = type_mask(x->type);
    const bool is_power_of_two = __builtin_popcountll(k) == 1;
    const unsigned log2 = k ? (unsigned)__builtin_ctzll(k) : 0;
    const bool associates = op == OP_ADD || op == OP_AND || op == OP_OR || op == OP_XOR;
    if (associates && has_const(x, op))
        return ir_binary(b, op, ir_arg(x, 0), ir_binary(b, op, ir_arg(x, 1), y));
    switch (op) {
    case OP_ADD: return k ? NULL : x;
    case OP_SUB: return ir_binary_imm(b, OP_ADD, x, -k);
    case OP_MUL: return !k ? y : is_power_of_two ? ir_binary_imm(b, OP_SHL, x, log2) : NULL;
    case OP_UDIV: return is_power_of_two ? ir_binary_imm(b, OP_LSHR, x, log2) : NULL;
    case OP_UREM: return is_power_of_two ? ir_binary_imm(b, OP_AND, x, k - 1) : NULL;
    case OP_AND:
        if (x->op == OP_ZEXT && !(type_mask(ir_arg(x, 0)->type) & ~k)) return x;
        return !k ? y : k == all ? x : NULL;
    case OP_OR: return !k ? x : k == all ? y : NULL;
    case OP_XOR: return !k ? x : x->type == I1 ? inverted_comparison(b, x) : NULL;
    case OP_SHL:
    case OP_LSHR:
    case OP_ASHR: return simplify_shift(b, op, x, k);
    case OP_EQ:
    case OP_NE: return simplify_equality(b, op, x, k);
    default: return NULL;
    }
}

static Inst *simplify_binary(Builder *b, Inst *inst) {
    if (op_is(inst->op, TRAIT_COMMUTES) && ir_is_const(ir_arg(inst, 0))) {
        Inst *constant = ir_arg(inst, 0);
        inst->args.at[0] = ir_arg(inst, 1);
        inst->args.at[1] = constant;
    }
    const Op op = inst->op;
    Inst *x = ir_arg(inst, 0), *y = ir_arg(inst, 1);
    if (x->type != y->type) return NULL; // for ir_validate to report
    if (x->type == I1 && (op == OP_EQ || op == OP_NE)) {
        Inst *differ = ir_binary(b, OP_XOR, x, y);
        return op == OP_NE ? differ : ir_not(b, differ);
    }
    if (ir_is_const(y)) return simplify_with_const(b, op, x, y);
    if (x == y && (op == OP_AND || op == OP_OR)) return x;
    if (x == y && (op == OP_SUB || op == OP_XOR)) return ir_const(b, x->type, 0);
    for (unsigned i = 0; op == OP_SUB && x->op == OP_ADD && i < 2; i++)
        if (ir_arg(x, i) == y) return ir_arg(x, 1 - i);
    return repacked(inst);
}

static bool is_float_bits(const Inst *inst) {
    return inst->op == OP_BITCAST && type_is_float(ir_arg(inst, 0)->type);
}

static Inst *simplify_select(Builder *b, Inst *condition, Inst *x, Inst *y) {
    if (ir_is_const(condition)) return condition->imm ? x : y;
    if (x == y || y->op == OP_UNDEF) return x;
    if (x->op == OP_UNDEF) return y;
    if (has_const(condition, OP_XOR)) return ir_select(b, ir_arg(condition, 0), y, x);
    if (x->type == I1)
        return ir_binary(b, OP_OR, ir_binary(b, OP_AND, condition, x),
                         ir_binary(b, OP_AND, ir_not(b, condition), y));
    if (is_float_bits(x) || is_float_bits(y)) {
        const Type real = x->type == I32 ? F32 : F64;
        Inst *if_true = ir_cast(b, OP_BITCAST, real, x);
        Inst *chosen = ir_select(b, condition, if_true, ir_cast(b, OP_BITCAST, real, y));
        return ir_cast(b, OP_BITCAST, x->type, chosen);
    }
    return NULL;
}

static Inst *simplify_truncation(Builder *b, Type type, Inst *x) {
    if (is_extension(x) || x->op == OP_TRUNC)
        return ir_resize(b, type, ir_arg(x, 0), x->op == OP_SEXT);
    Inst *low, *high;
    uint64_t shift;
    if (match_pack(x, &low, &high, &shift) && shift >= type_bits(type))
        return ir_resize(b, type, low, false);
    return NULL;
}

static Inst *simplify_unary(Builder *b, const Inst *inst) {
    Inst *x = ir_arg(inst, 0);
    switch (inst->op) {
    case OP_BITCAST:
        if (x->op == OP_UNDEF || x->op == OP_PARAM)
            return ir_leaf(b->function->program, x->op, inst->type, x->imm);
        return x->op == OP_BITCAST ? ir_cast(b, OP_BITCAST, inst->type, ir_arg(x, 0)) : NULL;
    case OP_ZEXT:
    case OP_SEXT:
        if (x->op != OP_ZEXT && x->op != inst->op) return NULL;
        return ir_cast(b, x->op, inst->type, ir_arg(x, 0));
    case OP_TRUNC: return simplify_truncation(b, inst->type, x);
    case OP_FNEG: return x->op == OP_FNEG ? ir_arg(x, 0) : NULL;
    default: return NULL;
    }
}

Inst *ir_simplify(Builder *b, Inst *inst) {
    uint64_t operands[3], result;
    unsigned known = 0;
    for (;
         known < inst->args.count && known < COUNT_OF(operands) && ir_is_const(ir_arg(inst, known));
         known++)
        operands[known] = ir_arg(inst, known)->imm;
    if (known == inst->args.count && ir_fold(inst, operands, &result))
        return ir_const(b, inst->type, result);
    if (inst->op == OP_SELECT)
        return simplify_select(b, ir_arg(inst, 0), ir_arg(inst, 1), ir_arg(inst, 2));
    if (inst->args.count == 2) return simplify_binary(b, inst);
    return inst->args.count == 1 ? simplify_unary(b, inst) : NULL;
}
