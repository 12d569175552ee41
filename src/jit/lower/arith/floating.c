// Floating-point arithmetic in every format. Halves and bfloats are computed as floats, which have
// enough spare bits that rounding twice changes no sum or product.
#include <float.h>
#include <math.h>

#include "jit/lower/arith/approximate.h"
#include "jit/lower/arith/arith.h"

enum { MOST_OPERANDS = 3 };

Rounding rounding_of(const PtxInstruction *in) {
    switch (ptx_choice(in, PTX_MOD_RN, PTX_MOD_RPI)) {
    case PTX_MOD_RZ:
    case PTX_MOD_RZI: return ROUND_ZERO;
    case PTX_MOD_RM:
    case PTX_MOD_RMI: return ROUND_DOWN;
    case PTX_MOD_RP:
    case PTX_MOD_RPI: return ROUND_UP;
    default: return ROUND_NEAREST;
    }
}

Inst *read_float(Lowering *l, unsigned index, unsigned part) {
    const Format *format = format_of(l->instruction->operands[index].type);
    Inst *x = format_unpack(l->b, format, read_operand(l, index), part);
    return must_flush(l, format) ? format_flush(l->b, format, x) : x;
}

Inst *limit_result(Lowering *l, Inst *x) {
    Builder *b = l->b;
    Inst *zero = f_like(b, x, 0);
    if (ptx_has(l->instruction, PTX_MOD_SAT))
        return f_lesser(b, f_greater(b, x, zero), f_like(b, x, 1));
    if (ptx_has(l->instruction, PTX_MOD_RELU)) return ir_select(b, f_le(b, x, zero), zero, x);
    return x;
}

// A NaN loses to a number, and -0 is less than +0.
static Inst *extreme_number(Builder *b, Inst *x, Inst *y, bool greatest) {
    Inst *(*pick)(Builder *, Inst *, Inst *) = greatest ? f_greater : f_lesser;
    if (ir_is_const(x) && !ir_is_const(y)) return extreme_number(b, y, x, greatest);
    if (ir_is_const(y)) {
        uint64_t magnitude = y->imm & ~sign_bit(y->type);
        bool is_number = magnitude <= f_like(b, y, INFINITY)->imm;
        bool wins_ties = magnitude || greatest == !y->imm;
        if (is_number && wins_ties) return pick(b, x, y);
    }
    Inst *picked = ir_select(b, is_nan(b, y), x, pick(b, x, y));
    Inst *tied = ir_binary(b, greatest ? OP_AND : OP_OR, bits_of(b, x), bits_of(b, y));
    return ir_select(b, f_eq(b, x, y), float_of(b, tied), picked);
}

static Inst *extreme(Builder *b, const PtxInstruction *in, Inst *const *x) {
    bool absolute = ptx_has(in, PTX_MOD_ABS);
    Inst *result = absolute ? f_abs(b, x[0]) : x[0], *signs = bits_of(b, x[0]);
    for (unsigned i = 1; i < MOST_OPERANDS && x[i]; i++) {
        signs = i_xor(b, signs, bits_of(b, x[i]));
        Inst *next = absolute ? f_abs(b, x[i]) : x[i];
        Inst *number = extreme_number(b, result, next, in->opcode == PTX_OP_MAX);
        if (ptx_has(in, PTX_MOD_PROPAGATE_NAN)) {
            Inst *either_nan = ir_binary(b, OP_FUNORDERED, result, next);
            number = ir_select(b, either_nan, f_like(b, next, NAN), number);
        }
        result = number;
    }
    return ptx_has(in, PTX_MOD_XORSIGN) ? f_copysign(b, result, signs) : result;
}

// Without a rounding modifier, a product may fuse with a sum, as it does on a GPU.
static bool may_fuse(const PtxInstruction *in, const Format *format) {
    return format->storage >= 32 && !ptx_choice(in, PTX_MOD_RN, PTX_MOD_RP);
}

static Inst *sum(Builder *b, const PtxInstruction *in, const Format *format, Inst *x, Inst *y) {
    Op op = in->opcode == PTX_OP_ADD ? OP_FADD : OP_FSUB;
    Rounding mode = rounding_of(in);
    if (may_fuse(in, format)) return ir_contractible(b, op, x, y);
    if (mode == ROUND_NEAREST) return ir_binary(b, op, x, y);
    return rounded_add(b, x, op == OP_FADD ? y : f_neg(b, y), mode);
}

// x * y, plus the addend unless that is null.
static Inst *product(Builder *b, const PtxInstruction *in, const Format *format, Inst *x, Inst *y,
                     Inst *addend) {
    if (!addend && may_fuse(in, format)) return ir_contractible(b, OP_FMUL, x, y);
    if (!addend) return rounded_mul(b, x, y, rounding_of(in));
    // A float holds the product of two halves exactly.
    if (format == &format_f16) return rounded_add(b, f_mul(b, x, y), addend, ROUND_ODD);
    return rounded_fma(b, x, y, addend, format == &format_bf16 ? ROUND_ODD : rounding_of(in));
}

