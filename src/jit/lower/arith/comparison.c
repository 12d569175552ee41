// Comparison and selection.
#include <math.h>

#include "jit/lower/arith/arith.h"

typedef struct Test {
    Op floats, signed_integers, unsigned_integers;
    bool swapped, negated;
} Test;

// An unordered test is the negation of the opposite ordered one.
static const Test tests[] = {
    [PTX_MOD_EQ] = {OP_FEQ, OP_EQ, OP_EQ},
    [PTX_MOD_NE] = {OP_FNE, OP_NE, OP_NE},
    [PTX_MOD_LT] = {OP_FLT, OP_SLT, OP_ULT},
    [PTX_MOD_LE] = {OP_FLE, OP_SLE, OP_ULE},
    [PTX_MOD_GT] = {OP_FLT, OP_SLT, OP_ULT, .swapped = true},
    [PTX_MOD_GE] = {OP_FLE, OP_SLE, OP_ULE, .swapped = true},
    [PTX_MOD_LO] = {.unsigned_integers = OP_ULT},
    [PTX_MOD_LS] = {.unsigned_integers = OP_ULE},
    [PTX_MOD_HI] = {.unsigned_integers = OP_ULT, .swapped = true},
    [PTX_MOD_HS] = {.unsigned_integers = OP_ULE, .swapped = true},
    [PTX_MOD_EQU] = {OP_FNE, .negated = true},
    [PTX_MOD_NEU] = {OP_FEQ, .negated = true},
    [PTX_MOD_LTU] = {OP_FLE, .swapped = true, .negated = true},
    [PTX_MOD_LEU] = {OP_FLT, .swapped = true, .negated = true},
    [PTX_MOD_GTU] = {OP_FLE, .negated = true},
    [PTX_MOD_GEU] = {OP_FLT, .negated = true},
    [PTX_MOD_NUM] = {OP_FUNORDERED, .negated = true},
    [PTX_MOD_NAN] = {OP_FUNORDERED},
};

Inst *compare(Builder *b, PtxModifier test, Inst *x, Inst *y, bool is_signed) {
    const Test *row = &tests[test];
    Op op = is_signed ? row->signed_integers : row->unsigned_integers;
    if (type_is_float(x->type)) op = row->floats;
    Inst *result = row->swapped ? ir_binary(b, op, y, x) : ir_binary(b, op, x, y);
    return row->negated ? ir_not(b, result) : result;
}

Inst *combine_with_predicate(Lowering *l, Inst *condition) {
    PtxModifier how = ptx_choice(l->instruction, PTX_MOD_AND, PTX_MOD_XOR);
    if (!how) return condition;
    static const Op ops[] = {OP_AND, OP_OR, OP_XOR};
    Inst *other = read_operand(l, l->instruction->operand_count - 1);
    return ir_binary(l->b, ops[how - PTX_MOD_AND], condition, other);
}

static Inst *read_number(Lowering *l, unsigned index, unsigned part) {
    return format_of(l->instruction->operands[index].type) ? read_float(l, index, part)
                                                           : read_operand(l, index);
}

static Inst *compare_operands(Lowering *l, const PtxInstruction *in, unsigned part) {
    Inst *x = read_number(l, 1, part), *y = read_number(l, 2, part);
    return compare(l->b, ptx_choice(in, PTX_MOD_EQ, PTX_MOD_NAN), x, y,
                   is_signed_type(in->operands[1].type));
}

static void set_predicates(Lowering *l, const PtxInstruction *in) {
    Inst *first = compare_operands(l, in, 0), *second = NULL;
    if (in->second) {
        bool is_pair = format_parts(in->types[0]) == 2;
        second = is_pair ? compare_operands(l, in, 1) : ir_not(l->b, first);
        second = combine_with_predicate(l, second);
    }
    lower_write(l, in->operands, combine_with_predicate(l, first));
    if (second) lower_write(l, in->second, second);
}

static Inst *set_value(Lowering *l, const PtxInstruction *in) {
    Builder *b = l->b;
    const Format *format = format_of(in->types[0]);
    unsigned parts = format_parts(in->types[1]), width = ptx_bits(in->types[0]) / parts;
    uint64_t truth = format ? low_bits(format->exponent - 1) << format->fraction : low_bits(width);
    Type type = integer_type(parts * width);
    Inst *none = ir_const(b, type, 0), *whole = none;
    for (unsigned part = 0; part < parts; part++) {
        Inst *holds = combine_with_predicate(l, compare_operands(l, in, part));
        whole = i_or(b, whole, ir_select(b, holds, ir_const(b, type, truth << part * width), none));
    }
    return whole;
}

static Inst *classify(Builder *b, const PtxInstruction *in, Inst *x) {
    Inst *size = f_abs(b, x), *finite = f_lt_k(b, size, INFINITY);
    uint64_t largest_subnormal = low_bits(format_of(in->types[0])->fraction);
    Inst *subnormal = u_lt_k(b, i_sub_k(b, bits_of(b, size), 1), largest_subnormal);
    switch (ptx_choice(in, PTX_MOD_FINITE, PTX_MOD_SUBNORMAL)) {
    case PTX_MOD_FINITE: return finite;
    case PTX_MOD_INFINITE: return f_eq_k(b, size, INFINITY);
    case PTX_MOD_NUMBER: return f_eq(b, x, x);
    case PTX_MOD_NOTANUMBER: return is_nan(b, x);
    case PTX_MOD_NORMAL: return i_and(b, finite, ir_not(b, subnormal));
    default: return subnormal;
    }
}

static Inst *selection(Lowering *l, const PtxInstruction *in) {
    Inst *first = read_number(l, 3, 0);
    if (in->opcode == PTX_OP_SLCT)
        first = compare(l->b, PTX_MOD_GE, first, ir_const(l->b, first->type, 0), true);
    return ir_select(l->b, first, read_operand(l, 1), read_operand(l, 2));
}

void lower_comparison(Lowering *l, const PtxInstruction *in) {
    switch (in->opcode) {
    case PTX_OP_SETP: set_predicates(l, in); break;
    case PTX_OP_SET: lower_write(l, in->operands, set_value(l, in)); break;
    case PTX_OP_TESTP: lower_write(l, in->operands, classify(l->b, in, read_operand(l, 1))); break;
    default: lower_write(l, in->operands, selection(l, in)); break;
    }
}
