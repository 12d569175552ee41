"""Every arithmetic and conversion form under test.

A form is PTX text in which `d` is the result and `a`, `b`, `c` and `e` are the operands. `p` and
`q` are spare predicates, `s` and `t` spare registers as wide as `d`, and `h0`..`h5` and `w0`..`w7`
spare registers of 16 and 32 bits.
"""

from dataclasses import dataclass
from itertools import pairwise, product

from .operands import FORMATS, Dice, Format, width


@dataclass(frozen=True)
class Form:
    text: str
    result: str
    operands: tuple[str, ...]
    # For a form that is newer than the H100: older instructions that the manual defines it by.
    equivalent: str = ""

    @property
    def approximate(self):
        return ".approx" in self.text or ".full" in self.text


def kind_of(ptx_type):
    if ptx_type[0] in "su":
        return f"b{width(ptx_type)}"
    return ptx_type


def form(opcode, result, *operands):
    names = ", ".join("abce"[: len(operands)])
    return Form(
        f"{opcode} d, {names}",
        kind_of(result),
        tuple(o if o == "step" else kind_of(o) for o in operands),
    )


def spell(*parts):
    """Every opcode made of one choice from each part. Choices are split at spaces; `-` is none."""
    for choice in product(*(part.split() for part in parts)):
        yield ".".join(word for word in choice if word != "-")


def same(arity, *parts):
    """Forms whose result and operands all have the type that ends the opcode."""
    for opcode in spell(*parts):
        yield form(opcode, *[opcode.rsplit(".", 1)[1]] * (arity + 1))


INTEGERS = "u16 s16 u32 s32 u64 s64"
WORDS = "u32 s32"
BITS = "b16 b32 b64"
ROUNDINGS = "rn rz rm rp"
HALVES, BFLOATS = "f16 f16x2", "bf16 bf16x2"
ORDERED = "eq ne lt le gt ge"
FLOAT_TESTS = ORDERED + " equ neu ltu leu gtu geu num nan"


def integer():
    yield from same(2, "add sub mul.lo mul.hi div rem min max", INTEGERS)
    yield from same(2, "add.sat sub.sat min.relu max.relu", "s32")
    yield from same(2, "add min max", "u16x2 s16x2")
    yield from same(2, "min max", "relu", "s16x2")
    yield from same(3, "mad.lo mad.hi sad", INTEGERS)
    yield from same(3, "mad mad24", "hi.sat.s32")
    yield from same(2, "mul24", "lo hi", WORDS)
    yield from same(3, "mad24", "lo hi", WORDS)
    yield from same(1, "abs neg", "s16 s32 s64")
    yield from same(3, "dp4a dp2a.lo dp2a.hi", WORDS, WORDS)
    for t in ("u16", "s16", "u32", "s32"):
        wide = f"b{2 * width(t)}"
        yield form(f"mul.wide.{t}", wide, t, t)
        yield form(f"mad.wide.{t}", wide, t, t, wide)


def carry():
    for t in ("u32", "s32", "u64", "s64"):
        k = kind_of(t)
        steps = [f"{op}.{t} d, a, b" for op in spell("addc subc", "- cc")]
        steps += [f"{op}.{t} d, a, b, c" for op in spell("madc", "lo hi", "- cc")]
        for first, step in product(("add", "sub"), steps):
            # What a borrow leaves for an addition, and a carry for a subtraction, is tested too.
            text = f"{first}.cc.{t} s, c, e; {step}"
            yield Form(text, k, (k,) * 4)
            if ".cc" in step:
                yield Form(f"{text}; {step[:3].replace('mad', 'add')}c.{t} d, 0, 0", k, (k,) * 4)
        for step in (
            f"add.cc.{t} d, a, b",
            f"sub.cc.{t} d, a, b",
            *(f"mad.{half}.cc.{t} d, a, b, c" for half in ("lo", "hi")),
        ):
            yield Form(step, k, (k,) * 3)
            yield Form(f"{step}; addc.{t} d, 0, 0", k, (k,) * 3)


