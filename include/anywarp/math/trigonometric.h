// The circular functions and their inverses.
#pragma once

#include <anywarp/math/series.h>

namespace __aw_math {

// An angle of rest + quadrant * pi/2. Only the low two bits of the quadrant count.
template <class _Real> struct angle {
    wide<_Real> rest;
    bits_of<_Real> quadrant;
};

// Payne and Hanek's reduction, for |x| >= 1: only 192 bits of 2/pi matter to x * 2/pi modulo 4.
template <int = 0> __AW_MATH_COLD angle<double> reduce_huge(double x) {
    typedef unsigned long long _Word;
    typedef unsigned __int128 _Pair;
    typedef constants<double> _Known;
    static constexpr _Word digits[] = {__AW_TWO_OVER_PI};
    if (!(fabs(x) < infinity)) return {{x - x, 0}, 0};

    _Word magnitude = to_bits(fabs(x)), mantissa = (magnitude & ((1ull << 52) - 1)) | 1ull << 52;
    unsigned first = unsigned(magnitude >> 52) - 1075 + 126, at = first / 64, shift = first % 64;
    _Pair product = 0;
    for (int i = 0; i < 3; i++) {
        _Word window = digits[at + i] << shift | digits[at + i + 1] >> 1 >> (63 - shift);
        _Pair term = _Pair(window) * mantissa;
        product += i == 0 ? term << 64 : i == 1 ? term : term >> 64;
    }
    _Word quadrant = _Word((product + (_Pair(1) << 125)) >> 126);
    __int128 fraction = __int128(product << 2);
    const _Word mask = (1ull << 42) - 1;
    wide<double> turns = exact_sum(double((long long)(fraction >> 84)) * 0x1p-44,
                                   double(_Word(fraction >> 42) & mask) * 0x1p-86);
    turns.low += double(_Word(fraction) & mask) * 0x1p-128;
    wide<double> rest = turns * wide<double>{_Known::half_pi, _Known::half_pi_low};
    rest = ordered_sum(rest.high, rest.low);
    return x < 0 ? angle<double>{-rest, -quadrant} : angle<double>{rest, quadrant};
}

// Cody and Waite's reduction. The low part of the rest costs nothing unless it is used.
template <class _Real> __AW_MATH angle<_Real> reduce(_Real x, bool precise = false) {
    typedef constants<_Real> _Known;
    integer<_Real> n = nearest_integer(x, _Known::two_over_pi);
    _Real r = fma(n.value, -_Known::half_pi, x);
    wide<_Real> rest;
    if (precise)
        rest =
            wide<_Real>{r, 0} + wide<_Real>{_Known::half_pi_low, _Known::half_pi_last} * -n.value;
    else
        rest = {fma(n.value, -_Known::half_pi_last, fma(n.value, -_Known::half_pi_low, r)), 0};
    if (__AW_SELDOM(fabs(x) > pick<_Real>(0x1p15, 0x1p30))) {
        angle<double> far = reduce_huge(x);
        return {{_Real(far.rest.high), _Real(far.rest.low)}, bits_of<_Real>(far.quadrant)};
    }
    return {rest, n.low_bits};
}

template <class _Real> struct circle_point {
    _Real sine, cosine;
};

// Turns a point by a number of quadrants.
template <class _Real>
__AW_MATH circle_point<_Real> turn(_Real sine, _Real cosine, bits_of<_Real> quadrant) {
    const int top = 8 * sizeof(_Real) - 1;
    bool swap = quadrant & 1;
    return {from_bits(to_bits(swap ? cosine : sine) ^ (quadrant & 2) << (top - 1)),
            from_bits(to_bits(swap ? sine : cosine) ^ ((quadrant + 1) & 2) << (top - 1))};
}

template <class _Real> __AW_MATH circle_point<_Real> sincos(_Real x) {
    angle<_Real> reduced = reduce(x);
    _Real r = reduced.rest.high, z = r * r;
    // Adding zero to the cube keeps the sign of sin(-0).
    return turn(fma(fma(z, r, _Real(0)), sin_series(z), r),
                fma(fma(cos_series(z), z, _Real(-0.5)), z, _Real(1)), reduced.quadrant);
}
template <class _Real> __AW_MATH _Real sin(_Real x) { return sincos(x).sine; }
template <class _Real> __AW_MATH _Real cos(_Real x) { return sincos(x).cosine; }

template <class _Real> __AW_MATH _Real tan(_Real x) {
    if (sizeof x == sizeof(float)) {
        circle_point<_Real> point = sincos(x);
        return point.sine / point.cosine;
    }
    angle<_Real> reduced = reduce(x, true);
    _Real r = reduced.rest.high, low = reduced.rest.low, z = r * r;
    wide<_Real> sine = ordered_sum(r, fma(z * r, sin_series(z), fma(z * low, _Real(-0.5), low)));
    wide<_Real> cosine =
        ordered_sum(_Real(1), fma(fma(cos_series(z), z, _Real(-0.5)), z, -r * low));
    bool swap = reduced.quadrant & 1;
    _Real ratio = ((swap ? -cosine : sine) / (swap ? sine : cosine)).high;
    return x == 0 ? x : ratio;
}

template <class _Real> __AW_MATH circle_point<_Real> sincospi(_Real x) {
    typedef constants<_Real> _Known;
    _Real within_turn = fma(rint(x * _Real(0.5)), _Real(-2), x);
    integer<_Real> n = nearest_integer(within_turn, _Real(2));
    _Real r = fma(n.value, _Real(-0.5), within_turn), z = r * r;
    circle_point<_Real> point =
        turn(fma(r, _Known::pi, r * fma(z, sinpi_series(z), _Known::pi_low)),
             fma(z, cospi_series(z), _Real(1)), n.low_bits);
    return {point.sine == 0 ? copysign(_Real(0), x) : point.sine, point.cosine + 0};
}
template <class _Real> __AW_MATH _Real sinpi(_Real x) { return sincospi(x).sine; }
template <class _Real> __AW_MATH _Real cospi(_Real x) { return sincospi(x).cosine; }

// quarters * pi/2 + high + low
template <class _Real> __AW_MATH _Real add_quarters(_Real quarters, _Real high, _Real low) {
    typedef constants<_Real> _Known;
    return fma(quarters, _Known::pi / 2, high) + fma(quarters, _Known::pi_low / 2, low);
}

// quarters * pi/2 + atan(t), for |t| <= 1
template <class _Real> __AW_MATH _Real turned_atan(_Real quarters, _Real t) {
    _Real z = t * t;
    return add_quarters(quarters, t, z * t * atan_series(z));
}

template <class _Real> __AW_MATH _Real atan(_Real x) {
    _Real a = fabs(x), inverse = rough_reciprocal(-a);
    return copysign(turned_atan(_Real(a > 1 ? 1 : 0), a > 1 ? inverse : a), x);
}

template <class _Real> __AW_MATH _Real atan2(_Real y, _Real x) {
    _Real rise = fabs(y), run = fabs(x);
    bool steep = rise > run, left = __builtin_signbit(x);
    _Real t = (steep ? run : rise) / (steep ? rise : run);
    if (rise == run) t = run == 0 ? 0 : 1;
    return copysign(turned_atan(_Real(steep ? 1 : left ? 2 : 0), steep != left ? -t : t), y);
}

// asin |x| if |x| <= 1/2, and otherwise acos |x|, which is 2 asin sqrt((1 - |x|) / 2).
template <class _Real> __AW_MATH wide<_Real> small_arc(_Real x) {
    _Real a = fabs(x);
    bool far = a > _Real(0.5);
    _Real z = far ? fma(a, _Real(-0.5), _Real(0.5)) : a * a, chord = 2 * sqrt(z);
    _Real head = far ? chord : a;
    return {head, head * z * asin_series(z)};
}

template <class _Real> __AW_MATH _Real asin(_Real x) {
    wide<_Real> arc = small_arc(x);
    _Real far = add_quarters(_Real(1), -arc.high, -arc.low);
    return copysign(fabs(x) > _Real(0.5) ? far : arc.high + arc.low, x);
}

template <class _Real> __AW_MATH _Real acos(_Real x) {
    wide<_Real> arc = small_arc(x);
    bool far = fabs(x) > _Real(0.5);
    _Real sign = far == (x < 0) ? -1 : 1;
    return add_quarters(_Real(!far ? 1 : x < 0 ? 2 : 0), sign * arc.high, sign * arc.low);
}

} // namespace __aw_math
