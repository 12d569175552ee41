// Logarithms, and the inverse hyperbolic functions made from them.
#pragma once

#include <anywarp/math/series.h>

namespace __aw_math {

// x = mantissa * 2^exponent, with the mantissa in [sqrt(1/2), sqrt(2)). For zero, negative and
// non-finite x the mantissa is some such number, and the exponent is what log x should be.
template <class _Real> struct factors {
    _Real mantissa, exponent;
};
template <class _Real> __AW_MATH factors<_Real> factor(_Real x) {
    typedef format<_Real> _Format;
    const bits_of<_Real> root = to_bits(_Real(0.70710678118654752)), one = to_bits(_Real(1));
    const bits_of<_Real> smallest = to_bits(_Format::smallest), top = to_bits(_Real(infinity));
    _Real offset = _Format::whole + _Format::bias;
    if (__AW_SELDOM(to_bits(x) - smallest >= top - smallest)) {
        offset = x == 0         ? _Real(infinity)
                 : x < 0        ? _Real(not_a_number)
                 : x < infinity ? offset + _Format::fraction
                                : -x;
        x = fabs(x) * _Format::whole;
    }
    bits_of<_Real> moved = to_bits(x) + (one - root);
    return {from_bits((moved & (smallest - 1)) + root),
            from_bits(moved >> _Format::fraction | to_bits(_Format::whole)) - offset};
}

// log(1 + f) - f, for 1 + f in the range of a mantissa.
__AW_MATH float log_excess(float f) { return (log_series(f) * f) * f; }
__AW_MATH double log_excess(double f) {
    double s = f / (2 + f), z = s * s, half_square = 0.5 * f * f;
    return fma(s, fma(z, atanh_series(z), half_square), -half_square);
}

// exponent * ln 2 + f + excess
__AW_MATH float natural_log(float exponent, float f, float excess) {
    return fma(exponent, constants<float>::ln2, f + excess);
}
__AW_MATH double natural_log(double exponent, double f, double excess) {
    typedef constants<double> _Known;
    return fma(exponent, _Known::ln2, f + fma(exponent, _Known::ln2_low, excess));
}

template <class _Real> __AW_MATH _Real log(_Real x) {
    factors<_Real> parts = factor(x);
    _Real f = parts.mantissa - 1;
    return natural_log(parts.exponent, f, log_excess(f));
}

// unit * log(mantissa) + small
template <class _Real> __AW_MATH _Real log_times(_Real mantissa, wide<_Real> unit, _Real small) {
    _Real f = mantissa - 1;
    return fma(f, unit.high, fma(log_excess(f), unit.high, fma(f, unit.low, small)));
}

template <class _Real> __AW_MATH _Real log2(_Real x) {
    typedef constants<_Real> _Known;
    factors<_Real> parts = factor(x);
    return parts.exponent +
           log_times(parts.mantissa, {_Known::log2_e, _Known::log2_e_low}, _Real(-0.0));
}

template <class _Real> __AW_MATH _Real log10(_Real x) {
    typedef constants<_Real> _Known;
    factors<_Real> parts = factor(x);
    return fma(parts.exponent, _Known::log10_2,
               log_times(parts.mantissa, {_Known::log10_e, _Known::log10_e_low},
                         parts.exponent * _Known::log10_2_low));
}

// log(1 + x) + doublings * ln 2
template <class _Real> __AW_MATH _Real log1p(_Real x, _Real doublings = -0.0) {
    _Real sum = 1 + x, lost = (x - (sum - 1)) * rough_reciprocal(sum);
    factors<_Real> parts = factor(sum);
    _Real f = parts.mantissa - 1, excess = log_excess(f) + (lost == lost ? lost : 0);
    return copysign(natural_log(parts.exponent + doublings, f, excess), x);
}

// 2 atanh(s) - 2s. Only double needs it to more than working precision.
__AW_MATH wide<float> atanh_excess(wide<float> s) {
    float z = s.high * s.high;
    return {rounded_product(s.high * z, atanh_series(z)), 2 * z * s.low};
}
__AW_MATH wide<double> atanh_excess(wide<double> s) {
    typedef constants<double> _Known;
    wide<double> z = exact_product(s.high, s.high);
    z.low = fma(2 * s.high, s.low, z.low);
    wide<double> series =
        ordered_sum(_Known::two_thirds, rounded_product(z.high, atanh_tail_series(z.high)));
    series.low += _Known::two_thirds_low;
    return z * s * series;
}

// The logarithm of a positive, finite x, with enough extra bits to be multiplied and exponentiated.
template <class _Real> __AW_MATH wide<_Real> wide_log(_Real x) {
    typedef constants<_Real> _Known;
    factors<_Real> parts = factor(x);
    _Real f = parts.mantissa - 1, inverse = rough_reciprocal(parts.mantissa + 1);
    _Real s = rounded_product(f, inverse), s_low = fma(-s, f, fma(_Real(-2), s, f)) * inverse;
    wide<_Real> excess = atanh_excess(wide<_Real>{s, s_low});
    wide<_Real> whole = wide<_Real>{_Known::ln2, _Known::ln2_low} * parts.exponent;
    wide<_Real> first = ordered_sum(whole.high, 2 * s),
                second = ordered_sum(first.high, excess.high);
    return {second.high, (first.low + second.low) + (whole.low + fma(_Real(2), s_low, excess.low))};
}

// Past 2^30, both of these are log 2x, and x^2 may overflow.
template <class _Real> __AW_MATH _Real asinh(_Real x) {
    _Real a = fabs(x), rest = fma(a, a / (1 + sqrt(fma(a, a, _Real(1)))), a);
    bool large = a > _Real(0x1p30);
    return copysign(log1p(large ? a - 1 : rest, _Real(large ? 1 : 0)), x);
}
template <class _Real> __AW_MATH _Real acosh(_Real x) {
    _Real t = x - 1, rest = t + sqrt(fma(t, t, 2 * t));
    bool large = x > _Real(0x1p30);
    return x < 1 ? _Real(not_a_number) : log1p(large ? t : rest, _Real(large ? 1 : 0));
}

template <class _Real> __AW_MATH _Real atanh(_Real x) {
    _Real a = fabs(x), ratio = a / (1 - a);
    _Real result = _Real(0.5) * log1p(2 * (a < _Real(0.5) ? fma(a, ratio, a) : ratio));
    return copysign(result, x);
}

} // namespace __aw_math
