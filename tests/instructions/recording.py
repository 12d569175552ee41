"""What a GPU gave: a hash for each exact form, and every value for each approximate one."""

import hashlib
import lzma
from array import array
from pathlib import Path

from .operands import CASES, FORMATS, typecode

FOLDER = Path(__file__).parent / "recorded"


def has_free_nan(form):
    """Whether a NaN result may have any sign and payload, as docs/numerics.md describes."""
    return form.result in ("f32", "f64", "f32x2") or (
        form.result in FORMATS and form.operands == ("f64",)
    )


def digest(data):
    return hashlib.sha256(data).hexdigest()[:12]


def digest_of(form, values):
    if has_free_nan(form):
        kind = form.result.removesuffix("x2")
        magnitude, infinity = FORMATS[kind].sign - 1, FORMATS[kind].infinity
        parts = array(typecode(kind), values.tobytes())
        values = array(
            parts.typecode, [magnitude if x & magnitude > infinity else x for x in parts]
        )
    return digest(values)


def write_digests(folder, group, device, digests):
    lines = [f"# Recorded on an {device}", *(f"{value} {text}" for text, value in digests.items())]
    (folder / f"{group}.txt").write_text("\n".join(lines) + "\n")


def read_digests(group):
    lines = (FOLDER / f"{group}.txt").read_text().splitlines()[1:]
    return {text: value for value, text in (line.split(" ", 1) for line in lines)}


def write_values(folder, results):
    (folder / "approximate.xz").write_bytes(lzma.compress(b"".join(map(bytes, results))))


def read_values(forms):
    """In the order of the forms, which the digests beside them confirm."""
    data, digests = (
        lzma.decompress((FOLDER / "approximate.xz").read_bytes()),
        read_digests("approximate"),
    )
    for form in forms:
        size = CASES * array(typecode(form.result)).itemsize
        values, data = array(typecode(form.result), data[:size]), data[size:]
        assert digest_of(form, values) == digests[form.text], f"record {form.text} again"
        yield values
