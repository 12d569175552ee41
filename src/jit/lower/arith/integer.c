// Integer arithmetic, with the carry chains of extended precision.
#include "jit/lower/arith/arith.h"

enum { MOST_OPERANDS = 3 };

Inst *saturating_sum(Builder *b, Op op, Inst *x, Inst *y) {
    Inst *result = ir_binary(b, op, x, y);
    Inst *could = op == OP_ADD ? i_xor(b, y, result) : i_xor(b, x, y);
    Inst *overflows = has_sign(b, i_and(b, could, i_xor(b, x, result)));
    return ir_select(b, overflows, i_xor_k(b, s_shr_k(b, x, 31), INT32_MAX), result);
}

// As in the hardware, a subtraction adds the complement, so its flag is set when nothing is
// borrowed.
static Inst *with_carry(Lowering *l, Op op, Inst *x, Inst *y, bool carry_in) {
    Builder *b = l->b;
    bool subtracts = op == OP_SUB;
    Inst *result = ir_binary(b, op, x, y);
    Inst *wrapped = subtracts ? u_lt(b, x, y) : u_lt(b, result, x);
    if (carry_in) {
        Inst *flag = ir_get(b, l->carry), *more = subtracts ? ir_not(b, flag) : flag;
        Inst *at_limit = i_eq_k(b, result, subtracts ? 0 : UINT64_MAX);
        wrapped = i_or(b, wrapped, i_and(b, more, at_limit));
        result = ir_binary(b, op, result, u_resize(b, x->type, more));
    }
    if (ptx_has(l->instruction, PTX_MOD_CC))
        ir_set(b, l->carry, subtracts ? ir_not(b, wrapped) : wrapped);
    return result;
}

static Inst *sum(Lowering *l, const PtxInstruction *in, Op op, Inst *x, Inst *y) {
    bool carry_in =
        in->opcode == PTX_OP_ADDC || in->opcode == PTX_OP_SUBC || in->opcode == PTX_OP_MADC;
    if (carry_in || ptx_has(in, PTX_MOD_CC)) return with_carry(l, op, x, y, carry_in);
    return ptx_has(in, PTX_MOD_SAT) ? saturating_sum(l->b, op, x, y) : ir_binary(l->b, op, x, y);
}

static Inst *wide_product(Builder *b, Inst *x, Inst *y, bool is_signed) {
    Type wide = integer_type(2 * type_bits(x->type));
    return i_mul(b, ir_resize(b, wide, x, is_signed), ir_resize(b, wide, y, is_signed));
}

static Inst *product(Builder *b, const PtxInstruction *in, Inst *x, Inst *y) {
    bool is_signed = is_signed_type(in->types[0]), high = ptx_has(in, PTX_MOD_HI);
    if (in->opcode == PTX_OP_MUL24 || in->opcode == PTX_OP_MAD24) {
        x = bit_field(b, x, 0, 24, is_signed);
        y = bit_field(b, y, 0, 24, is_signed);
        if (high) return u_resize(b, I32, u_shr_k(b, wide_product(b, x, y, is_signed), 16));
    }
    if (ptx_has(in, PTX_MOD_WIDE)) return wide_product(b, x, y, is_signed);
    return high ? ir_binary(b, is_signed ? OP_SMULHI : OP_UMULHI, x, y) : i_mul(b, x, y);
}

static Inst *dot_product(Builder *b, const PtxInstruction *in, Inst *const *x) {
    unsigned count = in->opcode == PTX_OP_DP4A ? 4 : 2, width = 32 / count;
    unsigned first_byte = ptx_has(in, PTX_MOD_HI) ? 2 : 0;
    Inst *total = x[2];
    for (unsigned i = 0; i < count; i++) {
        Inst *left = bit_field(b, x[0], i * width, width, is_signed_type(in->types[0]));
        Inst *right = bit_field(b, x[1], 8 * (first_byte + i), 8, is_signed_type(in->types[1]));
        total = i_add(b, total, i_mul(b, left, right));
    }
    return total;
}

static Inst *operation(Lowering *l, const PtxInstruction *in, Inst *const *x) {
    Builder *b = l->b;
    bool is_signed = is_signed_type(in->types[0]);
    Op least = is_signed ? OP_SMIN : OP_UMIN, greatest = is_signed ? OP_SMAX : OP_UMAX;
    switch (in->opcode) {
    case PTX_OP_ADD:
    case PTX_OP_ADDC: return sum(l, in, OP_ADD, x[0], x[1]);
    case PTX_OP_SUB:
    case PTX_OP_SUBC: return sum(l, in, OP_SUB, x[0], x[1]);
    case PTX_OP_MUL:
    case PTX_OP_MUL24: return product(b, in, x[0], x[1]);
    case PTX_OP_MAD:
    case PTX_OP_MADC:
    case PTX_OP_MAD24: return sum(l, in, OP_ADD, product(b, in, x[0], x[1]), x[2]);
    case PTX_OP_DIV: return ir_binary(b, is_signed ? OP_SDIV : OP_UDIV, x[0], x[1]);
    case PTX_OP_REM: return ir_binary(b, is_signed ? OP_SREM : OP_UREM, x[0], x[1]);
    case PTX_OP_ABS: return i_abs(b, x[0]);
    case PTX_OP_NEG: return i_neg(b, x[0]);
    case PTX_OP_MIN: return ir_binary(b, least, x[0], x[1]);
    case PTX_OP_MAX: return ir_binary(b, greatest, x[0], x[1]);
    case PTX_OP_SAD: {
        Inst *high = ir_binary(b, greatest, x[0], x[1]);
        return i_add(b, x[2], i_sub(b, high, ir_binary(b, least, x[0], x[1])));
    }
    default: return dot_product(b, in, x);
    }
}

void lower_integer(Lowering *l, const PtxInstruction *in) {
    Builder *b = l->b;
    unsigned parts = format_parts(in->types[0]);
    Inst *whole = NULL;
    for (unsigned part = 0; part < parts; part++) {
        Inst *x[MOST_OPERANDS];
        for (unsigned i = 0; i < MOST_OPERANDS; i++) {
            x[i] = read_operand(l, i + 1 < in->operand_count ? i + 1 : 1);
            if (parts > 1) x[i] = u_resize(b, I16, u_shr_k(b, x[i], UINT64_C(16) * part));
        }
        Inst *result = operation(l, in, x);
        if (ptx_has(in, PTX_MOD_RELU)) result = s_max_k(b, result, 0);
        whole = parts == 1 ? result : pack_into(b, I32, whole, result, 16 * part);
    }
    lower_write(l, in->operands, whole);
}
