// cvt and cvt.pack.
#include <float.h>

#include "jit/lower/arith/arith.h"

static Inst *integer_to_integer(Builder *b, const PtxInstruction *in, Inst *x) {
    bool from_signed = is_signed_type(in->types[1]), to_signed = is_signed_type(in->types[0]);
    unsigned from = ptx_bits(in->types[1]), to = ptx_bits(in->types[0]);
    if (ptx_has(in, PTX_MOD_SAT)) {
        uint64_t highest = low_bits(to - to_signed);
        if (from_signed && (!to_signed || to < from)) x = s_max_k(b, x, to_signed ? ~highest : 0);
        if (to - to_signed < from - from_signed)
            x = from_signed ? s_min_k(b, x, highest) : u_min_k(b, x, highest);
    }
    return ir_resize(b, integer_type(to), x, from_signed);
}

static Inst *round_to_whole(Builder *b, Inst *x, Rounding mode) {
    static const Op ops[] = {[ROUND_NEAREST] = OP_RINT,
                             [ROUND_ZERO] = OP_FTRUNC,
                             [ROUND_DOWN] = OP_FLOOR,
                             [ROUND_UP] = OP_CEIL};
    return ir_unary(b, ops[mode], x);
}

// Saturates. NaN gives zero, or only the top bit if either type has 64 bits.
static Inst *float_to_integer(Builder *b, const PtxInstruction *in, Inst *x) {
    bool is_signed = is_signed_type(in->types[0]);
    unsigned width = ptx_bits(in->types[0]);
    uint64_t highest = low_bits(width - is_signed), top_bit = UINT64_C(1) << (width - 1);
    double end = (double)top_bit * (is_signed ? 1 : 2);
    Rounding mode = rounding_of(in);
    Inst *whole = mode == ROUND_ZERO ? x : round_to_whole(b, x, mode);

    // This takes NaN to the lowest value, which is often the right one.
    whole = f_greater(b, whole, f_like(b, x, is_signed ? -end : 0));
    bool highest_is_float = width <= (x->type == F32 ? FLT_MANT_DIG : DBL_MANT_DIG);
    if (highest_is_float) whole = f_lesser(b, whole, f_like(b, x, end - 1));
    Op op = is_signed || width < 32 ? OP_FTOS : OP_FTOU;
    Inst *result = ir_cast(b, op, width == 64 ? I64 : I32, whole);
    if (!highest_is_float)
        result = ir_select(b, f_lt_k(b, whole, end), result, i_like(b, result, highest));

    bool nan_is_top_bit = x->type == F64 || width == 64;
    if (nan_is_top_bit != is_signed)
        result =
            ir_select(b, is_nan(b, x), i_like(b, result, nan_is_top_bit ? top_bit : 0), result);
    return u_resize(b, integer_type(width), result);
}

static Inst *integer_to_float(Lowering *l, const PtxInstruction *in, const Format *to, Inst *x) {
    // An integer that a float cannot hold is too large for a half, however it is rounded.
    Rounding mode = rounding_of(in), first = to == &format_f16 ? ROUND_NEAREST : mode;
    if (to == &format_bf16) first = ROUND_ODD;
    x = rounded_from_integer(l->b, to == &format_f64 ? F64 : F32, x, is_signed_type(in->types[1]),
                             first);
    return format_round(l->b, to, limit_result(l, x), mode);
}

// Ties go away from zero. The hardware does this on the bits, and gives NaN no care.
static Inst *to_tf32_away(Builder *b, Inst *x, bool finite) {
    enum { LAST_BIT = 0x2000, INFINITE = 0x7f800000 };
    Inst *bits = bits_of(b, x);
    Inst *is_finite = s_lt_k(b, i_and_k(b, bits, INT32_MAX), INFINITE);
    bits = i_and_k(b, ir_select(b, is_finite, i_add_k(b, bits, LAST_BIT / 2), bits), -LAST_BIT);
    if (!finite) return bits;
    is_finite = s_lt_k(b, i_and_k(b, bits, INT32_MAX), INFINITE);
    return ir_select(b, is_finite, bits, i_sub_k(b, bits, LAST_BIT));
}

static Inst *read_source(Lowering *l, const PtxInstruction *in, unsigned index, unsigned part) {
    const Format *from = format_of(in->types[1]);
    Inst *x = format_unpack(l->b, from, read_operand(l, index), part);
    // The hardware's conversion to a half has no flush, which shows when it rounds up or down.
    if (in->types[0] == PTX_TYPE_F16) return x;
    return from == &format_f32 && conversion_flushes(l->module, in) ? format_flush(l->b, from, x)
                                                                    : x;
}

static Inst *float_to_float(Lowering *l, const PtxInstruction *in, const Format *to, Inst *x) {
    Builder *b = l->b;
    Rounding mode = rounding_of(in);
    bool finite = ptx_has(in, PTX_MOD_SATFINITE);
    if (ptx_has(in, PTX_MOD_RNA)) return to_tf32_away(b, x, finite);
    if (ptx_choice(in, PTX_MOD_RNI, PTX_MOD_RPI))
        return format_round(b, to, limit_result(l, round_to_whole(b, x, mode)), ROUND_NEAREST);
    x = limit_result(l, x);
    if (finite && to->storage >= 16) x = f_clamp(b, x, -to->largest, to->largest);
    Inst *result = format_round(b, to, x, mode);
    if (to != &format_f32 || in->types[1] == PTX_TYPE_F16 || !conversion_flushes(l->module, in))
        return result;
    if (x->type == F32) return format_flush(b, to, result);
    // Doubling shows whether it is still subnormal when rounded to all 24 bits.
    return zero_if_below(b, result, format_round(b, to, f_add(b, x, x), mode), 2.0 * FLT_MIN);
}

// A pair comes from a pair, or from two operands of which the first is the upper.
static Inst *floats_to_floats(Lowering *l, const PtxInstruction *in, const Format *to) {
    if (format_parts(in->types[0]) == 1) return float_to_float(l, in, to, read_source(l, in, 1, 0));
    Inst *whole = NULL;
    for (unsigned part = 0; part < 2; part++) {
        Inst *x =
            in->operand_count == 3 ? read_source(l, in, 2 - part, 0) : read_source(l, in, 1, part);
        whole = pack_into(l->b, lower_type(in->types[0]), whole, float_to_float(l, in, to, x),
                          part * to->storage);
    }
    return whole;
}

static Inst *pack_integers(Lowering *l, const PtxInstruction *in) {
    Builder *b = l->b;
    unsigned width = ptx_bits(in->types[0]);
    Inst *whole = width < 16 ? pack_into(b, I32, NULL, read_operand(l, 3), 2 * width) : NULL;
    for (unsigned part = 0; part < 2; part++) {
        Inst *x = s_clamp(b, read_operand(l, 2 - part), width, is_signed_type(in->types[0]));
        whole = pack_into(b, I32, whole, i_and_k(b, x, low_bits(width)), part * width);
    }
    return whole;
}

static Inst *convert(Lowering *l, const PtxInstruction *in) {
    const Format *to = format_of(in->types[0]), *from = format_of(in->types[1]);
    if (in->opcode == PTX_OP_CVT_PACK) return pack_integers(l, in);
    if (from && to) return floats_to_floats(l, in, to);
    if (from) return float_to_integer(l->b, in, read_source(l, in, 1, 0));
    if (to) return integer_to_float(l, in, to, read_operand(l, 1));
    return integer_to_integer(l->b, in, read_operand(l, 1));
}

void lower_conversion(Lowering *l, const PtxInstruction *in) {
    lower_write(l, in->operands, convert(l, in));
}
