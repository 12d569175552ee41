// Functions whose results are exact: rounding, exponents, neighbours and remainders.
#pragma once

#include <anywarp/math/real.h>

namespace __aw_math {

// Adding the largest number below one half takes ties away from zero, and nothing else.
template <class _Real> __AW_MATH _Real round(_Real x) {
    return trunc(x + copysign(from_bits(to_bits(_Real(0.5)) - 1), x));
}

template <class _Real> __AW_MATH _Real fdim(_Real x, _Real y) { return x <= y ? 0 : x - y; }

template <class _Real> __AW_MATH _Real modf(_Real x, _Real *whole) {
    *whole = trunc(x);
    return copysign(x == *whole ? 0 : x - *whole, x);
}

template <class _Real> __AW_MATH bool is_ordinary(_Real x) { return x != 0 && fabs(x) < infinity; }

template <class _Real> __AW_MATH _Real frexp(_Real x, int *exponent) {
    typedef format<_Real> _Format;
    bool tiny = fabs(x) < _Format::smallest;
    _Real normal = tiny ? x * _Format::whole : x;
    int shift = int(to_bits(fabs(normal)) >> _Format::fraction) - (_Format::bias - 1);
    *exponent = !is_ordinary(x) ? 0 : tiny ? shift - _Format::fraction : shift;
    return is_ordinary(x) ? add_to_exponent(normal, bits_of<_Real>(-shift)) : x;
}

template <class _Real> __AW_MATH int ilogb(_Real x) {
    int exponent;
    frexp(x, &exponent);
    return is_ordinary(x) ? exponent - 1 : fabs(x) == infinity ? __INT_MAX__ : -__INT_MAX__ - 1;
}

template <class _Real> __AW_MATH _Real logb(_Real x) {
    return is_ordinary(x) ? _Real(ilogb(x)) : x == 0 ? _Real(-infinity) : fabs(x);
}

template <class _Real, class _Int> __AW_MATH _Real ldexp(_Real x, _Int n) {
    const int bias = format<_Real>::bias;
    if (__AW_SELDOM(n > bias || n < 1 - bias)) {
        // Only the last product can round, since the mantissa stays normal until then.
        int exponent;
        x = frexp(x, &exponent);
        exponent += int(at_most(at_least(n, _Int(-4 * bias)), _Int(4 * bias)));
        exponent = at_most(at_least(exponent, 4 - 2 * bias), 2 * bias);
        x *= power_of_two<_Real>(exponent / 2);
        n = exponent - exponent / 2;
    }
    return x * power_of_two<_Real>(int(n));
}

template <class _Real> __AW_MATH _Real nextafter(_Real x, _Real toward) {
    if (x != x || toward != toward) return x + toward;
    if (x == toward) return toward;
    if (x == 0) return copysign(from_bits(bits_of<_Real>(1)), toward);
    return from_bits((x < toward) == (x > 0) ? to_bits(x) + 1 : to_bits(x) - 1);
}

// Division of positive numbers whose quotient is below 2^fraction: rounding can then make it too
// large only by one, and the remainder is exact.
template <class _Real> struct division {
    _Real quotient, rest;
};
template <class _Real> __AW_MATH division<_Real> divide(_Real a, _Real b) {
    _Real quotient = trunc(rounded_quotient(a, b)), rest = a < b ? a : fma(-quotient, b, a);
    return {rest < 0 ? quotient - 1 : quotient, rest < 0 ? rest + b : rest};
}

// Takes multiples of b from a until `divide` can finish.
template <class _Real> __AW_MATH_COLD _Real shorten_dividend(_Real a, _Real b) {
    if (!(a < infinity && b > 0)) return not_a_number;
    while (a >= b * format<_Real>::whole)
        a = divide(a, ldexp(b, ilogb(a) - ilogb(b) - (format<_Real>::fraction - 1))).rest;
    return a;
}

template <class _Real> __AW_MATH _Real fmod(_Real x, _Real y) {
    _Real a = fabs(x), b = fabs(y);
    if (__AW_SELDOM(a >= b * format<_Real>::whole)) a = shorten_dividend(a, b);
    return copysign(divide(a, b).rest, x);
}

template <class _Real> __AW_MATH _Real remquo(_Real x, _Real y, int *quotient) {
    _Real b = fabs(y);
    division<_Real> last = divide(fmod(fabs(x), 8 * b), b);
    int count = last.quotient < 8 ? int(last.quotient) : 0;
    if (2 * last.rest > b || (2 * last.rest == b && count % 2)) last.rest -= b, count++;
    *quotient = (x < 0) != (y < 0) ? -(count % 8) : count % 8;
    return __builtin_signbit(x) ? -last.rest : last.rest;
}

template <class _Real> __AW_MATH _Real remainder(_Real x, _Real y) {
    int quotient;
    return remquo(x, y, &quotient);
}

// A quiet NaN whose payload is the decimal, octal or hexadecimal number in `tag`.
template <class _Real> __AW_MATH _Real nan(const char *tag) {
    unsigned base = !tag || *tag != '0' ? 10 : (*++tag | 32) == 'x' ? (tag++, 16) : 8;
    bits_of<_Real> payload = 0;
    for (; tag && *tag; tag++) {
        unsigned digit = *tag <= '9' ? *tag - '0' : *tag < 'A' ? base : (*tag | 32) - 'a' + 10;
        if (digit >= base) return not_a_number;
        payload = payload * base + digit;
    }
    return from_bits(to_bits(_Real(not_a_number)) |
                     (payload & (to_bits(format<_Real>::smallest) - 1)));
}

} // namespace __aw_math
