#include "jit/lower/arith/formats.h"

#include <float.h>

#include "jit/lower/arith/expression.h"

const Format format_f16 = {5, 10, 16, 65504, 0x1p-14};
const Format format_bf16 = {8, 7, 16, 0x1.fep127, FLT_MIN};
const Format format_tf32 = {8, 10, 32, 0x1.ffcp127, FLT_MIN};
const Format format_f32 = {8, 23, 32, FLT_MAX, FLT_MIN};
const Format format_f64 = {11, 52, 64, DBL_MAX, DBL_MIN};
static const Format format_e5m2 = {5, 2, 8, 57344, 0x1p-14};
static const Format format_e4m3 = {4, 3, 8, 448, 0x1p-6};
static const Format format_e3m2 = {3, 2, 8, 28, 0x1p-2};
static const Format format_e2m3 = {2, 3, 8, 7.5, 1};
static const Format format_e2m1 = {2, 1, 4, 6, 1};

const Format *format_of(PtxType type) {
    static const Format *const formats[PTX_TYPE_COUNT] = {
        [PTX_TYPE_F16] = &format_f16,     [PTX_TYPE_F16X2] = &format_f16,
        [PTX_TYPE_BF16] = &format_bf16,   [PTX_TYPE_BF16X2] = &format_bf16,
        [PTX_TYPE_F32] = &format_f32,     [PTX_TYPE_F32X2] = &format_f32,
        [PTX_TYPE_TF32] = &format_tf32,   [PTX_TYPE_F64] = &format_f64,
        [PTX_TYPE_E5M2] = &format_e5m2,   [PTX_TYPE_E5M2X2] = &format_e5m2,
        [PTX_TYPE_E4M3] = &format_e4m3,   [PTX_TYPE_E4M3X2] = &format_e4m3,
        [PTX_TYPE_E3M2X2] = &format_e3m2, [PTX_TYPE_E2M3X2] = &format_e2m3,
        [PTX_TYPE_E2M1X2] = &format_e2m1,
    };
    return formats[type];
}

unsigned format_parts(PtxType type) {
    const Format *format = format_of(type);
    if (format) return ptx_bits(type) / format->storage;
    return type == PTX_TYPE_U16X2 || type == PTX_TYPE_S16X2 ? 2 : 1;
}

static unsigned magnitude_bits(const Format *format) { return format->exponent + format->fraction; }

static Inst *from_half(Builder *b, Inst *bits) {
    return ir_cast(b, OP_HALF_TO_FLOAT, F32, u_resize(b, I16, bits));
}

// With its fields moved to a half's places, a value is right but for a power of two.
static Inst *from_tiny(Builder *b, const Format *format, Inst *code) {
    unsigned width = magnitude_bits(format);
    Inst *magnitude = bit_field(b, code, 0, width, false);
    Inst *sign = i_shl_k(b, bit_field(b, code, width, 1, false), 15);
    Inst *half = i_or(b, sign, i_shl_k(b, magnitude, format_f16.fraction - format->fraction));
    if (format == &format_e4m3) {
        Inst *is_not_number = i_eq_k(b, magnitude, low_bits(width));
        half = ir_select(b, is_not_number, i_like(b, half, 0x7fff), half);
    }
    return f_mul_k(b, from_half(b, half), format->smallest_normal / format_f16.smallest_normal);
}

Inst *format_unpack(Builder *b, const Format *format, Inst *whole, unsigned index) {
    if (type_is_float(whole->type) && format != &format_tf32) return whole;
    whole = bits_of(b, whole);
    if (format == &format_bf16) {
        Inst *word = u_resize(b, I32, whole);
        return float_of(b, index ? i_and_k(b, word, 0xffff0000) : i_shl_k(b, word, 16));
    }
    Inst *part = u_shr_k(b, whole, (uint64_t)index * format->storage);
    if (format == &format_f16) return from_half(b, part);
    if (format == &format_tf32) return float_of(b, i_and_k(b, part, 0xffffe000));
    if (format->storage <= 8) return from_tiny(b, format, u_resize(b, I32, part));
    return float_of(b, u_resize(b, integer_type(format->storage), part));
}

// Shifts right, rounding to nearest even.
static Inst *drop_bits(Builder *b, Inst *bits, unsigned count) {
    Inst *odd = bit_field(b, bits, count, 1, false);
    return u_shr_k(b, i_add(b, i_add_k(b, bits, low_bits(count - 1)), odd), count);
}

