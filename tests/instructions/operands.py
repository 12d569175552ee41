"""The operands that every form is run on: one column for each kind of value and operand position.

The recordings depend on every bit of these. A column has three parts:
  cases    0..1023  every pair of edge values in positions 0 and 1
  cases 1024..2047  rows of 32 in which only position 0 changes, so the others can be immediates
  cases 2048..4095  random values, shaped to hit ties, cancellation, overflow and underflow
A form with one operand gets position ALONE, which has many more edge values.
"""

import math
import random
import struct
from array import array
from dataclasses import dataclass
from functools import cache

CASES = 4096
ROWS = range(32, 64)
ALONE = 9


@dataclass(frozen=True)
class Format:
    exponent: int
    fraction: int

    @property
    def sign(self):
        return 1 << self.exponent + self.fraction

    @property
    def bias(self):
        return (1 << self.exponent - 1) - 1

    @property
    def infinity(self):
        return (1 << self.exponent) - 1 << self.fraction

    def power(self, exponent):
        """The bits of 2**exponent, held to the range of the format."""
        biased = exponent + self.bias
        if biased <= 0:
            return (1 << self.fraction) >> 1 - biased
        return min(biased << self.fraction, self.infinity)

    def value(self, bits):
        magnitude = bits & self.sign - 1
        biased, fraction = divmod(magnitude, 1 << self.fraction)
        if magnitude >= self.infinity:
            number = math.nan if fraction else math.inf
        else:
            significand = fraction | (biased > 0) << self.fraction
            number = math.ldexp(significand, max(biased, 1) - self.bias - self.fraction)
        return -number if bits & self.sign else number

    def near(self, number):
        """The bits of a number, rounded towards zero."""
        double = struct.unpack("Q", struct.pack("d", abs(number)))[0]
        exponent = (double >> 52) - 1023
        if not 1 - self.bias <= exponent <= self.bias:
            return self.power(exponent)
        fraction = (double & (1 << 52) - 1) >> 52 - self.fraction
        return self.power(exponent) | fraction | (self.sign if number < 0 else 0)


FORMATS = {"f16": Format(5, 10), "bf16": Format(8, 7), "f32": Format(8, 23), "f64": Format(11, 52)}


def width(kind):
    """A kind is a PTX type, `count` (a shift), `index` (0..31) or `step` (small and signed)."""
    if kind.endswith("x2"):
        return 2 * width(kind[:-2])
    return {"pred": 8, "count": 32, "index": 32, "step": 32}.get(kind) or int(kind.lstrip("bfsu"))


def typecode(kind):
    return {8: "B", 16: "H", 32: "I", 64: "Q"}[width(kind)]


class Dice:
    """Uses only getrandbits, whose sequence is the same in every Python."""

    def __init__(self, seed):
        self.bits = random.Random(seed).getrandbits

    def below(self, limit):
        return self.bits(32) % limit

    def pick(self, choices):
        return choices[self.below(len(choices))]

    def sparse(self, bits):
        """Random leading bits, then a run of zeros or of ones, then perhaps a stray last bit."""
        tail = self.below(bits + 1)
        head = self.bits(bits) >> tail << tail
        return (head - self.bits(1) ^ (self.below(4) == 0)) % (1 << bits)


def float_edges(f):
    one, smallest_normal = f.power(0), 1 << f.fraction
    half_ulp, three = f.power(-f.fraction - 1), f.near(3)
    both = [0, 1, smallest_normal - 1, smallest_normal, one - 1, one, one + 1, f.power(-1)]
    both += [half_ulp, three, f.infinity - 1, f.infinity, f.power(f.bias)]
    nans = [f.infinity + 1, f.sign - 1, f.sign | f.infinity | smallest_normal >> 1]
    rest = [f.power(1), smallest_normal + 1, f.power(f.bias - 1)]
    return both + [bits | f.sign for bits in both] + nans + rest


