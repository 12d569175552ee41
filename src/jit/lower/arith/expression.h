// Short names for IR operations, so that an expansion reads like its formula.
#ifndef ANYWARP_JIT_LOWER_ARITH_EXPRESSION_H
#define ANYWARP_JIT_LOWER_ARITH_EXPRESSION_H

#include "jit/ir/build.h"

// `name` takes two values. `name_k` takes a value and a constant.
#define BINARY(name, op, Constant, make_constant)                                                  \
    static inline Inst *name(Builder *b, Inst *x, Inst *y) { return ir_binary(b, op, x, y); }      \
    static inline Inst *name##_k(Builder *b, Inst *x, Constant y) {                                \
        return ir_binary(b, op, x, make_constant(b, x->type, y));                                  \
    }
#define INTEGER_BINARY(name, op) BINARY(name, op, uint64_t, truncated_constant)
#define FLOAT_BINARY(name, op) BINARY(name, op, double, ir_float)

static inline Inst *truncated_constant(Builder *b, Type type, uint64_t bits) {
    return ir_const(b, type, bits & type_mask(type));
}

INTEGER_BINARY(i_add, OP_ADD)
INTEGER_BINARY(i_sub, OP_SUB)
INTEGER_BINARY(i_mul, OP_MUL)
INTEGER_BINARY(i_and, OP_AND)
INTEGER_BINARY(i_or, OP_OR)
INTEGER_BINARY(i_xor, OP_XOR)
INTEGER_BINARY(i_shl, OP_SHL)
INTEGER_BINARY(u_shr, OP_LSHR)
INTEGER_BINARY(s_shr, OP_ASHR)
INTEGER_BINARY(u_min, OP_UMIN)
INTEGER_BINARY(s_min, OP_SMIN)
INTEGER_BINARY(s_max, OP_SMAX)
INTEGER_BINARY(i_eq, OP_EQ)
INTEGER_BINARY(i_ne, OP_NE)
INTEGER_BINARY(u_lt, OP_ULT)
INTEGER_BINARY(s_lt, OP_SLT)
FLOAT_BINARY(f_add, OP_FADD)
FLOAT_BINARY(f_sub, OP_FSUB)
FLOAT_BINARY(f_mul, OP_FMUL)
FLOAT_BINARY(f_div, OP_FDIV)
FLOAT_BINARY(f_eq, OP_FEQ)
FLOAT_BINARY(f_lt, OP_FLT)
FLOAT_BINARY(f_le, OP_FLE)

#undef BINARY
#undef INTEGER_BINARY
#undef FLOAT_BINARY

// Constants of another value's type.
static inline Inst *i_like(Builder *b, const Inst *x, uint64_t bits) {
    return truncated_constant(b, x->type, bits);
}
static inline Inst *f_like(Builder *b, const Inst *x, double value) {
    return ir_float(b, x->type, value);
}

static inline uint64_t sign_bit(Type type) { return type_mask(type) ^ type_mask(type) >> 1; }

static inline Inst *bits_of(Builder *b, Inst *x) {
    return ir_cast(b, OP_BITCAST, integer_type(type_bits(x->type)), x);
}
static inline Inst *float_of(Builder *b, Inst *bits) {
    return ir_cast(b, OP_BITCAST, type_bits(bits->type) == 64 ? F64 : F32, bits);
}
static inline Inst *u_resize(Builder *b, Type type, Inst *x) {
    return ir_resize(b, type, x, false);
}

static inline Inst *i_neg(Builder *b, Inst *x) { return i_sub(b, i_like(b, x, 0), x); }
static inline Inst *i_abs(Builder *b, Inst *x) { return s_max(b, x, i_neg(b, x)); }
static inline Inst *k_sub(Builder *b, uint64_t x, Inst *y) { return i_sub(b, i_like(b, y, x), y); }
static inline Inst *i_shr(Builder *b, Inst *x, Inst *count, bool is_signed) {
    return ir_binary(b, is_signed ? OP_ASHR : OP_LSHR, x, count);
}
static inline Inst *has_sign(Builder *b, Inst *x) { return s_lt_k(b, bits_of(b, x), 0); }

// The `width` bits from bit `position` up, extended to the type of x.
static inline Inst *bit_field(Builder *b, Inst *x, unsigned position, unsigned width,
                              bool is_signed) {
    unsigned above = type_bits(x->type) - position - width;
    if (is_signed) return s_shr_k(b, i_shl_k(b, x, above), above + position);
    return above ? i_and_k(b, u_shr_k(b, x, position), low_bits(width)) : u_shr_k(b, x, position);
}

// Holds a signed value to the range of a narrower integer.
static inline Inst *s_clamp(Builder *b, Inst *x, unsigned width, bool to_signed) {
    uint64_t highest = low_bits(width - to_signed);
    return s_min_k(b, s_max_k(b, x, to_signed ? ~highest : 0), highest);
}

// ORs `part`, which has no bit above its own width, into `whole`. `whole` may be null for zero.
static inline Inst *pack_into(Builder *b, Type type, Inst *whole, Inst *part, unsigned position) {
    Inst *placed = i_shl_k(b, u_resize(b, type, part), position);
    return whole ? i_or(b, whole, placed) : placed;
}

static inline Inst *f_neg(Builder *b, Inst *x) { return ir_unary(b, OP_FNEG, x); }
static inline Inst *f_abs(Builder *b, Inst *x) { return ir_unary(b, OP_FABS, x); }
static inline Inst *f_resize(Builder *b, Type type, Inst *x) {
    return ir_cast(b, OP_FCONVERT, type, x);
}
static inline Inst *is_nan(Builder *b, Inst *x) { return ir_binary(b, OP_FUNORDERED, x, x); }
static inline Inst *f_copysign(Builder *b, Inst *magnitude, Inst *sign) {
    Inst *top = i_and_k(b, bits_of(b, sign), sign_bit(sign->type));
    return float_of(b, i_or(b, bits_of(b, f_abs(b, magnitude)), top));
}

// One instruction each on x86. They give `y` if the two are equal or either is NaN.
static inline Inst *f_lesser(Builder *b, Inst *x, Inst *y) {
    return ir_select(b, f_lt(b, x, y), x, y);
}
static inline Inst *f_greater(Builder *b, Inst *x, Inst *y) {
    return ir_select(b, f_lt(b, y, x), x, y);
}
// NaN stays NaN.
static inline Inst *f_clamp(Builder *b, Inst *x, double low, double high) {
    return f_lesser(b, f_like(b, x, high), f_greater(b, f_like(b, x, low), x));
}

#endif
