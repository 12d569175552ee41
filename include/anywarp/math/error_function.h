// The error function, its relatives and their inverses.
#pragma once

#include <anywarp/math/exponential.h>
#include <anywarp/math/logarithm.h>

namespace __aw_math {

constexpr double root_half = 0.70710678118654752440, root_pi = 1.77245385090551602730;

template <class _Real> __AW_MATH _Real erf(_Real x) {
    _Real a = at_most(fabs(x), pick<_Real>(4, 6)), series = erf_series(a);
    _Real high = fma(-a, series, -a), low = fma(-a, series, -a - high);
    integer<_Real> n = nearest_integer(high, constants<_Real>::log2_e);
    wide<_Real> rest = reduced_expm1(wide<_Real>{high, low}, n.value);
    _Real unit = add_to_exponent(_Real(1), n.low_bits);
    return copysign(fma(unit, rest.low, fma(unit, rest.high, unit - 1)), x);
}

// e^(a^2) erfc(a) for 0 <= a <= 2^30, by Shepherd and Laframboise's change of variable. Both
// quotients are corrected by their residuals.
template <class _Real> __AW_MATH _Real bounded_erfcx(_Real a) {
    _Real inverse = rough_reciprocal(a + 3), t = 2 * a * inverse;
    t = fma(fma(t, _Real(-3), fma(-t, a, 2 * a)), inverse, t);
    _Real series = t * erfcx_series(t - 1), share = rough_reciprocal(fma(a, _Real(2), _Real(1)));
    _Real result = fma(series, share, share);
    return fma((fma(result, -2 * a, _Real(1)) - result) + series, share, result);
}

// erfc(x / sqrt 2) / 2 if `normal`, else erfc(x).
template <class _Real> __AW_MATH _Real upper_tail(_Real x, bool normal) {
    _Real a = at_most(fabs(x), _Real(40)), share = normal ? 0.5 : 1;
    _Real tail = share * bounded_erfcx(normal ? a * _Real(root_half) : a);
    tail *= exp(exact_product(a, -share * a));
    return x < 0 ? 2 * share - tail : tail;
}
template <class _Real> __AW_MATH _Real erfc(_Real x) { return upper_tail(x, false); }
template <class _Real> __AW_MATH _Real normcdf(_Real x) { return upper_tail(-x, true); }

template <class _Real> __AW_MATH_LARGE _Real erfcx(_Real x) {
    _Real a = fabs(x);
    _Real result = a > _Real(0x1p30) ? _Real(1 / root_pi) / a : bounded_erfcx(a);
    return x < 0 ? fma(_Real(2), exp(exact_product(a, a)), -result) : result;
}

// The z with erfc z = y, for y below about 1/300, by Newton's method on log erfc.
template <class _Real> __AW_MATH_COLD _Real erfcinv_tail(_Real y) {
    _Real depth = -log(y);
    if (!(depth < infinity)) return depth;
    _Real z = sqrt(fma(_Real(-0.5), log(_Real(constants<_Real>::pi) * depth), depth));
#pragma nounroll
    for (int step = 0; step < pick<_Real>(2, 4); step++) {
        _Real scaled = bounded_erfcx(z);
        z = fma(fma(-z, z, depth) + log(scaled), scaled * _Real(root_pi / 2), z);
    }
    return z;
}

// erfinv x, given also 1 - |x| and 1 - x^2 as accurately as the caller knows them.
template <class _Real> __AW_MATH _Real inverse_erf(_Real x, _Real gap, _Real square_gap) {
    _Real w = -log(square_gap), result = fma(x, erfinv_series(w), x);
    if (__AW_SELDOM(w > 5)) result = erfcinv_tail(gap);
    return copysign(result, x);
}
template <class _Real> __AW_MATH _Real erfinv(_Real x) {
    return inverse_erf(x, 1 - fabs(x), fma(-x, x, _Real(1)));
}
template <class _Real> __AW_MATH _Real erfcinv(_Real y) {
    return inverse_erf(1 - y, at_most(y, 2 - y), fma(1 - y, y, y));
}
template <class _Real> __AW_MATH _Real normcdfinv(_Real p) {
    return fma(erfcinv(2 * p), _Real(-2 * root_half), _Real(0));
}

} // namespace __aw_math