def integer_edges(bits):
    top, half = 1 << bits - 1, 1 << bits // 2
    values = [0, 1, 2, 3, 7, 10, 31, 32, 127, 128, 255, 256, 1 << 23, (1 << 24) - 1]
    values += [half - 1, half, half // 2, top - 1, top, top + 1, -1, -2, -3, -128, -129, -half]
    values += [0x5555555555555555, 0x8080808080808080, 0x7F7F7F7F7F7F7F7F, 0x80007FFF80007FFF]
    return [value % (1 << bits) for value in [*values, 0x00FF7F80FF007F01, 0x7FFF80007FFF8000]]


def edges(kind):
    if kind in FORMATS:
        return float_edges(FORMATS[kind])
    if kind == "count":
        small = [0, 1, 2, 4, 7, 8, 9, 15, 16, 17, 23, 24, 30, 31, 32, 33, 40, 48, 62, 63, 64, 65]
        return [
            *small,
            128,
            255,
            256,
            257,
            264,
            288,
            1 << 16,
            1 << 31,
            (1 << 32) - 32,
            (1 << 32) - 1,
        ]
    if kind == "step":
        steps = [0, 1, 2, 3, 4, 5, 7, 8, 12, 15, 16, 17, 31, 32, 33, 1 << 20]
        return steps + [(1 << 32) - step for step in [6, *steps[1:]]]
    if kind in ("index", "pred"):
        return [i if kind == "index" else i & 1 for i in range(32)]
    return integer_edges(width(kind))


def random_float(f, dice):
    style = dice.below(8)
    if style == 0:
        return dice.bits(1 + f.exponent + f.fraction)
    centre = {1: 0, 2: 2 * f.bias, 3: f.bias // 2}.get(style, f.bias)
    spread = 3 if dice.bits(1) else min(f.fraction + 2, f.bias)
    biased = min(max(centre + dice.below(2 * spread + 1) - spread, 0), 2 * f.bias)
    fraction = dice.sparse(f.fraction) if dice.bits(1) else dice.bits(f.fraction)
    return dice.bits(1) * f.sign | biased << f.fraction | fraction


def random_value(kind, dice):
    if dice.below(16) == 0 or kind in ("index", "pred", "step"):
        return dice.pick(edges(kind))
    if kind in FORMATS:
        return random_float(FORMATS[kind], dice)
    if kind == "count":
        return dice.below(dice.pick((16, 33, 66)))
    bits, style = width(kind), dice.below(4)
    value = dice.sparse(bits) if style == 0 else dice.bits(bits)
    if style < 2:
        value = (value >> dice.below(bits)) * dice.pick((1, -1))
    return value % (1 << bits)


def lone_edges(kind):
    """Values about the limits of the other types, where conversions change their behaviour."""
    if kind not in FORMATS:
        bits = width(kind)
        around = [(1 << i) + step for i in range(bits) for step in (-1, 0, 1)]
        ties = [
            (1 << i) + (odd << i - precision) + step
            for precision in (8, 11, 24, 53)
            for i in {precision, 15, 24, 30, 31, 53, 62, 63}
            if precision <= i < bits
            for odd in (1, 3)
            for step in (-1, 0, 1)
        ]
        values = sorted({*around, *ties, 65504, 65519, 65520})
        return [sign * value % (1 << bits) for value in values for sign in (1, -1)]
    f = FORMATS[kind]
    exponents = [-150, -149, -134, -133, -127, -126, -25, -24, -17, -16, -15, -14, -10, -9, -7, -6]
    exponents += [-1, 0, 7, 8, 15, 16, 23, 24, 31, 32, 52, 53, 63, 64, 127, 128]
    numbers = [2.0**e * scale for e in exponents for scale in (1, 1.5)]
    numbers += [2.5, 3.5, 126, 127.5, 149, 150, 255.5, 448, 464, 480, 32767.5, 57344, 61440, 65504]
    numbers += [65520, 65535.5, 2**31 - 0.5, 2**32 - 0.5, math.pi / 2, math.pi, 2 * math.pi, 100]
    numbers += [2.0**e * (1 - 2.0**-p) for e in (-126, -14, 128) for p in (8, 9, 11, 12, 24, 25)]
    around = {(f.near(number) + step) % f.sign for number in numbers for step in (-1, 0, 1)}
    return [bits | sign for bits in sorted(around) for sign in (0, f.sign)]


def cancel(kind, position, values, dice):
    """Makes some operands nearly cancel the sum, or the product, of those before them."""
    f = FORMATS[kind]
    for case in range(2048 + position, CASES, 8):
        earlier = math.prod(f.value(column(kind, p)[case]) for p in range(position))
        if math.isfinite(earlier):
            values[case] = (f.near(-earlier) + dice.below(3) - 1) % (2 * f.sign)


@cache
def column(kind, position):
    if kind.endswith("x2"):
        low = column(kind[:-2], position)
        if position == ALONE:
            high = low[1024:2048] + low[:1024] + low[:2047:-1]
        else:
            high = low[1023::-1] + low[2047:1023:-1] + low[:2047:-1]
        return array(
            typecode(kind), (a | b << width(kind) // 2 for a, b in zip(low, high, strict=True))
        )
    dice, edge = Dice(f"{kind} {position}"), edges(kind)
    if position == ALONE:
        values = edge + lone_edges(kind)
    elif position == 0:
        values = edge * 48
    else:
        values = [edge[i // 32] if position == 1 else dice.pick(edge) for i in range(1024)]
        for row in ROWS:
            values += [dice.pick(edge) if row & 1 else random_value(kind, dice)] * 32
    values += [random_value(kind, dice) for _ in range(CASES - len(values))]
    if kind in FORMATS and position in (1, 2):
        cancel(kind, position, values, dice)
    return array(typecode(kind), values)
