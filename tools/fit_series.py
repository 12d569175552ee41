#!/usr/bin/env python3
"""Derives the maths library's polynomials and constants.

Usage: tools/fit_series.py | clang-format --assume-filename=x.h > include/anywarp/math/series.h

Each series is a weighted minimax fit by Remez's exchange. Its leading coefficients are rounded one
at a time, and the rest fitted again to absorb each rounding error.
"""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from mpmath import mp  # type: ignore[import-not-found, import-untyped, unused-ignore]

Real = Any  # mpmath has no type annotations.
Function = Callable[[Real], Real]

mp.prec = 192
GRID_POINTS = 300
REFITTED = 3


@dataclass(frozen=True)
class Format:
    name: str
    bits: int
    suffix: str

    def round(self, value: Real) -> Real:
        with mp.workprec(self.bits):
            return +value

    def round_down(self, value: Real) -> Real:
        return mp.fadd(value, 0, prec=self.bits, rounding="d")

    def literal(self, value: Real) -> str:
        digits, exponent = float(value).hex().split("p")
        return f"{digits.rstrip('0').rstrip('.')}p{exponent}{self.suffix}"


FLOAT = Format("float", 24, "f")
DOUBLE = Format("double", 53, "")


@dataclass(frozen=True)
class Series:
    """P(u), such that target(u) = head(u) + factor(u) P(u), with the least relative error."""

    name: str
    identity: str
    parts: Callable[[Real], tuple[Real, Real, Real]]  # target, head, factor
    fits: dict[Format, tuple[int, float, float]]  # terms, and the range of u


def both(
    low: float, high: float, single: int, double: int
) -> dict[Format, tuple[int, float, float]]:
    return {FLOAT: (single, low, high), DOUBLE: (double, low, high)}


def odd(function: Function) -> Callable[[Real], tuple[Real, Real, Real]]:
    return lambda z: (function(mp.sqrt(z)) / mp.sqrt(z), 1, z)


def erf_parts(a: Real) -> tuple[Real, Real, Real]:
    # Scaled by the derivative of erf by its exponent, so that the error counted is erf's.
    rest = mp.erfc(a)
    return mp.erf(a), mp.erf(a) + rest * (mp.log(rest) + a), rest * a


def erfcx_parts(q: Real) -> tuple[Real, Real, Real]:
    a = 3 * (1 + q) / (1 - q)
    return (1 + 2 * a) * mp.exp(a * a) * mp.erfc(a), 1, 1 + q


def erfinv_parts(w: Real) -> tuple[Real, Real, Real]:
    x = mp.sqrt(-mp.expm1(-w))
    return mp.erfinv(x), x, x


def stirling_parts(z: Real) -> tuple[Real, Real, Real]:
    x = 1 / mp.sqrt(z)
    rest = mp.loggamma(x) - (x - 0.5) * mp.log(x) + x - mp.log(2 * mp.pi) / 2
    return 1, 1 - rest, 1 / x


EXP = 0.3467  # ln(2) / 2, and room for a rounded quotient
LOG = (-0.29290, 0.41422)
ATANH = 0.029438
QUADRANT = 0.6235  # (pi / 4)^2, and room likewise

