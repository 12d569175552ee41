// The coefficients are minimax fits, rounded one at a time with the later ones fitted again.
#include "jit/lower/arith/approximate.h"

#include <float.h>
#include <math.h>

#include "jit/lower/arith/expression.h"
#include "jit/lower/arith/formats.h"

static Inst *horner(Builder *b, Inst *x, const float *coefficients, size_t count) {
    Inst *sum = f_like(b, x, coefficients[--count]);
    while (count) sum = ir_fma(b, sum, x, f_like(b, x, coefficients[--count]));
    return sum;
}
// The constant term comes first.
#define POLYNOMIAL(b, x, coefficients) horner(b, x, coefficients, COUNT_OF(coefficients))

// An exponent of -127 gives zero, and one of 128 infinity.
static Inst *power_of_two(Builder *b, Inst *exponent) {
    return float_of(b, i_shl_k(b, i_add_k(b, exponent, 127), 23));
}

Inst *approximate_exp2(Builder *b, Inst *x, bool flush) {
    // On 0..1, and exact at both ends.
    static const float series[] = {
        1, 0.69315296F, 0.24014732F, 0.055854585F, 0.0089487145F, 0.0018964097F};
    x = f_clamp(b, x, flush ? -127 : -152, 128);
    Inst *whole = ir_unary(b, OP_FLOOR, x), *exponent = ir_cast(b, OP_FTOS, I32, whole);
    Inst *result = POLYNOMIAL(b, f_sub(b, x, whole), series);
    if (!flush) {
        Inst *half = s_shr_k(b, exponent, 1);
        result = f_mul(b, result, power_of_two(b, half));
        exponent = i_sub(b, exponent, half);
    }
    return f_mul(b, result, power_of_two(b, exponent));
}

Inst *approximate_log2(Builder *b, Inst *x, bool flush) {
    // log2(1 + f) / f, where 1 + f is within a factor of sqrt(2) of 1.
    static const float series[] = {1.4426948F,  -0.7213571F, 0.4809389F,  -0.3600882F,
                                   0.28671625F, -0.2500673F, 0.23684211F, -0.14569832F};
    enum { ROOT_HALF = 0x3f3504f3, FRACTION = 23 };
    Inst *small = f_lt_k(b, x, FLT_MIN);
    Inst *normal = flush ? x : ir_select(b, small, f_mul_k(b, x, 0x1p23), x);
    Inst *offset = i_sub_k(b, bits_of(b, normal), ROOT_HALF);
    Inst *exponent = ir_cast(b, OP_STOF, F32, s_shr_k(b, offset, FRACTION));
    if (!flush)
        exponent = f_sub(b, exponent, ir_select(b, small, f_like(b, x, 23), f_like(b, x, 0)));
    Inst *mantissa = float_of(b, i_add_k(b, i_and_k(b, offset, low_bits(FRACTION)), ROOT_HALF));
    Inst *f = f_sub_k(b, mantissa, 1);
    Inst *result = ir_fma(b, f, POLYNOMIAL(b, f, series), exponent);

    result = ir_select(b, f_lt_k(b, x, INFINITY), result, x);
    Inst *is_zero = flush ? f_lt_k(b, f_abs(b, x), FLT_MIN) : f_eq_k(b, x, 0);
    result = ir_select(b, f_lt_k(b, x, 0), f_like(b, x, NAN), result);
    return ir_select(b, is_zero, f_like(b, x, -INFINITY), result);
}

// The angle in turns, in -1/2..1/2. Like the hardware, this loses accuracy as the angle grows.
static Inst *turns(Builder *b, Inst *radians) {
    Inst *all = f_mul_k(b, radians, 0.5 * M_1_PI);
    // Adding +0 to the whole turns keeps the sign of a zero angle.
    return f_sub(b, all, f_add_k(b, ir_unary(b, OP_RINT, all), 0));
}

// For -1/4..1/4. Reaches 1 at the end and never passes it.
static Inst *sine_of_turns(Builder *b, Inst *t) {
    static const float series[] = {6.283185F, -41.341618F, 81.59867F, -76.49734F, 39.150654F};
    return f_mul(b, t, POLYNOMIAL(b, f_mul(b, t, t), series));
}

Inst *approximate_sin(Builder *b, Inst *x) {
    Inst *t = turns(b, x);
    Inst *upper_mirror = f_sub(b, f_like(b, t, 0.5), t);
    Inst *lower_mirror = f_sub(b, f_like(b, t, -0.5), t);
    return sine_of_turns(b, f_greater(b, lower_mirror, f_lesser(b, upper_mirror, t)));
}

Inst *approximate_cos(Builder *b, Inst *x) {
    return sine_of_turns(b, f_sub(b, f_like(b, x, 0.25), f_abs(b, turns(b, x))));
}

Inst *approximate_tanh(Builder *b, Inst *x) {
    // On 0..9. By 10 the quotient has passed 1.
    static const float above[] = {1, 0.12072805F, 0.002076548F, 3.053518e-06F};
    static const float below[] = {1, 0.4540359F, 0.020121457F, 0.00012125236F};
    Inst *near = f_clamp(b, x, -10, 10), *square = f_mul(b, near, near);
    Inst *numerator = f_mul(b, near, POLYNOMIAL(b, square, above));
    Inst *result = f_clamp(b, f_div(b, numerator, POLYNOMIAL(b, square, below)), -1, 1);
    if (!b->function->program->flushes_subnormals) return result;
    // This instruction has no .ftz, so a subnormal must come through even in the flushing mode.
    return ir_select(b, f_lt_k(b, f_abs(b, x), FLT_MIN), x, result);
}

// The hardware multiplies by a reciprocal, which is zero for a divisor above 2^126.
Inst *approximate_div(Builder *b, Inst *x, Inst *y) {
    Inst *in_range = f_le_k(b, f_abs(b, y), 0x1p126);
    return f_div(b, x, ir_select(b, in_range, y, f_mul_k(b, y, INFINITY)));
}

static Inst *upper_word(Builder *b, Inst *bits) {
    return format_flush(b, &format_f64, float_of(b, i_and_k(b, bits, ~low_bits(32))));
}

Inst *approximate_upper_word(Builder *b, Inst *x, bool of_root) {
    x = upper_word(b, bits_of(b, x));
    Inst *result = f_div(b, f_like(b, x, 1), of_root ? ir_unary(b, OP_FSQRT, x) : x);
    Inst *bits = bits_of(b, result);
    return upper_word(b, ir_select(b, is_nan(b, result), i_like(b, bits, INT64_MAX), bits));
}
