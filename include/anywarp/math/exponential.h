// Exponentials, and the hyperbolic functions made from them.
#pragma once

#include <anywarp/math/series.h>

namespace __aw_math {

// x * 2^n with one rounding, for x in [1/2, 2) and any n. If n is out of range, x is ignored.
template <class _Real> __AW_MATH _Real scale(_Real x, integer<_Real> n) {
    typedef format<_Real> _Format;
    _Real result = add_to_exponent(x, n.low_bits);
    if (__AW_SELDOM(!(fabs(n.value) <= _Format::bias - 2))) {
        bool up = n.value > 0;
        _Real rest = up ? _Real(0x1p64) : _Real(0x1p-64);
        result = from_bits(to_bits(result) - to_bits(rest) + to_bits(_Real(1))) * rest;
        if (!(fabs(n.value) <= _Format::bias + 60))
            result = n.value < 0 ? 0 : n.value * _Real(infinity);
    }
    return result;
}

// e^x * 2^shift
template <class _Real> __AW_MATH _Real exp(_Real x, int shift = 0) {
    typedef constants<_Real> _Known;
    integer<_Real> n = nearest_integer(x, _Known::log2_e);
    _Real r = fma(n.value, -_Known::ln2_low, fma(n.value, -_Known::ln2, x));
    if (shift) n = {n.value + shift, n.low_bits + shift};
    return scale(fma(fma(exp_series(r), r, _Real(1)), r, _Real(1)), n);
}

template <class _Real> __AW_MATH _Real exp2(_Real x) {
    integer<_Real> n = nearest_integer(x);
    _Real r = x - n.value;
    return scale(fma(exp2_series(r), r, _Real(1)), n);
}

template <class _Real> __AW_MATH _Real exp10(_Real x) {
    typedef constants<_Real> _Known;
    integer<_Real> n = nearest_integer(x, _Real(3.321928094887362348));
    _Real r = fma(n.value, -_Known::log10_2_low, fma(n.value, -_Known::log10_2, x));
    return scale(fma(exp10_series(r), r, _Real(1)), n);
}

// e^x / 2^n - 1, where n is near x / ln 2.
template <class _Real> __AW_MATH wide<_Real> reduced_expm1(wide<_Real> x, _Real n) {
    _Real high = fma(n, -constants<_Real>::ln2, x.high);
    _Real low = fma(n, -constants<_Real>::ln2_low, x.low), r = high + low;
    return {high, fma(r * r, expm1_series(r), low)};
}

// Accurate enough that a result which can be exact is.
template <class _Real> __AW_MATH _Real exp(wide<_Real> x) {
    integer<_Real> n = nearest_integer(x.high, constants<_Real>::log2_e);
    wide<_Real> rest = reduced_expm1(x, n.value);
    return scale(1 + (rest.high + rest.low), n);
}

template <class _Real> __AW_MATH _Real expm1(_Real x) {
    _Real bounded = at_most(at_least(x, _Real(-40)), pick<_Real>(89, 710));
    // Just above ln(2) / 2, taking out a factor of 2 would lose a bit.
    integer<_Real> n =
        nearest_integer(x > 0 && x < _Real(0.41) ? 0 : bounded, constants<_Real>::log2_e);
    wide<_Real> rest = reduced_expm1(wide<_Real>{bounded, _Real(-0.0)}, n.value);
    // Halved, since 2^n may overflow where the result does not.
    _Real half = add_to_exponent(_Real(0.5), n.low_bits);
    _Real result = 2 * fma(half, rest.low, fma(half, rest.high, half - _Real(0.5)));
    return fabs(x) < _Real(0x1p-60) ? x : result;
}

template <class _Real> __AW_MATH _Real cosh(_Real x) {
    _Real half = exp(fabs(x), -1);
    return fma(_Real(0.25), rough_reciprocal(half), half);
}

template <class _Real> __AW_MATH _Real sinh(_Real x) {
    _Real a = fabs(x), z = x * x, half = exp(a, -1);
    _Real near = fma(a * z, sinh_series(z), a);
    _Real far = fma(_Real(-0.25), rough_reciprocal(half), half);
    return copysign(a < 1 ? near : far, x);
}

template <class _Real> __AW_MATH _Real tanh(_Real x) {
    typedef constants<_Real> _Known;
    _Real a = fabs(x), z = x * x, near = fma(a * z, tanh_series(z), a);
    // e^2a needs no range check once it is bounded.
    _Real twice = 2 * at_most(a, _Real(20));
    integer<_Real> n = nearest_integer(twice, _Known::log2_e);
    _Real r = fma(n.value, -_Known::ln2, twice);
    if (sizeof x > sizeof(float)) r = fma(n.value, -_Known::ln2_low, r);
    _Real mantissa = fma(fma(exp_series(r), r, _Real(1)), r, _Real(1));
    _Real sum = fma(mantissa, add_to_exponent(_Real(1), n.low_bits), _Real(1));
    _Real far = fma(_Real(-2), rough_reciprocal(sum), _Real(1));
    return copysign(a < pick<_Real>(0.625, 0.75) ? near : far, x);
}

} // namespace __aw_math
