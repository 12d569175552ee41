// The gamma function and its logarithm. Both precisions are computed in double.
#pragma once

#include <anywarp/math/exponential.h>
#include <anywarp/math/logarithm.h>
#include <anywarp/math/trigonometric.h>

namespace __aw_math {

// lgamma x by Stirling's series, for 8 <= x < 2^60.
template <int = 0> __AW_MATH_LARGE wide<double> stirling(double x) {
    typedef constants<double> _Known;
    double inverse = 1 / x;
    wide<double> rest = exact_sum(_Known::half_log_2pi, -x);
    rest.low += fma(inverse, stirling_series(inverse * inverse), _Known::half_log_2pi_low);
    return wide_log(x) * exact_sum(x, -0.5) + rest;
}

// The product of r + k, for k from first to last.
template <int = 0> __AW_MATH double rising_product(double r, double first, double last) {
    wide<double> product = {1, 0};
    for (double k = first; k <= last; k++) product = product * (r + k);
    return product.high + product.low;
}

template <int = 0> __AW_MATH_LARGE double tgamma(double x) {
    double n = rint(x), r = x - n;
    if (x < 0 && x == n) return not_a_number;
    if (x == 0) return 1 / x;
    // Recurring from gamma(1 + r) makes the factorials exact while they can be.
    if (fabs(x) < 24) {
        double inverse = fma(r, rgamma_series(r), 1.0);
        return n > 0 ? rising_product(r, 1, n - 1) / inverse
                     : 1 / (rising_product(r, n, 0) * inverse);
    }
    wide<double> logarithm = stirling(at_most(fabs(x), 200.0));
    if (!(x < 0)) return exp(logarithm);
    // Reflection, with gamma(-x) in two factors because it overflows before the result vanishes.
    double root = exp(logarithm * -0.5);
    return root * (-constants<double>::pi / (x * sinpi(x))) * root;
}

template <int = 0> __AW_MATH_LARGE double positive_lgamma(double x) {
    if (x >= 0x1p60) return x * (log(x) - 1);
    if (!(x < 8)) return stirling(x).high;
    double n = rint(x), r = x - n;
    if (n == 0) return fma(r, lgamma1_series(r), -log(x));
    if (n == 1) return fma(r, lgamma1_series(r), 0.0);
    return fma(r, lgamma2_series(r), log(rising_product(r, 2, n - 1)));
}

template <int = 0> __AW_MATH_LARGE double lgamma(double x) {
    double a = fabs(x), result = positive_lgamma(a);
    if (!(x < -0x1p-60)) return result;
    if (x == rint(x)) return infinity;
    return log(constants<double>::pi / (a * fabs(sinpi(a)))) - result;
}

} // namespace __aw_math