def bits():
    yield from same(2, "and or xor", BITS + " pred")
    yield from same(1, "not", BITS + " pred")
    yield from same(1, "cnot", BITS)
    yield from same(1, "brev", "b32 b64")
    yield from same(3, "prmt.b32")
    for opcode in spell("prmt.b32", "f4e b4e rc8 ecl ecr rc16"):
        yield form(opcode, "b32", "b32", "b32", "b32")
    for selector in (
        0x3210,
        0x0123,
        0x5410,
        0x7632,
        0x4321,
        0x8880,
        0x9910,
        0x7770,
        0xBA98,
        0x6420,
    ):
        yield Form(f"prmt.b32 d, a, b, {selector:#x}", "b32", ("b32", "b32"))
    for t in ("b32", "b64"):
        yield from (form(f"{op}.{t}", "b32", t) for op in ("popc", "clz"))
        yield form(f"bfi.{t}", t, t, t, "count", "count")
    for t in ("u32", "s32", "u64", "s64"):
        yield from (form(op, "b32", t) for op in spell("bfind", "- shiftamt", t))
        yield form(f"bfe.{t}", t, t, "count", "count")
    for op, types in (("shl", BITS), ("shr", f"{BITS} {INTEGERS}")):
        yield from (form(f"{op}.{t}", t, t, "count") for t in types.split())
    yield form("fns.b32", "b32", "b32", "index", "step")
    for mode in ("clamp", "wrap"):
        yield from (form(op, "b32", "b32", "count") for op in spell("szext", mode, WORDS))
        yield from (
            form(op, "b32", "b32", "b32", "count") for op in spell("shf", "l r", mode, "b32")
        )
        yield form(f"bmsk.{mode}.b32", "b32", "count", "count")
    for table in range(256):
        yield Form(f"lop3.b32 d, a, b, c, {table:#04x}", "b32", ("b32",) * 3)
    for op in ("and", "or"):
        yield Form(f"lop3.{op}.b32 w0|d, a, b, c, 0x80, e", "pred", ("b32", "b32", "b32", "pred"))
        yield Form(f"lop3.{op}.b32 d|p, a, b, c, 0x96, e", "b32", ("b32", "b32", "b32", "pred"))


def floating():
    for modifiers in (("- ftz", "- sat", "f32"), ("f64",)):
        yield from same(2, "add sub mul", "- " + ROUNDINGS, *modifiers)
        yield from same(3, "fma mad", ROUNDINGS, *modifiers)
    types = "f32 ftz.f32 f64"
    yield from same(2, "div", ROUNDINGS, types)
    yield from same(1, "rcp sqrt", ROUNDINGS, types)
    yield from same(1, "abs neg", types)
    yield from same(2, "min max", "- ftz", "- NaN", "- xorsign.abs", "f32")
    yield from same(2, "min max", "f64")
    yield from same(2, "copysign", "f32 f64")
    for op, t, constant in product(("min", "max"), ("f32", "f64"), ("0.0", "-0.0", "1.0")):
        yield Form(f"{op}.{t} d, {constant}, a", t, (t,))
    yield Form("mul.rn.ftz.f32 t, a, b; max.ftz.f32 d, t, c", "f32", ("f32",) * 3)
    for t in ("f32", "f64"):
        for op in spell("testp", "finite infinite number notanumber normal subnormal", t):
            yield form(op, "pred", t)


def flushing():
    """Kernels in which everything flushes, so that the engine leaves flushing to the processor."""
    yield from same(2, "add sub mul", "- rn", "ftz", "- sat", "f32")
    yield from same(2, "div.rn min max", "ftz.f32")
    yield from same(3, "fma.rn.ftz", "- sat", "f32")
    yield from same(1, "rcp.rn sqrt.rn abs neg", "ftz.f32")
    yield from same(1, "cvt", "- rni rmi rpi", "ftz.f32.f32")
    yield from (form(op, "pred", "f32", "f32") for op in spell("setp", "eq lt geu", "ftz.f32"))
    yield from (form(op, "b32", "f32") for op in spell("cvt", "rzi rmi rpi", "ftz.s32.f32"))
    yield form("slct.ftz.b32.f32", "b32", "b32", "b32", "f32")
    yield form("cvt.ftz.f64.f32", "f64", "f32")
    yield form("cvt.rn.f16.f32", "f16", "f32")
    yield form("cvt.f32.f16", "f32", "f16")
    yield form("cvt.rn.f32.u32", "f32", "b32")
    yield form("copysign.f32", "f32", "f32", "f32")
    for first, second in product(("mul.rn", "max"), ("add.rn", "min", "div.rn")):
        yield Form(f"{first}.ftz.f32 t, a, b; {second}.ftz.f32 d, t, c", "f32", ("f32",) * 3)