// A result is flushed if it would be subnormal after rounding to the format's full precision. That
// includes some results that IEEE rounding, with a subnormal's fewer bits, makes normal.
static Inst *flushed_product(Builder *b, const PtxInstruction *in, const Format *format,
                             Inst *const *x) {
    Inst *result = product(b, in, format, x[0], x[1], x[2]);
    if (format == &format_f16) return zero_if_below(b, result, result, 0x1.ffep-15);
    Inst *twice =
        product(b, in, format, f_add(b, x[0], x[0]), x[1], x[2] ? f_add(b, x[2], x[2]) : NULL);
    return zero_if_below(b, result, twice, 2.0 * FLT_MIN);
}

static Inst *quotient(Builder *b, const PtxInstruction *in, Inst *x, Inst *y, bool flush) {
    Inst *result = rounded_div(b, x, y, rounding_of(in));
    if (!flush) return result;
    // No quotient of floats is so near the smallest normal that full precision would round it
    // there.
    Inst *tiny = f_lt(b, f_mul_k(b, f_abs(b, x), 1.0 / FLT_MIN), f_abs(b, y));
    return ir_select(b, tiny, f_mul_k(b, result, 0), result);
}

static Inst *approximation(Lowering *l, const PtxInstruction *in, const Format *format,
                           unsigned part) {
    Builder *b = l->b;
    bool flush = flushes(l, format);
    Inst *x = format_unpack(b, format, read_operand(l, 1), part), *result;
    Inst *one = f_like(b, x, 1);
    if (format == &format_f64 && flush)
        return approximate_upper_word(b, x, in->opcode == PTX_OP_RSQRT);
    if (format == &format_f64) return f_div(b, one, ir_unary(b, OP_FSQRT, x));
    switch (in->opcode) {
    // A half is never subnormal as a float.
    case PTX_OP_EX2: return approximate_exp2(b, x, flush || format == &format_f16);
    case PTX_OP_LG2: return approximate_log2(b, x, flush);
    case PTX_OP_COS: return approximate_cos(b, x);
    case PTX_OP_TANH: return approximate_tanh(b, x);
    case PTX_OP_SQRT: return ir_unary(b, OP_FSQRT, read_float(l, 1, 0));
    case PTX_OP_RSQRT: return ir_unary(b, OP_FRSQRT, read_float(l, 1, 0));
    case PTX_OP_SIN: result = approximate_sin(b, x); break;
    case PTX_OP_RCP: result = f_div(b, one, read_float(l, 1, 0)); break;
    default: result = approximate_div(b, read_float(l, 1, 0), read_float(l, 2, 0)); break;
    }
    return flush ? format_flush(b, format, result) : result;
}

static Inst *operation(Lowering *l, const PtxInstruction *in, const Format *format, unsigned part) {
    Builder *b = l->b;
    bool flush = must_flush(l, format);
    Inst *x[MOST_OPERANDS] = {read_float(l, 1, part)};
    for (unsigned i = 2; i < in->operand_count; i++) x[i - 1] = read_float(l, i, part);
    switch (in->opcode) {
    case PTX_OP_ADD:
    case PTX_OP_SUB: {
        // A sum that is subnormal is also exact.
        Inst *result = sum(b, in, format, x[0], x[1]);
        return flush ? format_flush(b, format, result) : result;
    }
    case PTX_OP_MUL:
    case PTX_OP_MAD:
    case PTX_OP_FMA:
        return flush ? flushed_product(b, in, format, x) : product(b, in, format, x[0], x[1], x[2]);
    case PTX_OP_DIV: return quotient(b, in, x[0], x[1], flush);
    case PTX_OP_RCP: return quotient(b, in, f_like(b, x[0], 1), x[0], flush);
    case PTX_OP_SQRT: return rounded_sqrt(b, x[0], rounding_of(in));
    case PTX_OP_ABS: return f_abs(b, x[0]);
    case PTX_OP_NEG: return f_neg(b, x[0]);
    case PTX_OP_MIN:
    case PTX_OP_MAX: return extreme(b, in, x);
    default: return f_copysign(b, read_operand(l, 2), read_operand(l, 1));
    }
}

// The NaN that tensor copies fill out-of-bounds elements with makes fma.oob give zero.
static Inst *is_out_of_bounds(Lowering *l, unsigned index, unsigned part) {
    return i_eq_k(l->b, bit_field(l->b, read_operand(l, index), 16 * part, 15, false), 0x7ff7);
}

static void lower_floating(Lowering *l, const PtxInstruction *in) {
    Builder *b = l->b;
    const Format *format = format_of(in->types[0]);
    unsigned parts = format_parts(in->types[0]);
    Inst *whole = NULL;
    for (unsigned part = 0; part < parts; part++) {
        Inst *x = (ptx_has(in, PTX_MOD_APPROX) ? approximation : operation)(l, in, format, part);
        if (ptx_has(in, PTX_MOD_OOB)) {
            Inst *outside = i_or(b, is_out_of_bounds(l, 1, part), is_out_of_bounds(l, 2, part));
            x = ir_select(b, outside, f_like(b, x, 0), x);
        }
        x = format_round(b, format, limit_result(l, x), ROUND_NEAREST);
        whole = parts == 1 ? x
                           : pack_into(b, lower_type(in->types[0]), whole, bits_of(b, x),
                                       part * format->storage);
    }
    lower_write(l, in->operands, whole);
}

void lower_arithmetic(Lowering *l, const PtxInstruction *in) {
    (format_of(in->types[0]) ? lower_floating : lower_integer)(l, in);
}
