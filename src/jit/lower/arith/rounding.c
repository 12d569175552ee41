#include "jit/lower/arith/rounding.h"

#include "jit/lower/arith/expression.h"

Side side_of(Builder *b, Inst *exact, Inst *nearest) {
    return (Side){f_lt(b, exact, nearest), f_lt(b, nearest, exact)};
}

static Side side_of_error(Builder *b, Inst *error) {
    return side_of(b, error, f_like(b, error, 0));
}

// Neighbouring floats have neighbouring bits, from zero to infinity. A zero that stands for a tiny
// result has that result's sign, so no step crosses zero.
Inst *round_from_nearest(Builder *b, Inst *nearest, Side side, Rounding mode) {
    if (mode == ROUND_NEAREST) return nearest;
    Inst *bits = bits_of(b, nearest);
    if (mode == ROUND_DOWN || mode == ROUND_UP) {
        Inst *upward = i_or_k(b, s_shr_k(b, bits, type_bits(bits->type) - 1), 1);
        bits = mode == ROUND_UP ? ir_select(b, side.above, i_add(b, bits, upward), bits)
                                : ir_select(b, side.below, i_sub(b, bits, upward), bits);
    } else {
        Inst *inexact = i_or(b, side.below, side.above);
        Inst *inward = i_and(b, inexact, i_xor(b, side.below, has_sign(b, bits)));
        bits = i_add(b, bits, ir_resize(b, bits->type, inward, true));
        if (mode == ROUND_ODD) bits = i_or(b, bits, u_resize(b, bits->type, inexact));
    }
    return ir_cast(b, OP_BITCAST, nearest->type, bits);
}

typedef struct Sum {
    Inst *nearest, *error;
} Sum;

// Knuth's two-sum: the parts add up to x + y exactly, unless something overflows.
static Sum exact_sum(Builder *b, Inst *x, Inst *y) {
    Inst *sum = f_add(b, x, y), *from_y = f_sub(b, sum, x), *from_x = f_sub(b, sum, from_y);
    return (Sum){sum, f_add(b, f_sub(b, x, from_x), f_sub(b, y, from_y))};
}

Inst *rounded_add(Builder *b, Inst *x, Inst *y, Rounding mode) {
    // Rounding down differs in one more way: an exact cancellation gives -0.
    if (mode == ROUND_DOWN) return f_neg(b, rounded_add(b, f_neg(b, x), f_neg(b, y), ROUND_UP));
    Inst *sum = f_add(b, x, y);
    if (mode == ROUND_NEAREST) return sum;
    // Taking the larger operand from the sum is exact, and tells overflow from an infinite operand.
    Inst *swap = f_lt(b, f_abs(b, x), f_abs(b, y));
    Inst *larger = ir_select(b, swap, y, x), *smaller = ir_select(b, swap, x, y);
    return round_from_nearest(b, sum, side_of(b, smaller, f_sub(b, sum, larger)), mode);
}

// Where x * y lies from z. A difference too small to represent still leaves its sign on the zero,
// while equality gives +0 both ways round.
static Side side_of_product(Builder *b, Inst *x, Inst *y, Inst *z) {
    Inst *excess = ir_fma(b, x, y, f_neg(b, z)), *shortfall = ir_fma(b, f_neg(b, x), y, z);
    Inst *is_number = f_eq(b, excess, excess);
    return (Side){i_and(b, is_number, has_sign(b, excess)),
                  i_and(b, is_number, has_sign(b, shortfall))};
}

static Side opposite(Side side) { return (Side){side.above, side.below}; }

Inst *rounded_mul(Builder *b, Inst *x, Inst *y, Rounding mode) {
    Inst *product = f_mul(b, x, y);
    if (mode == ROUND_NEAREST) return product;
    return round_from_nearest(b, product, side_of_product(b, x, y, product), mode);
}

Inst *rounded_div(Builder *b, Inst *x, Inst *y, Rounding mode) {
    Inst *quotient = f_div(b, x, y);
    if (mode == ROUND_NEAREST) return quotient;
    Inst *dividend = ir_select(b, has_sign(b, y), f_neg(b, x), x);
    Side side = opposite(side_of_product(b, quotient, f_abs(b, y), dividend));
    return round_from_nearest(b, quotient, side, mode);
}

Inst *rounded_sqrt(Builder *b, Inst *x, Rounding mode) {
    Inst *root = ir_unary(b, OP_FSQRT, x);
    if (mode == ROUND_NEAREST) return root;
    return round_from_nearest(b, root, opposite(side_of_product(b, root, root, f_abs(b, x))), mode);
}