def half():
    for modifiers in (("- ftz", "- sat", HALVES), (BFLOATS,)):
        yield from same(2, "add sub mul", "- rn", *modifiers)
    yield from same(3, "fma.rn", "- ftz", "- sat relu", HALVES)
    yield from same(3, "fma.rn", "- relu", BFLOATS)
    yield from same(3, "fma.rn.oob", "- relu", f"{HALVES} {BFLOATS}")
    for ftz, types in (("- ftz", HALVES), ("-", BFLOATS)):
        yield from same(1, "abs neg", ftz, types)
        yield from same(2, "min max", ftz, "- NaN", "- xorsign.abs", types)
    for t, position in product(("f16", "bf16"), "abc"):
        operands = ", ".join("h0" if name == position else name for name in "abc")
        for nan in ("0x7ff7", "0xfff7"):
            yield Form(f"mov.b16 h0, {nan}; fma.rn.oob.{t} d, {operands}", t, (t,) * 3)


def approximate():
    yield from same(2, "div", "approx full", "- ftz", "f32")
    yield from same(1, "rcp sqrt rsqrt sin cos lg2 ex2", "approx", "- ftz", "f32")
    yield from same(1, "rcp.approx.ftz rsqrt.approx.ftz rsqrt.approx", "f64")
    yield from same(1, "tanh.approx", f"f32 {HALVES} {BFLOATS}")
    yield from same(1, "ex2.approx", "f16 f16x2 ftz.bf16 ftz.bf16x2")


def tests_of(t):
    if "f" in t:
        return FLOAT_TESTS
    return {"b": "eq ne", "s": ORDERED, "u": ORDERED + " lo ls hi hs"}[t[0]]


def comparison():
    both = "selp.b16 h0, 1, 0, p; selp.b16 h1, 2, 0, q; or.b16 d, h0, h1"
    scalars = f"{BITS} {INTEGERS} f32 f64".split()
    for t in [*scalars, "f16", "bf16", "f16x2", "bf16x2"]:
        k, flush = kind_of(t), "- ftz" if t in ("f32", "f16", "f16x2") else "-"
        for op in spell("setp", tests_of(t), flush, t):
            yield (
                Form(f"{op} p|q, a, b; {both}", "b16", (k, k))
                if "x2" in t
                else form(op, "pred", t, t)
            )
        last = tests_of(t).split()[-1 if t[0] in "su" or t in BITS else 2]
        for op, c in zip(spell("setp", last, "and or xor", t), ("c", "!c", "c"), strict=True):
            if t in ("f16", "bf16"):
                yield Form(f"{op} d, a, b, {c}", "pred", (k, k, "pred"))
            else:
                yield Form(f"{op} p|q, a, b, {c}; {both}", "b16", (k, k, "pred"))
        results = {"f16": "f16 bf16 u16 s16 u32 s32", "bf16": "u16 s16 u32 s32"}.get(t)
        results = results or (f"{t} u32 s32" if "x2" in t else "u32 s32 f32 f16 bf16")
        for result in results.split():
            for op in spell("set", last, "-" if result == "bf16" else flush, result, t):
                yield form(op, result, t, t)
            yield Form(f"set.{last}.xor.{result}.{t} d, a, b, !c", kind_of(result), (k, k, "pred"))
    for t in scalars:
        k = f"b{width(t)}"
        yield form(f"selp.{t}", k, k, k, "pred")
        yield form(f"slct.{t}.s32", k, k, k, "s32")
        yield from (form(op, k, k, k, "f32") for op in spell("slct", "- ftz", t, "f32"))


def holds(to, source):
    """Whether every integer of one type is a value of another."""
    if to[0] == source[0]:
        return width(to) >= width(source)
    return to[0] == "s" and width(to) > width(source)


def conversion_modifiers(to, source):
    flush = "- ftz" if "f32" in (to, source) else "-"
    clamp = "-" if "bf16" in (to, source) else "- sat"
    if to not in FORMATS and source not in FORMATS:
        return ("-" if holds(to, source) else "- sat",)
    if to not in FORMATS:
        return "rni rzi rmi rpi", flush, clamp if to == "s32" else "-"
    if source not in FORMATS:
        return ROUNDINGS, flush if source == "s32" else "-", clamp if source == "s32" else "-"
    if to == source:
        return "- rni rzi rmi rpi", flush, clamp
    return "-" if width(to) > width(source) else ROUNDINGS, flush, clamp


def conversion():
    types = f"u8 s8 {INTEGERS} f16 bf16 f32 f64".split()
    for to, source in product(types, types):
        if "bf16" in (to, source) and 8 in (width(to), width(source)):
            continue
        # Bytes travel in wider registers, which tests the extension of results too.
        result, operand = ("b32" if width(t) == 8 else t for t in (to, source))
        for op in spell("cvt", *conversion_modifiers(to, source), to, source):
            yield form(op, result, operand)
    for op in spell("cvt", "u16.s32 s16.u32 s32.s16 u32.s16 rzi.s16.f32 rzi.u32.f32"):
        yield Form(f"{op} s, a; mov.b64 d, s", "b64", ("f32" if "f32" in op else "b64",))


