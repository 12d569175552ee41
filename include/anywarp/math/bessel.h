// Bessel functions. Both precisions are computed in double: from the defining series in wide
// arithmetic, which stays accurate at the zeros, and for large arguments by Hankel's expansion.
#pragma once

#include <anywarp/math/error_function.h>
#include <anywarp/math/trigonometric.h>

namespace __aw_math {

constexpr double hankel_from = 20;

struct bessel_sums {
    wide<double> plain;    // of t(k) = sign^k (x/2)^(2k + order) / (k! (k + order)!)
    wide<double> harmonic; // of t(k) (H(k) + H(k + order)) / 2, where H is the harmonic number
};

// The order is 0 or 1, here and below.
template <int = 0> __AW_MATH bessel_sums bessel_series(int order, double x, double sign) {
    const wide<double> half = {0.5, 0}, ratio = exact_product(x * 0.5, x * 0.5 * sign);
    wide<double> term = {order ? x * 0.5 : 1, 0}, weight = {order * 0.5, 0};
    bessel_sums sums = {term, term * weight};
    for (double k = 1; fabs(term.high) > 0x1p-110; k++) {
        term = term * ratio / wide<double>{k * (k + order), 0};
        weight = weight + half / wide<double>{k, 0} + half / wide<double>{k + order, 0};
        sums = {sums.plain + term, sums.harmonic + term * weight};
    }
    return sums;
}

// log(x / 2) to the full wide precision.
template <int = 0> __AW_MATH wide<double> log_of_half(double x) {
    factors<double> parts = factor(x);
    wide<double> power = wide<double>{parts.mantissa - 1, 0} / exact_sum(parts.mantissa, 1.0);
    wide<double> square = power * power;
    wide<double> sum =
        wide<double>{constants<double>::ln2, constants<double>::ln2_low} * (parts.exponent - 1);
    for (double k = 0.5; fabs(power.high) > 0x1p-110; k++, power = power * square)
        sum = sum + power / wide<double>{k, 0};
    return sum;
}

// The sums of the even and of the odd terms of Hankel's expansion, with every second one of each
// multiplied by `sign`.
struct hankel_sums {
    double even, odd;
};
template <int = 0> __AW_MATH hankel_sums hankel(int order, double x, double sign) {
    double term = 1, step = 0.125 / x, even = 0, odd = 0;
    for (double k = 1; k < 40 && fabs(term) > 0x1p-60; k += 2) {
        odd += term *= (4 * order - (2 * k - 1) * (2 * k - 1)) * step / k;
        even += term *= (4 * order - (2 * k + 1) * (2 * k + 1)) * step / (k + 1) * sign;
    }
    return {1 + even, odd};
}

// Y is J a quadrant later.
template <int = 0> __AW_MATH_COLD double far_bessel(int order, double x, int quadrants) {
    if (x == infinity) return 0;
    hankel_sums sums = hankel(order, x, -1);
    circle_point<double> point = sincos(x);
    point = turn(point.sine - point.cosine, point.sine + point.cosine,
                 bits_of<double>(-order - quadrants));
    return (sums.even * point.cosine - sums.odd * point.sine) / (root_pi * sqrt(x));
}

template <int = 0> __AW_MATH_COLD double bessel_j(int order, double x) {
    double a = fabs(x);
    double result =
        a < hankel_from ? bessel_series(order, a, -1).plain.high : far_bessel(order, a, 0);
    return order && __builtin_signbit(x) ? -result : result;
}

template <int = 0> __AW_MATH_COLD double bessel_y(int order, double x) {
    typedef constants<double> _Known;
    if (!(x > 0)) return x == 0 ? -infinity : not_a_number;
    if (x >= hankel_from) return far_bessel(order, x, 1);
    if (order && x < 0x1p-60) return -_Known::two_over_pi / x;
    bessel_sums sums = bessel_series(order, x, -1);
    wide<double> sum =
        (log_of_half(x) + wide<double>{_Known::euler, _Known::euler_low}) * sums.plain +
        -sums.harmonic;
    if (order) sum = sum + wide<double>{-1, 0} / wide<double>{x, 0};
    sum = sum * wide<double>{_Known::two_over_pi, _Known::two_over_pi_low};
    return sum.high + sum.low;
}

template <int = 0> __AW_MATH_COLD double bessel_i(int order, double x) {
    double a = at_most(fabs(x), 800.0), result;
    if (a < hankel_from) {
        result = bessel_series(order, a, 1).plain.high;
    } else {
        hankel_sums sums = hankel(order, a, 1);
        result = exp(a, -8) * ((sums.even - sums.odd) / sqrt(2 * constants<double>::pi * a)) * 256;
    }
    return order ? copysign(result, x) : result;
}

// Steps from orders 0 and 1 up to n: stable for Y, and for J while n < x.
template <int = 0> __AW_MATH double recur_upward(int n, double x, double below, double value) {
    for (int k = 1; k < n && fabs(value) < infinity; k++) {
        double above = fma(2.0 * k / x, value, -below);
        below = value, value = above;
    }
    return n ? value : below;
}

template <int = 0> __AW_MATH_COLD double jn(int n, double x) {
    if (n < 0) return not_a_number;
    double zeroth = bessel_j(0, x), first = bessel_j(1, x);
    if (n < 2 || !(fabs(x) <= n)) return recur_upward(n, x, zeroth, first);
    // Downward, the ratios J(k) / J(k - 1) soon forget where they started.
    double ratio = 0, product = 1;
    for (double k = n + 16 + 4 * ceil(sqrt(double(n))); k > 1; k--) {
        ratio = x / fma(-x, ratio, 2 * k);
        if (k <= n) product *= ratio;
    }
    // Start from whichever of the two is further from a zero.
    return product * (fabs(first) > fabs(zeroth) ? first : zeroth * x / fma(-x, ratio, 2.0));
}

template <int = 0> __AW_MATH_COLD double yn(int n, double x) {
    return n < 0 ? not_a_number : recur_upward(n, x, bessel_y(0, x), bessel_y(1, x));
}

} // namespace __aw_math