// These two give a value with the sign of x * y + addend - nearest.
static Inst *single_fma_error(Builder *b, Inst *x, Inst *y, Inst *addend, Inst *nearest) {
    Inst *product = f_mul(b, f_resize(b, F64, x), f_resize(b, F64, y));
    Sum sum = exact_sum(b, product, f_resize(b, F64, addend));
    return f_add(b, f_sub(b, sum.nearest, f_resize(b, F64, nearest)), sum.error);
}

// The power of two that brings a double near 1, as an exponent in -1022..1022.
static Inst *normalising_exponent(Builder *b, Inst *x) {
    Inst *biased = bit_field(b, bits_of(b, x), 52, 11, false);
    return k_sub(b, 1023, s_min_k(b, s_max_k(b, biased, 1), 2045));
}

static Inst *scale(Builder *b, Inst *x, Inst *exponent) {
    return f_mul(b, x, float_of(b, i_shl_k(b, i_add_k(b, exponent, 1023), 52)));
}

static Inst *scale_far(Builder *b, Inst *x, Inst *exponent) {
    Inst *half = s_shr_k(b, exponent, 1);
    return scale(b, scale(b, x, half), i_sub(b, exponent, half));
}

// Boldo and Muller's exact error of an FMA, on operands scaled so that it cannot underflow.
static Inst *double_fma_error(Builder *b, Inst *x, Inst *y, Inst *addend, Inst *nearest) {
    Inst *x_exponent = normalising_exponent(b, x), *y_exponent = normalising_exponent(b, y);
    Inst *exponent = i_add(b, x_exponent, y_exponent);
    x = scale(b, x, x_exponent);
    y = scale(b, y, y_exponent);
    Inst *product = f_mul(b, x, y), *product_error = ir_fma(b, x, y, f_neg(b, product));

    // An addend far below the product's last bit counts only by its sign.
    Inst *size = f_greater(b, f_like(b, x, 0x1p-400), f_abs(b, scale_far(b, addend, exponent)));
    Inst *scaled = ir_select(b, f_eq_k(b, addend, 0), addend, f_copysign(b, size, addend));
    Sum low = exact_sum(b, scaled, product_error), high = exact_sum(b, product, low.nearest);
    Inst *gap = f_sub(b, high.nearest, scale_far(b, nearest, exponent));
    Inst *error = f_add(b, f_add(b, gap, high.error), low.error);

    // An addend too large to scale has absorbed the product. The difference is NaN if it is
    // infinite.
    Inst *lost_product = f_add(b, product, f_sub(b, addend, nearest));
    return ir_select(b, f_eq(b, addend, nearest), lost_product, error);
}

Inst *rounded_fma(Builder *b, Inst *x, Inst *y, Inst *addend, Rounding mode) {
    if (mode == ROUND_DOWN)
        return f_neg(b, rounded_fma(b, f_neg(b, x), y, f_neg(b, addend), ROUND_UP));
    Inst *nearest = ir_fma(b, x, y, addend);
    if (mode == ROUND_NEAREST) return nearest;
    Inst *error = (x->type == F32 ? single_fma_error : double_fma_error)(b, x, y, addend, nearest);
    return round_from_nearest(b, nearest, side_of_error(b, error), mode);
}

Inst *rounded_to_single(Builder *b, Inst *x, Rounding mode) {
    Inst *nearest = f_resize(b, F32, x);
    if (mode == ROUND_NEAREST || x->type == F32) return nearest;
    return round_from_nearest(b, nearest, side_of(b, x, f_resize(b, F64, nearest)), mode);
}

Inst *rounded_from_integer(Builder *b, Type type, Inst *x, bool is_signed, Rounding mode) {
    if (type_bits(x->type) < 32) return ir_cast(b, OP_STOF, type, ir_resize(b, I32, x, is_signed));
    Inst *nearest = ir_cast(b, is_signed ? OP_STOF : OP_UTOF, type, x);
    if (mode == ROUND_NEAREST || type_bits(x->type) < type_bits(type)) return nearest;
    Inst *fits = f_lt_k(b, nearest, (double)sign_bit(x->type) * (is_signed ? 1 : 2));
    Inst *back = ir_cast(b, is_signed ? OP_FTOS : OP_FTOU, x->type, nearest);
    back = ir_select(b, fits, back, x);
    Op less = is_signed ? OP_SLT : OP_ULT;
    Side side = {i_or(b, ir_not(b, fits), ir_binary(b, less, x, back)),
                 ir_binary(b, less, back, x)};
    return round_from_nearest(b, nearest, side, mode);
}