def narrowing():
    for op in spell("cvt", "rn rz", "relu satfinite relu.satfinite", "f16 bf16", "f32"):
        yield form(op, op.split(".")[-2], "f32")
    for op in spell("cvt", "rn rz", "- relu", "- satfinite", "f16x2 bf16x2", "f32"):
        yield form(op, op.split(".")[-2], "f32", "f32")
    for op in spell("cvt", "rna rna.satfinite rn rz rn.relu rz.relu", "tf32.f32"):
        yield form(op, "b32", "f32")
    for relu, t in product(("", ".relu"), ("e4m3x2", "e5m2x2")):
        yield form(f"cvt.rn.satfinite{relu}.{t}.f32", "b16", "f32", "f32")
        yield Form(f"cvt.rn.satfinite{relu}.{t}.f32 d, a, a", "b16", ("f32",))
        yield form(f"cvt.rn.satfinite{relu}.{t}.f16x2", "b16", "f16x2")
        yield form(f"cvt.rn{relu}.f16x2.{t}", "f16x2", "b16")
    yield from same(2, "cvt.pack.sat", "u16 s16", "s32")
    yield from same(3, "cvt.pack.sat", "u8 s8 u4 s4 u2 s2", "s32.b32")


def scalar_video():
    dice, three = Dice("scalar video"), ("b32",) * 3
    parts = ("", "", ".b0", ".b1", ".b2", ".b3", ".h0", ".h1")

    def variants(opcode, b_kind="b32"):
        """One form of each of the three kinds, and one on whole words."""
        kinds = ("b32", b_kind, "b32")
        a, b = (f"{name}{dice.pick(parts)}" for name in "ab")
        yield Form(f"{opcode} d, a, b", "b32", kinds[:2])
        yield Form(
            f"{opcode}.{dice.pick(('add', 'min', 'max'))} d, {a}, b{dice.pick(parts)}, c",
            "b32",
            kinds,
        )
        yield Form(f"{opcode} d{dice.pick(parts[2:])}, a{dice.pick(parts)}, {b}, c", "b32", kinds)

    for opcode in spell("vadd vsub vabsdiff vmin vmax", WORDS, WORDS, WORDS, "- sat"):
        yield from variants(opcode)
    for opcode in spell("vshl vshr", WORDS, WORDS, "u32", "- sat", "clamp wrap"):
        yield from variants(opcode, "count")
    for opcode in spell("vset", WORDS, WORDS, ORDERED):
        yield from variants(opcode)
    for types, sat, scale in product(
        spell(WORDS, WORDS, WORDS), ("", ".sat"), ("", ".shr7", ".shr15")
    ):
        yield Form(f"vmad.{types}{sat}{scale} d, a, b, c", "b32", three)
        po, a, b, c = dice.pick(
            (
                (".po", "", "", ""),
                ("", "-", "", ""),
                ("", "", "-", ""),
                ("", "", "", "-"),
                ("", "-", "-", "-"),
            )
        )
        text = (
            f"vmad.{types}{po}{sat}{scale} d, {a}a{dice.pick(parts)}, {b}b{dice.pick(parts)}, {c}c"
        )
        yield Form(text, "b32", three)


def simd_video():
    dice, three = Dice("SIMD video"), ("b32",) * 3
    for lanes, letter in ((2, "h"), (4, "b")):
        arithmetic = " ".join(
            f"v{op}{lanes}" for op in ("add", "sub", "avrg", "absdiff", "min", "max")
        )
        types = "u32.u32.u32 s32.s32.s32 u32.s32.u32 s32.u32.s32"
        opcodes = [
            *spell(arithmetic, types, "- sat add"),
            *spell(f"vset{lanes}", "u32.u32 s32.s32 s32.u32", ORDERED, "- add"),
        ]
        for opcode in opcodes:
            if "s32" not in opcode or "u32" not in opcode:
                yield Form(f"{opcode} d, a, b, c", "b32", three)
                continue
            written = 1 + dice.below((1 << lanes) - 1)
            mask = "".join(str(i) for i in reversed(range(lanes)) if written >> i & 1)
            a, b = ("".join(str(dice.below(2 * lanes)) for _ in range(lanes)) for _ in "ab")
            yield Form(f"{opcode} d.{letter}{mask}, a.{letter}{a}, b.{letter}{b}, c", "b32", three)


