// Powers, roots and norms.
#pragma once

#include <anywarp/math/exponential.h>
#include <anywarp/math/logarithm.h>

namespace __aw_math {

// Mends |x|^y where x is not positive, or either is not finite.
template <class _Real> __AW_MATH _Real special_pow(_Real x, _Real y, _Real result) {
    _Real a = fabs(x);
    if (a == 0 || a == infinity || fabs(y) == infinity)
        result = a == 1 ? 1 : (a > 1) == (y > 0) ? infinity : 0;
    if (fabs(y - 2 * trunc(y * _Real(0.5))) == 1) result = copysign(result, x);
    if (x != x || y != y || (x < 0 && a != infinity && y != trunc(y))) result = not_a_number;
    return y == 0 || x == 1 ? 1 : result;
}

template <class _Real> __AW_MATH _Real pow(_Real x, _Real y) {
    if (__builtin_constant_p(y)) {
        if (y == 1) return x;
        if (y == 2) return x * x;
        if (y == 3) return x * x * x;
        if (y == -1) return 1 / x;
        if (y == _Real(0.5)) return x == -infinity ? -x : fabs(sqrt(x));
    }
    _Real result = exp(wide_log(fabs(x)) * y);
    if (__AW_SELDOM(!(x > 0 && x + fabs(y) < infinity))) result = special_pow(x, y, result);
    return result;
}

// |x| = base * 8^thirds, and root is base^(-1/3) to nearly full precision.
template <class _Real> struct cube {
    _Real base, root;
    bits_of<_Real> thirds;
    bool ordinary;
};
template <class _Real> __AW_MATH _Real cube_residual(_Real base, _Real root) {
    return fma(-(base * root), root * root, _Real(1));
}
template <class _Real> __AW_MATH cube<_Real> split_cube(_Real x) {
    factors<_Real> parts = factor(fabs(x));
    integer<_Real> thirds = nearest_integer(parts.exponent, _Real(1. / 3));
    _Real left = fma(thirds.value, _Real(-3), parts.exponent);
    _Real base = add_to_exponent(parts.mantissa, nearest_integer(left).low_bits);
    _Real root = rcbrt_series(base);
    for (int step = 0; step < pick<_Real>(1, 2); step++) {
        _Real residual = cube_residual(base, root);
        root = fma(root * residual, fma(residual, _Real(2. / 9), _Real(1. / 3)), root);
    }
    return {base, root, thirds.low_bits, left == left};
}

template <class _Real> __AW_MATH _Real cbrt(_Real x) {
    cube<_Real> parts = split_cube(x);
    _Real slope = parts.root * parts.root, root = parts.base * slope;
    root = fma(fma(root * root, -root, parts.base), slope * _Real(1. / 3), root);
    return parts.ordinary ? copysign(add_to_exponent(root, parts.thirds), x) : x;
}

template <class _Real> __AW_MATH _Real rcbrt(_Real x) {
    cube<_Real> parts = split_cube(x);
    _Real root = fma(cube_residual(parts.base, parts.root), parts.root * _Real(1. / 3), parts.root);
    return parts.ordinary ? copysign(add_to_exponent(root, -parts.thirds), x) : 1 / x;
}

// The largest magnitude, ignoring NaN.
template <class _Real> __AW_MATH _Real largest(int count, const _Real *values) {
    _Real top = 0;
    for (int i = 0; i < count; i++) top = at_least(top, fabs(values[i]));
    return top;
}

// A power of two that brings `top` to where squares neither overflow nor vanish.
template <class _Real> __AW_MATH _Real norm_scale(_Real top) {
    const _Real step = pick<_Real>(0x1p100, 0x1p700), limit = pick<_Real>(0x1p40, 0x1p400);
    return top > limit ? 1 / step : top < 1 / limit ? step : 1;
}

template <class _Real> __AW_MATH _Real norm(int count, const _Real *values) {
    _Real top = largest(count, values), unit = norm_scale(top), sum = 0;
    for (int i = 0; i < count; i++) sum = fma(values[i] * unit, values[i] * unit, sum);
    _Real undo = from_bits(2 * to_bits(_Real(1)) - to_bits(unit));
    return top == infinity ? top : sqrt(sum) * undo;
}

template <class _Real> __AW_MATH _Real rnorm(int count, const _Real *values) {
    _Real top = largest(count, values), unit = norm_scale(top);
    wide<_Real> sum = {0, 0};
    for (int i = 0; i < count; i++) sum = sum + exact_product(values[i] * unit, values[i] * unit);
    _Real root = rsqrt(sum.high);
    wide<_Real> length = sum * root;
    _Real residual = fma(-length.low, root, fma(-length.high, root, _Real(1)));
    if (top != 0) root = fma(residual, _Real(0.5) * root, root);
    return top == infinity ? 0 : root * unit;
}

} // namespace __aw_math
