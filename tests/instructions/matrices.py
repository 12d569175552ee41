"""The matrix instructions under test. Each runs in one warp, on a few pages of its own.

Products take small integers, so that their results do not depend on the order of the sums. The
exception is .f64, whose order and rounding are defined.
"""

import re
from array import array
from dataclasses import dataclass

from .forms import spell
from .kernels import header
from .operands import FORMATS, Dice, Format, typecode, width

PAGE = 8192
PER_KERNEL = 2
SHAPES = "m16n16k16 m8n32k16 m32n8k16"
METADATA = {"one of two": (4, 14), "two of four": (4, 8, 9, 12, 13, 14)}
TINY = {"e4m3": Format(4, 3), "e5m2": Format(5, 2)}


@dataclass(frozen=True)
class Case:
    """`body` reads page i at [%page<i>], filled with elements of `pages[i]`, and writes [%out]."""

    text: str
    body: str
    pages: tuple[str, ...]


def bits_of(element):
    return {"tf32": 32, "e4m3": 8, "e5m2": 8}.get(element) or width(element)


def page(element, dice):
    if element == "index":
        return array("H", range(PAGE // 2)).tobytes()
    if element in METADATA:
        places = METADATA[element]
        return bytes(dice.pick(places) | dice.pick(places) << 4 for _ in range(PAGE))
    count = PAGE * 8 // bits_of(element)
    if element == "f64":
        return array("d", (dice.bits(53) / 2**52 - 1 for _ in range(count))).tobytes()
    if element == "s32":
        ends = (0, 2**31 - 64, 2**31)
        return array("I", (dice.pick(ends) + dice.bits(6) for _ in range(count))).tobytes()
    if element[0] in "sub" and element != "bf16":
        return dice.bits(8 * PAGE).to_bytes(PAGE, "little")
    f = TINY.get(element) or FORMATS[element.replace("tf", "f")]
    # The hardware ignores the last 13 bits of a .tf32.
    values = [f.near(n) | (0x1FFF if element == "tf32" else 0) if n else 0 for n in range(-4, 5)]
    return array(
        typecode(f"b{bits_of(element)}"), (dice.pick(values) for _ in range(count))
    ).tobytes()


def sizes(shape):
    return dict(zip("mnk", map(int, re.findall(r"\d+", shape)), strict=True))


class Fragment:
    def __init__(self, name, shape, element, wmma):
        size = sizes(shape)
        rows, columns = {"a": "mk", "b": "kn"}.get(name, "mn")
        self.bits = 64 if element == "f64" else 32
        count = size[rows] * size[columns] * bits_of(element) // (32 * self.bits)
        if element == "f16" and wmma and name in "ab":
            count = 8
        if shape == "m8n8k4" and element != "f64":
            count = (8 if name in "cd" else 4) * bits_of(element) // 32
        self.names = [f"{name}{i}" for i in range(count)]
        self.declare = f".reg .b{self.bits} {name}<{count}>;"

    def __str__(self):
        return "{" + ", ".join(self.names) + "}"

    def load(self, index):
        """A lane has 8 bytes for each register, whatever its width."""
        lines = [
            f"ld.global.b64 %slot, [%own{index}+{256 * i}]; cvt.u{self.bits}.u64 {name}, %slot;"
            for i, name in enumerate(self.names)
        ]
        return self.declare + "".join(lines)

    def store(self):
        return "".join(
            f"cvt.u64.u{self.bits} %slot, {name}; st.global.b64 [%mine+{256 * i}], %slot;"
            for i, name in enumerate(self.names)
        )


def wmma_access():
    shapes = [(shape, "f16 bf16 s8", "f16 f32 s32") for shape in SHAPES.split()]
    shapes += [("m16n16k8", "tf32", "f32"), ("m8n8k4", "f64", "f64")]
    shapes += [("m8n8k32", "s4", "s32"), ("m8n8k128", "b1", "s32")]
    for shape, factors, sums in shapes:
        for name, elements in (("a", factors), ("b", factors), ("c", sums), ("d", sums)):
            for words in spell("row col", elements):
                layout, element = words.split(".")
                if bits_of(element) < 8 and layout != {"a": "row", "b": "col"}[name]:
                    continue
                registers = Fragment(name, shape, element, wmma=True)
                stride = "" if shape == "m32n8k16" else f", {256 if bits_of(element) < 8 else 48}"
                suffix = (
                    f"{name}.sync.aligned.{layout}.{shape}{'.global' * (layout == 'row')}.{element}"
                )
                if name == "d":
                    text = f"wmma.store.{suffix} [%out], {registers}{stride}"
                    yield Case(text, f"{registers.load(0)} {text};", ("index",))
                else:
                    text = f"wmma.load.{suffix} {registers}, [%page0]{stride}"
                    data = "index" if bits_of(element) > 8 else "u8"
                    yield Case(text, f"{registers.declare} {text}; {registers.store()}", (data,))


def wmma_products():
    rows = [(shape, "row.col", "f16", "f32", "f32", "f32.f32") for shape in SHAPES.split()]
    rows += [(shape, "col.row", "s8", "s32", "s32", "s32.s8.s8.s32") for shape in SHAPES.split()]
    rows += [
        ("m16n16k16", "col.row", "f16", "f16", "f16", "f16.f16"),
        ("m8n32k16", "row.row", "f16", "f16", "f32", "f32.f16"),
        ("m32n8k16", "col.col", "f16", "f32", "f16", "f16.f32"),
        ("m16n16k16", "row.row", "u8", "s32", "s32", "s32.u8.u8.s32.satfinite"),
        ("m8n32k16", "col.col", "bf16", "f32", "f32", "f32.bf16.bf16.f32"),
        ("m16n16k8", "row.row", "tf32", "f32", "f32", "f32.tf32.tf32.f32"),
        ("m8n8k32", "row.col", "u4", "s32", "s32", "s32.u4.u4.s32"),
        ("m8n8k128", "row.col", "b1", "s32", "s32", "s32.b1.b1.s32"),
    ]
    rows += [
        ("m8n8k4", "row.col", "f64", "f64", "f64", t) for t in spell("- rm", "f64.f64.f64.f64")
    ]
    for shape, layouts, factor, addend, result, types in rows:
        a, b, c, d = (
            Fragment(name, shape, element, wmma=True)
            for name, element in zip("abcd", (factor, factor, addend, result), strict=True)
        )
        body = d.declare
        for i, (name, registers, layout, element) in enumerate(
            zip(
                "abc",
                (a, b, c),
                [*layouts.split("."), "row"],
                (factor, factor, addend),
                strict=True,
            )
        ):
            load = f"wmma.load.{name}.sync.aligned.{layout}.{shape}.{element}"
            body += f"{registers.declare} {load} {registers}, [%page{i}];"
        text = f"wmma.mma{'.xor.popc' * (factor == 'b1')}.sync.aligned.{layouts}.{shape}.{types}"
        yield Case(text, f"{body} {text} {d}, {a}, {b}, {c}; {d.store()}", (factor, factor, addend))


def mma_products():
    opcodes = [
        *spell("m8n8k4", "row.col col.row", "f16.f16.f16.f16 f32.f16.f16.f32"),
        "m8n8k4.row.row.f32.f16.f16.f16",
        *spell("m16n8k8 m16n8k16", "row.col", "f16.f16.f16.f16 f32.f16.f16.f32 f32.bf16.bf16.f32"),
        *spell("m16n8k4 m16n8k8", "row.col.f32.tf32.tf32.f32"),
        *spell("m8n8k4 m16n8k4 m16n8k8 m16n8k16", "row.col.f64.f64.f64.f64"),
        *spell("m8n8k16 m16n8k16", "row.col.s32.s8.u8.s32"),
        *spell("m8n8k32 m16n8k32", "row.col.s32.u4.s4.s32"),
        "m16n8k32.row.col.satfinite.s32.s8.s8.s32",
        "m16n8k64.row.col.s32.s4.s4.s32",
        "m16n8k32.row.col.f32.e4m3.e5m2.f32",
        *spell("m8n8k128 m16n8k128", "row.col.s32.b1.b1.s32.and.popc"),
        "m16n8k256.row.col.s32.b1.b1.s32.xor.popc",
    ]
    for opcode in opcodes:
        shape, *words = opcode.split(".")
        types = [word for word in words if word[-1].isdigit()]
        d, a, b, c = (
            Fragment(name, shape, t, wmma=False) for name, t in zip("dabc", types, strict=True)
        )
        text = f"mma.sync.aligned.{opcode}"
        body = f"{d.declare} {a.load(0)} {b.load(1)} {c.load(2)}"
        body += f"{text} {d}, {a}, {b}, {c}; {d.store()}"
        yield Case(text, body, tuple(types[1:]))


def sparse_products():
    rows = [
        ("m16n8k16.row.col.f16.f16.f16.f16", 3),
        ("m16n8k32.row.col.f32.bf16.bf16.f32", 1),
        ("m16n8k8.row.col.f32.tf32.tf32.f32", 2),
        ("m16n8k16.row.col.f32.tf32.tf32.f32", 0),
        ("m16n8k32.row.col.s32.s8.u8.s32", 1),
        ("m16n8k64.row.col.s32.u8.s8.s32", 0),
        ("m16n8k64.row.col.s32.s4.u4.s32", 1),
        ("m16n8k128.row.col.s32.u4.u4.s32", 0),
    ]
    for opcode, selector in rows:
        shape, _, _, *types = opcode.split(".")
        d, a, b, c = (Fragment(name, shape, types[i], wmma=False) for i, name in enumerate("dabc"))
        del a.names[len(a.names) // 2 :]
        text = f"mma.sp.sync.aligned.{opcode}"
        body = f"{d.declare} {a.load(0)} {b.load(1)} {c.load(2)} ld.global.b32 w0, [%own3];"
        body += f"{text} {d}, {a}, {b}, {c}, w0, {selector}; {d.store()}"
        yield Case(text, body, (*types[1:], "one of two" if "tf32" in types else "two of four"))


def tile_moves():
    # Each lane names a different row of 16 bytes. Every lane also has its own 16 bytes at w1.
    setup = """.reg .b32 x<4>; .reg .b64 generic; bar.sync 0;
        mov.u32 w1, tiles; mul.lo.u32 w0, %lane, 13; and.b32 w0, w0, 31; mad.lo.u32 w0, w0, 16, w1;
        mad.lo.u32 w1, %lane, 16, w1; cvt.u64.u32 generic, w0; cvta.shared.u64 generic, generic;"""
    setup += "".join(f"ld.global.b32 x{i}, [%own0+{256 * i}];" for i in range(4))
    setup += "st.shared.v4.b32 [w1], {x0, x1, x2, x3}; bar.sync 0;"
    finish = "".join(f"st.global.b32 [%mine+{256 * i}], x{i};" for i in range(4))
    for suffix in spell("sync.aligned.m8n8", "x1 x2 x4", "- trans"):
        registers = "{" + ", ".join(f"x{i}" for i in range(int(suffix.split("x")[1][0]))) + "}"
        space, address = ("", "[generic]") if "x2" in suffix else (".shared", "[w0]")
        text = f"ldmatrix.{suffix}{space}.b16"
        yield Case(text, f"{setup} {text} {registers}, {address}; {finish}", ("index",))
        text = f"stmatrix.{suffix}{space}.b16"
        reload = "bar.sync 0; ld.shared.v4.b32 {x0, x1, x2, x3}, [w1];"
        yield Case(text, f"{setup} {text} {address}, {registers}; {reload} {finish}", ("index",))
    text = "movmatrix.sync.aligned.m8n8.trans.b16"
    yield Case(text, f"{setup} {text} x0, x1; {finish}", ("index",))


GROUPS = {
    group.__name__: group
    for group in (wmma_access, wmma_products, mma_products, sparse_products, tile_moves)
}


def build(cases):
    lines = [
        header(),
        ".shared .align 16 .b8 tiles[512];",
        ".reg .b64 %page<4>, %own<4>, %out, %mine, %slot;",
    ]
    source = b""
    for index, case in enumerate(cases):
        dice = Dice(case.text)
        for i, element in enumerate(case.pages):
            lines.append(f"add.u64 %page{i}, %source, {len(source)};")
            lines.append(f"mad.wide.u32 %own{i}, %lane, 8, %page{i};")
            source += page(element, dice)
        lines.append(f"add.u64 %out, %result, {index * PAGE}; mad.wide.u32 %mine, %lane, 8, %out;")
        lines.append(f"{{ {case.body} }}")
    return "\n".join([*lines, "ret;", "}", ""]), source


def run(device, cases):
    """Yields the page that each case writes."""
    for start in range(0, len(cases), PER_KERNEL):
        batch = cases[start : start + PER_KERNEL]
        ptx, source = build(batch)
        data = device.run(ptx, 1, source, len(batch) * PAGE)
        yield from (data[i * PAGE : (i + 1) * PAGE] for i in range(len(batch)))