static Inst *to_half(Builder *b, Inst *x, Rounding mode) {
    Inst *half = ir_cast(b, OP_FLOAT_TO_HALF, I16, x);
    if (mode != ROUND_NEAREST)
        half = round_from_nearest(b, half, side_of(b, x, from_half(b, half)), mode);
    Inst *is_number = s_lt_k(b, i_and_k(b, half, 0x7fff), 0x7c01);
    return ir_select(b, is_number, half, i_like(b, half, 0x7fff));
}

// For the formats that are a float with its last bits cut off.
static Inst *shorten(Builder *b, const Format *format, Inst *x, Rounding mode) {
    unsigned cut = format_f32.fraction - format->fraction;
    Inst *bits = bits_of(b, x);
    if (mode == ROUND_DOWN || mode == ROUND_UP) {
        Inst *negative = s_shr_k(b, bits, 31);
        Inst *outward = mode == ROUND_DOWN ? negative : ir_not(b, negative);
        bits = i_add(b, bits, i_and_k(b, outward, low_bits(cut)));
    }
    bits = mode == ROUND_NEAREST ? drop_bits(b, bits, cut) : u_shr_k(b, bits, cut);
    bits = ir_select(b, is_nan(b, x), i_like(b, bits, low_bits(magnitude_bits(format))), bits);
    return format == &format_tf32 ? i_shl_k(b, bits, cut) : u_resize(b, I16, bits);
}

static Inst *to_tiny(Builder *b, const Format *format, Inst *x) {
    unsigned cut = format_f32.fraction - format->fraction, width = magnitude_bits(format);
    Inst *size = f_lesser(b, f_abs(b, x), f_like(b, x, format->largest));
    uint64_t exponent_excess = 128 - (UINT64_C(1) << (format->exponent - 1));
    Inst *normal =
        i_sub_k(b, drop_bits(b, bits_of(b, size), cut), exponent_excess << format->fraction);
    // The last bit of this number is worth the format's smallest subnormal.
    Inst *anchor = f_like(b, x, format->smallest_normal * (double)(UINT64_C(1) << cut));
    Inst *subnormal = i_sub(b, bits_of(b, f_add(b, size, anchor)), bits_of(b, anchor));
    Inst *code = ir_select(b, f_lt_k(b, size, format->smallest_normal), subnormal, normal);
    code = i_or(b, code, i_shl_k(b, u_shr_k(b, bits_of(b, x), 31), width));
    return ir_select(b, is_nan(b, x), i_like(b, code, low_bits(width)), code);
}

Inst *format_round(Builder *b, const Format *format, Inst *x, Rounding mode) {
    if (format == &format_f64) return f_resize(b, F64, x);
    if (format == &format_f32) return rounded_to_single(b, x, mode);
    x = rounded_to_single(b, x, ROUND_ODD);
    if (format == &format_f16) return to_half(b, x, mode);
    return format->storage <= 8 ? to_tiny(b, format, x) : shorten(b, format, x, mode);
}

Inst *zero_if_below(Builder *b, Inst *x, Inst *gauge, double limit) {
    return ir_select(b, f_lt_k(b, f_abs(b, gauge), limit), f_mul_k(b, x, 0), x);
}

// Whether zero_if_below made this F32 with a limit of FLT_MIN or more. Such results feed one
// another throughout code built with --use_fast_math.
static bool is_flushed(const Inst *x) {
    if (x->op != OP_SELECT || x->type != F32) return false;
    const Inst *test = ir_arg(x, 0), *zero = ir_arg(x, 1);
    return test->op == OP_FLT && ir_arg(test, 0)->op == OP_FABS &&
           (ir_equals(ir_arg(test, 1), 0x00800000) || ir_equals(ir_arg(test, 1), 0x01000000)) &&
           zero->op == OP_FMUL && ir_arg(zero, 0) == ir_arg(x, 2) && ir_equals(ir_arg(zero, 1), 0);
}

static bool is_computed(const Inst *x) {
    return x->op == OP_FADD || x->op == OP_FSUB || x->op == OP_FMUL || x->op == OP_FDIV ||
           x->op == OP_FMA || x->op == OP_FSQRT;
}

Inst *format_flush(Builder *b, const Format *format, Inst *x) {
    bool by_processor = b->function->program->flushes_subnormals && is_computed(x);
    if (format == &format_f32 && (by_processor || is_flushed(x))) return x;
    return zero_if_below(b, x, x, format->smallest_normal);
}
