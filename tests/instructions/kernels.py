"""Runs forms on a device, many to a kernel, since each compilation has a fixed cost."""

import re
from array import array
from dataclasses import dataclass

from .forms import Form
from .operands import ALONE, CASES, column, typecode, width

FORMS_PER_KERNEL = 48
HEADER = """.version {version}
.target {target}
.address_size 64
.visible .entry test(.param .u64 source, .param .u64 result)
{{
.reg .pred p, q;
.reg .b16 h<6>;
.reg .b32 w<8>, %block, %lane, %case;
.reg .b64 %source, %result, %from<9>, %to<9>;
ld.param.u64 %source, [source];
ld.param.u64 %result, [result];
mov.u32 %block, %ctaid.x;
mov.u32 %lane, %tid.x;
"""


@dataclass(frozen=True)
class Trial:
    """A form, with the operands from `first_immediate` on replaced by their values in one case."""

    form: Form
    first_immediate: int = 4
    case: int = 0


def header(newer=False):
    version, target = ("8.8", "sm_100a") if newer else ("8.4", "sm_90")
    return HEADER.format(version=version, target=target)


def columns_of(form):
    if len(form.operands) == 1:
        return [(form.operands[0], ALONE)]
    return [(kind, position) for position, kind in enumerate(form.operands)]


def operands_of(form, case):
    return [column(*key)[case] for key in columns_of(form)]


def load(kind, position, offset):
    name, size = f"%{kind}_{position}", width(kind)
    if kind == "pred":
        return f".reg .pred {name}; ld.global.u8 h0, [%from1+{offset}]; setp.ne.b16 {name}, h0, 0;"
    return f".reg .b{size} {name}; ld.global.b{size} {name}, [%from{size // 8}+{offset}];"


def immediate(name, kind, bits, text):
    """Declarations, and the operand's text. Some operands can only be registers."""
    if kind == "pred":
        return f".reg .pred %{name}; setp.ne.b32 %{name}, {bits}, 0;", f"%{name}"
    if re.search(r"f16|x2|^v|(slct|selp).f", text):
        return f".reg .b{width(kind)} %{name}; mov.b{width(kind)} %{name}, {bits:#x};", f"%{name}"
    return "", {"f32": f"0f{bits:08x}", "f64": f"0d{bits:016x}"}.get(kind, f"{bits:#x}")


def statements(trial, offset, on_h100):
    form, size = trial.form, width(trial.form.result)
    text = form.equivalent if on_h100 and form.equivalent else form.text
    setup, names = "", {}
    for index, (name, (kind, position)) in enumerate(zip("abce", columns_of(form), strict=False)):
        names[name] = f"%{kind}_{position}"
        if index >= trial.first_immediate:
            lines, names[name] = immediate(name, kind, column(kind, position)[trial.case], text)
            setup += lines
    text = re.sub(r"(?<![\w.])[abce]\b", lambda match: names[match[0]], text)
    if form.result == "pred":
        store = f"selp.b16 h0, 1, 0, d; st.global.u8 [%to1+{offset}], h0"
        return f"{{ .reg .pred d; {setup} {text}; {store}; }}"
    store = f"st.global.b{size} [%to{size // 8}+{offset}], d"
    return f"{{ .reg .b{size} d, s, t; {setup} {text}; {store}; }}"


def build(trials, uniform=False, on_h100=False):
    """The kernel's text and its input. Each trial's results take 8 * CASES bytes."""
    lines = [header(newer=not on_h100 and any(trial.form.equivalent for trial in trials))]
    lines.append("mov.u32 %case, %block;" if uniform else "mad.lo.u32 %case, %block, 32, %lane;")
    for size in (1, 2, 4, 8):
        lines.append(f"mad.wide.u32 %from{size}, %case, {size}, %source;")
        lines.append(f"mad.wide.u32 %to{size}, %case, {size}, %result;")
    source = b""
    for key in dict.fromkeys(key for trial in trials for key in columns_of(trial.form)):
        lines.append(load(*key, len(source)))
        source += column(*key).tobytes()
    lines += [statements(trial, i * 8 * CASES, on_h100) for i, trial in enumerate(trials)]
    return "\n".join([*lines, "ret;", "}", ""]), source


def run(device, trials, uniform=False, on_h100=False):
    """Yields each trial's results. With `uniform`, all the lanes of a warp work on one case."""
    for start in range(0, len(trials), FORMS_PER_KERNEL):
        batch = trials[start : start + FORMS_PER_KERNEL]
        ptx, source = build(batch, uniform, on_h100)
        data = device.run(ptx, CASES if uniform else CASES // 32, source, len(batch) * 8 * CASES)
        for i, trial in enumerate(batch):
            kind, offset = trial.form.result, i * 8 * CASES
            yield array(typecode(kind), data[offset : offset + CASES * width(kind) // 8])