def newer():
    for op, names in (("add", "ab"), ("sub", "ab"), ("mul", "ab"), ("fma", "abc")):
        for opcode in spell(op, "rn rm", "- ftz"):
            steps = [f"mov.b64 {{w{2 * i}, w{2 * i + 1}}}, {name}" for i, name in enumerate(names)]
            for side in (0, 1):
                sources = ", ".join(f"w{2 * i + side}" for i in range(len(names)))
                steps.append(f"{opcode}.f32 w{6 + side}, {sources}")
            text = f"{opcode}.f32x2 d, {', '.join(names)}"
            yield Form(
                text, "f32x2", ("f32x2",) * len(names), "; ".join([*steps, "mov.b64 d, {w6, w7}"])
            )
    for t, modifiers in product(("f16", "bf16"), spell("rn rz", "- sat")):
        for op in ("add", "sub"):
            older = f"cvt.f32.{t} w0, a; {op}.{modifiers}.f32 d, w0, b"
            yield Form(f"{op}.{modifiers}.f32.{t} d, a, b", "f32", (t, "f32"), older)
        older = f"cvt.f32.{t} w0, a; cvt.f32.{t} w1, b; fma.{modifiers}.f32 d, w0, w1, c"
        yield Form(f"fma.{modifiers}.f32.{t} d, a, b, c", "f32", (t, t, "f32"), older)
    for opcode in spell("min max", "- ftz", "- NaN"):
        older = f"{opcode}.f32 w0, a, b; {opcode}.f32 d, w0, c"
        yield Form(f"{opcode}.f32 d, a, b, c", "f32", ("f32",) * 3, older)
        older = "abs.f32 w1, a; abs.f32 w2, b; abs.f32 w3, c; "
        older += f"{opcode}.f32 w0, w1, w2; {opcode}.f32 d, w0, w3"
        yield Form(f"{opcode}.abs.f32 d, a, b, c", "f32", ("f32",) * 3, older)


def tiny_floats():
    """The formats of 6 and 4 bits, each defined by a search through all its values."""
    formats = (("e2m3x2", 2, 3), ("e3m2x2", 3, 2), ("e2m1x2", 2, 1))
    for (name, exponent, fraction), relu in product(formats, ("", ".relu")):
        sign, shift = 1 << exponent + fraction, 4 if name == "e2m1x2" else 8
        # These formats have no infinity. One more bit of exponent keeps the top codes finite.
        scale = 2 ** (1 << exponent - 1)
        values = [Format(exponent + 1, fraction).value(code) * scale for code in range(sign)]
        holder = ".reg .b8 byte;" if shift == 4 else ".reg .b16 byte;"

        steps = ["abs.f32 w0, a", "mov.b16 h0, 0"]
        for code, (low, high) in enumerate(pairwise(values), 1):
            middle = FORMATS["f32"].near((low + high) / 2)
            test = "gtu" if code & 1 else "geu"
            steps += [f"setp.{test}.f32 p, w0, 0f{middle:08x}", f"@p mov.b16 h0, {code}"]
        steps += ["setp.num.f32 p, a, a", "setp.lt.and.s32 p, a, 0, p"]
        steps.append("@p mov.b16 h0, 0" if relu else f"@p or.b16 h0, h0, {sign}")
        steps.append(f"mul.lo.u16 d, h0, {1 + (1 << shift)}")
        text = f"cvt.rn.satfinite{relu}.{name}.f32 byte, a, a; cvt.u16.u{2 * shift} d, byte"
        yield Form(f"{holder} {text}", "b16", ("f32",), "; ".join(steps))

        steps = [f"and.b16 h0, a, {sign - 1}"]
        for code, value in enumerate(values):
            bits = FORMATS["f16"].near(value) if value else 0
            steps += [f"setp.eq.b16 p, h0, {code}", f"@p mov.b16 d, {bits}"]
        steps += [f"and.b16 h0, a, {sign}", "setp.ne.b16 p, h0, 0"]
        steps.append("@p mov.b16 d, 0" if relu else "@p or.b16 d, d, 0x8000")
        text = f"cvt.u{2 * shift}.u16 byte, a; cvt.rn{relu}.f16x2.{name} w0, byte"
        yield Form(f"{holder} {text}; mov.b32 {{d, h0}}, w0", "b16", ("b16",), "; ".join(steps))


GROUPS = {
    group.__name__: group
    for group in (
        integer,
        carry,
        bits,
        floating,
        flushing,
        half,
        approximate,
        comparison,
        conversion,
        narrowing,
        scalar_video,
        simd_video,
        newer,
        tiny_floats,
    )
}