SERIES = [
    Series("exp", "e^u = 1 + u + u^2 P", lambda r: (mp.exp(r), 1 + r, r * r),
           both(-EXP, EXP, 5, 10)),
    Series("expm1", "e^u - 1 = u + u^2 P", lambda r: (mp.expm1(r), r, r * r),
           both(-EXP, 0.41, 6, 11)),
    Series("exp2", "2^u = 1 + u P", lambda r: (2**r, 1, r), both(-0.5, 0.5, 6, 11)),
    Series("exp10", "10^u = 1 + u P", lambda r: (10**r, 1, r), both(-0.1506, 0.1506, 6, 11)),
    Series("log", "log(1 + u) = u + u^2 P", lambda f: (mp.log1p(f), f, f * f), {FLOAT: (9, *LOG)}),
    Series("atanh", "2 atanh s = 2s + s u P, u = s^2",
           lambda z: (2 * mp.atanh(mp.sqrt(z)) / mp.sqrt(z), 2, z), both(0, ATANH, 4, 7)),
    Series("atanh_tail", "2 atanh s = 2s + s u (2/3 + u P), u = s^2",
           lambda z: (2 * mp.atanh(mp.sqrt(z)) / mp.sqrt(z), 2 + 2 * z / 3, z * z),
           {DOUBLE: (7, 0, ATANH)}),
    Series("rcbrt", "u^(-1/3) = P", lambda w: (1 / mp.cbrt(w), 0, 1), both(0.353, 2.83, 6, 6)),
    Series("sin", "sin r = r + r u P, u = r^2", odd(mp.sin), both(0, QUADRANT, 3, 6)),
    Series("cos", "cos r = 1 - u/2 + u^2 P, u = r^2",
           lambda z: (mp.cos(mp.sqrt(z)), 1 - z / 2, z * z), both(0, QUADRANT, 3, 6)),
    Series("sinpi", "sin(pi r) = pi r + r u P, u = r^2",
           lambda z: (mp.sinpi(mp.sqrt(z)) / mp.sqrt(z), mp.pi, z), both(0, 0.0625, 3, 6)),
    Series("cospi", "cos(pi r) = 1 + u P, u = r^2", lambda z: (mp.cospi(mp.sqrt(z)), 1, z),
           both(0, 0.0625, 4, 7)),
    Series("atan", "atan a = a + a u P, u = a^2", odd(mp.atan), both(0, 1, 8, 19)),
    Series("asin", "asin a = a + a u P, u = a^2", odd(mp.asin), both(0, 0.25, 5, 12)),
    Series("sinh", "sinh a = a + a u P, u = a^2", odd(mp.sinh), both(0, 1, 4, 7)),
    Series("tanh", "tanh a = a + a u P, u = a^2", odd(mp.tanh),
           {FLOAT: (5, 0, 0.625**2), DOUBLE: (13, 0, 0.75**2)}),
    Series("erf", "erf u = 1 - e^-(u + u P)", erf_parts, {FLOAT: (10, 0, 4), DOUBLE: (24, 0, 6)}),
    Series("erfcx", "(1 + 2a) erfcx a = 1 + (1 + u) P, u = (a - 3) / (a + 3)", erfcx_parts,
           both(-1, 1, 11, 24)),
    Series("erfinv", "erfinv x = x + x P, u = -log(1 - x^2)", erfinv_parts, both(0, 5, 10, 23)),
    Series("rgamma", "1 / gamma(1 + u) = 1 + u P", lambda r: (mp.rgamma(1 + r), 1, r),
           {DOUBLE: (15, -0.5, 0.5)}),
    Series("lgamma1", "lgamma(1 + u) = u P", lambda r: (mp.loggamma(1 + r), 0, r),
           {DOUBLE: (28, -0.5, 0.5)}),
    Series("lgamma2", "lgamma(2 + u) = u P", lambda r: (mp.loggamma(2 + r), 0, r),
           {DOUBLE: (18, -0.5, 0.5)}),
    Series("stirling", "lgamma x = (x - 1/2) log x - x + log(2 pi) / 2 + P / x, u = x^-2",
           stirling_parts, {DOUBLE: (6, 0, 1 / 64)}),
]  # fmt: skip

CONSTANTS = {
    "pi": +mp.pi,
    "ln2": mp.log(2),
    "log2_e": 1 / mp.log(2),
    "log10_e": 1 / mp.log(10),
    "two_thirds": mp.mpf(2) / 3,
    "half_log_2pi": mp.log(2 * mp.pi) / 2,
    "euler": +mp.euler,
    "two_over_pi": 2 / mp.pi,
}
# Every part of these is positive, so that multiplying by them keeps infinities and signed zeros.
POSITIVE_CONSTANTS = {"half_pi": mp.pi / 2, "log10_2": mp.log10(2)}


