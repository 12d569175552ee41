"""Judges approximate instructions by the error bounds of the PTX manual and by a GPU's results."""

import math

from .kernels import operands_of
from .operands import FORMATS

FUNCTIONS = {
    "div": lambda a, b: a / b,
    "rcp": lambda a: 1 / a,
    "sqrt": math.sqrt,
    "rsqrt": lambda a: a**-0.5,
    "sin": math.sin,
    "cos": math.cos,
    "lg2": math.log2,
    "ex2": lambda a: 2**a,
    "tanh": math.tanh,
}


def ulp(f, value):
    exponent = max(math.frexp(value)[1] - 1, 1 - f.bias) if value else 1 - f.bias
    return math.ldexp(1, exponent - f.fraction)


def bound(words, kind, x, exact):
    """The greatest absolute error allowed. Ulps count from the correctly rounded result."""
    name, step = words[0], ulp(FORMATS[kind], exact)
    if kind == "f64":
        # The manual gives no figure. With .ftz, operand and result have 20 bits of fraction.
        return abs(exact) * 2**-19 if "ftz" in words else 2 * step
    if name in ("sin", "cos"):
        if abs(x) <= 2 * math.pi:
            return 2**-20.5
        return 2**-14.7 * max(1, abs(x) / (100 * math.pi))
    if name == "lg2":
        return 2**-22 * max(1, abs(exact))
    if name == "tanh":
        return {"f32": abs(exact) * 2**-11, "f16": 2**-10.987, "bf16": 2**-8}[kind]
    if name == "ex2" and kind != "f32":
        return max(abs(exact) * (2**-9.9 if kind == "f16" else 2**-7), step)
    if name in ("sqrt", "rsqrt"):
        return abs(exact) * (2**-23 if name == "sqrt" else 2**-22.9)
    return (1.5 if name == "rcp" else 2.5) * step


def acceptable(words, kind, operands, ours, recorded):
    """Special results must be the GPU's. Others must be in bounds of the exact one, or of its."""
    f = FORMATS[kind]
    got, wanted = f.value(ours), f.value(recorded)
    if ours == recorded or (math.isnan(got) and math.isnan(wanted)):
        return True
    if (
        math.isnan(got)
        or math.isnan(wanted)
        or (got == wanted == 0 and words[0] not in ("sin", "cos"))
    ):
        return False
    values = [f.value(operand) for operand in operands]
    if not all(value and math.isfinite(value) for value in values) and words[0] != "div":
        return False
    try:
        exact = FUNCTIONS[words[0]](*values)
    except (ArithmeticError, ValueError):
        return False
    limit = bound(words, kind, values[0], exact)
    # Either may cross to infinity, or to a flushed zero, where the other does not.
    end = math.ldexp(2, f.bias) if kind != "f64" else math.inf
    got, wanted = (max(-end, min(value, end)) for value in (got, wanted))
    if "ftz" in words and abs(abs(exact) - f.value(1 << f.fraction)) <= limit:
        return got == 0 or abs(got - exact) <= limit
    return abs(got - (exact if abs(wanted - exact) <= limit else wanted)) <= limit


def first_failure(form, cases, ours, recorded):
    """The first case that is not acceptable, or None."""
    words, kind = form.text.split()[0].split("."), form.result.removesuffix("x2")
    shifts, mask = ((0, 16), 0xFFFF) if kind != form.result else ((0,), -1)
    for case in cases:
        got, wanted = ours[case], recorded[case]
        for shift in shifts if got != wanted else ():
            operands = [operand >> shift & mask for operand in operands_of(form, case)]
            if not acceptable(words, kind, operands, got >> shift & mask, wanted >> shift & mask):
                return case
    return None