def peaks(errors: list[Real], level: Real, count: int) -> list[int]:
    """The largest error in each run of one sign that reaches the level, less the smaller ends."""
    found: list[int] = []
    for i, error in enumerate(errors):
        if abs(error) < 0.999 * abs(level):
            continue
        if not found or error * errors[found[-1]] < 0:
            found.append(i)
        elif abs(error) > abs(errors[found[-1]]):
            found[-1] = i
    while len(found) > count:
        found.pop(0 if abs(errors[found[0]]) < abs(errors[found[-1]]) else -1)
    return found


def remez(grid: list[Real], values: list[Real], weights: list[Real], terms: int) -> list[Real]:
    chosen = [i * (len(grid) - 1) // terms for i in range(terms + 1)]
    for _ in range(60):
        rows = [
            [grid[i] ** k for k in range(terms)] + [(-1) ** row / weights[i]]
            for row, i in enumerate(chosen)
        ]
        *coefficients, level = mp.lu_solve(rows, [values[i] for i in chosen])
        errors = [
            (mp.polyval(coefficients[::-1], u) - value) * weight
            for u, value, weight in zip(grid, values, weights, strict=True)
        ]
        if max(map(abs, errors)) < 1.02 * abs(level):
            return list(coefficients)
        chosen = peaks(errors, level, terms + 1)
    raise ArithmeticError("the exchange does not converge")


def fit(series: Series, kind: Format) -> tuple[list[Real], Real]:
    """The coefficients from the highest power down, and their relative error."""
    terms, low, high = series.fits[kind]
    nodes = [(1 - mp.cospi((i + 0.5) / mp.mpf(GRID_POINTS))) / 2 for i in range(GRID_POINTS)]
    grid = [low + (high - low) * node for node in nodes]
    parts = [series.parts(u) for u in grid]
    values = [(target - head) / mp.mpf(factor) for target, head, factor in parts]
    weights = [abs(mp.mpf(factor) / target) for target, _, factor in parts]
    coefficients: list[Real] = []
    for done in range(terms):
        if done <= REFITTED:
            rest = remez(grid, values, weights, terms - done)
        coefficients.insert(0, kind.round(rest.pop(0)))
        values = [(value - coefficients[0]) / u for u, value in zip(grid, values, strict=True)]
        weights = [abs(weight * u) for u, weight in zip(grid, weights, strict=True)]
    return coefficients, max(abs(v * w) for v, w in zip(values, weights, strict=True))


def split(value: Real, kind: Format, positive: bool) -> Iterator[str]:
    for _ in range(3):
        part = kind.round_down(value) if positive else kind.round(value)
        value -= part
        yield kind.literal(part)


def main() -> None:
    print("// Generated by tools/fit_series.py. Change that, not this.")
    print("#pragma once\n\n#include <anywarp/math/real.h>\n\nnamespace __aw_math {\n")
    print("// Each constant is the sum of its parts.")
    print("template <class _Real> struct constants;")
    for kind in (FLOAT, DOUBLE):
        print(f"template <> struct constants<{kind.name}> {{")
        for name, value in (CONSTANTS | POSITIVE_CONSTANTS).items():
            high, low, last = split(value, kind, name in POSITIVE_CONSTANTS)
            third = f", {name}_last = {last}" if name == "half_pi" else ""
            print(f"static constexpr {kind.name} {name} = {high}, {name}_low = {low}{third};")
        print("};")
    bits = int(mp.floor(mp.ldexp(mp.fdiv(2, mp.pi(prec=1400), prec=1400), 64 * 19), prec=1400))
    words = ", ".join(f"{bits >> 64 * i & 2**64 - 1:#018x}" for i in reversed(range(21)))
    print(f"\n// 2 / pi in binary, after two words of zeros.\n#define __AW_TWO_OVER_PI {words}")
    for series in SERIES:
        print(f"\n// {series.identity}")
        for kind in series.fits:
            coefficients, error = fit(series, kind)
            ulps = float(error * 2**kind.bits)
            print(f"{series.name} {kind.name}: {ulps:.3f} ULP", file=sys.stderr)
            print(f"__AW_MATH {kind.name} {series.name}_series({kind.name} u) {{")
            print(f"return horner(u, {', '.join(map(kind.literal, coefficients))});\n}}")
    print("\n} // namespace __aw_math")


if __name__ == "__main__":
    main()
