"""Compare our constants, layouts and exports with those of an installed NVIDIA toolkit.

Both sets of headers are compiled, and what the compiler made of them is compared.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

SKIPPED = 77
PROBE = "#include <cuda.h>\n#include <cuda_runtime_api.h>\n#include <library_types.h>\n"
LIBRARY_HEADERS = ("cublasLt.h", "cublasXt.h", "cufftXt.h")
LIBRARY_RELEASE = re.compile(r"CU(BLAS|FFT)_VER")
PADDING = re.compile(r"[rR]eserved|^pad$")


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    if done.returncode:
        sys.exit(f"{command[0]} failed:\n{done.stderr}")
    return done.stdout


@dataclass
class Entry:
    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    children: list["Entry"] = field(default_factory=list)

    @property
    def name(self):
        return self.attributes.get("name", "").strip('"')

    def number(self, attribute):
        return int(self.attributes.get(attribute, "0").split()[0].rstrip(":"), 0)


class Types:
    """The debugging information of the probe."""

    def __init__(self, dump):
        self.entries, parents = {}, {}
        for line in dump.splitlines():
            if match := re.match(r"(0x\w+):( +)DW_TAG_(\w+)", line):
                depth, entry = len(match[2]), Entry(match[3])
                self.entries[int(match[1], 0)] = parents[depth] = entry
                parents.get(depth - 2, Entry("")).children.append(entry)
            elif match := re.match(r"\s+DW_AT_(\w+)\s+\((.*)\)$", line):
                entry.attributes[match[1]] = match[2]

    def target(self, entry):
        while entry.tag in ("typedef", "const_type", "member") and "type" in entry.attributes:
            entry = self.entries[entry.number("type")]
        return entry

    def size(self, entry):
        entry = self.target(entry)
        if entry.tag != "array_type":
            return 8 if entry.tag == "pointer_type" else entry.number("byte_size")
        size = self.size(self.entries[entry.number("type")])
        for bound in entry.children:
            size *= bound.number("count")
        return size

    def fields(self, record, path, base):
        for member in self.target(record).children:
            if member.tag != "member" or PADDING.search(member.name):
                continue
            offset = base + member.number("data_member_location")
            inner = f"{path}.{member.name}" if member.name else path
            if member.name:
                yield inner, f"{self.size(member)} bytes at {offset}"
            if not self.target(member).name:
                yield from self.fields(member, inner, offset)

    def facts(self):
        """Yield (what it belongs to, name, value)."""
        for entry in self.entries.values():
            if not re.match(r"_?(cuda|CU|library|cublas|cufft)|$", entry.name):
                continue
            if entry.tag == "enumeration_type":
                for item in entry.children:
                    if not PADDING.search(item.name):
                        yield entry.name, item.name, item.number("const_value") % 2**32
            elif not entry.name:
                continue
            elif entry.tag in ("typedef", "structure_type", "union_type") and self.size(entry):
                yield entry.name, entry.name, f"{self.size(entry)} bytes"
                for name, place in self.fields(entry, entry.name, 0):
                    yield entry.name, name, place


def header_facts(llvm, include, folder, source=PROBE):
    probe, program = folder / "probe.c", folder / "probe"
    clang = (llvm / "clang", "-w", "-isystem", include, probe)
    probe.write_text(source)
    number = r"^#define ((?:cuda|CU)\w+) \(*(?:\(\w+ ?\*?\))? ?(?:- ?)?\d\w*\)*$"
    macros = re.findall(number, run(*clang, "-E", "-dM"), re.MULTILINE)
    prints = "".join(f'printf("{name} %lld\\n", (long long){name});\n' for name in macros)
    probe.write_text(f"{source}#include <stdio.h>\nint main(void) {{\n{prints}}}\n")
    run(*clang, "-g", "-fno-eliminate-unused-debug-types", "-o", program)
    facts = {
        name: (owner, value)
        for owner, name, value in Types(run(llvm / "llvm-dwarfdump", program)).facts()
    }
    for name, value in map(str.split, run(program).splitlines()):
        facts[name] = (name, int(value) % 2**32)
    return facts, set(re.findall(r"^#define (\w+)", run(*clang, "-E", "-dM"), re.MULTILINE))


def exports(llvm, library):
    listing = run(llvm / "llvm-nm", "-D", "--defined-only", library)
    return set(re.findall(r" [TW] (cu\w+)", listing))


def find_toolkit(root):
    for place in (os.environ.get("CUDA_HOME"), os.environ.get("CUDA_PATH"), "/usr/local/cuda"):
        header = Path(place or root, "include/cuda.h")
        if header.exists() and "ANYWARP" not in header.read_text(errors="replace"):
            return Path(place)
    return None


def library_faults(llvm, root, toolkit):
    """cuBLAS and cuFFT are declared in part, so only what both sides have is compared."""
    if not all((toolkit / "include" / header).exists() for header in LIBRARY_HEADERS):
        print("cuBLAS and cuFFT are not compared: the toolkit lacks their headers")
        return []
    source = "".join(f"#include <{header}>\n" for header in LIBRARY_HEADERS)
    with tempfile.TemporaryDirectory() as folder:
        theirs, _ = header_facts(llvm, toolkit / "include", Path(folder), source)
        ours, _ = header_facts(llvm, root / "include", Path(folder), source)
    names = [name for name in ours.keys() & theirs.keys() if not LIBRARY_RELEASE.match(name)]
    print(f"compared {len(names)} values that the headers of cuBLAS and cuFFT declare")
    return [
        f"{name}: ours is {ours[name][1]}, theirs {theirs[name][1]}"
        for name in names
        if ours[name][1] != theirs[name][1]
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path, help="our toolkit")
    parser.add_argument("llvm", type=Path, help="the folder of clang and LLVM's tools")
    arguments = parser.parse_args()
    root, llvm, toolkit = arguments.root, arguments.llvm, find_toolkit(arguments.root)
    if not toolkit:
        print("SKIPPED: no NVIDIA toolkit to compare with in CUDA_HOME or /usr/local/cuda")
        return SKIPPED
    with tempfile.TemporaryDirectory() as folder:
        theirs, _ = header_facts(llvm, toolkit / "include", Path(folder))
        ours, our_macros = header_facts(llvm, root / "include", Path(folder))
    release = theirs["CUDA_VERSION"][1]
    if release != ours["CUDA_VERSION"][1]:
        print(f"SKIPPED: {toolkit} is release {release}, not {ours['CUDA_VERSION'][1]}")
        return SKIPPED

    # The runtime is declared whole. The driver leaves out types that only unsupported calls use.
    owners = {owner for owner, _ in ours.values()}
    faults, absent = library_faults(llvm, root, toolkit), set()
    for name, (owner, value) in theirs.items():
        if name in ours:
            if ours[name][1] != value:
                faults.append(f"{name}: ours is {ours[name][1]}, theirs {value}")
        elif name in our_macros:
            continue
        elif owner.startswith("cuda") or (owner in owners and "." not in name):
            faults.append(f"{name}: missing")
        else:
            absent.add(name if owner in owners else owner)
    functions = 0
    for their_library in ("libcudart.so", "stubs/libcuda.so"):
        path = toolkit / "lib64" / their_library
        wanted = exports(llvm, path) if path.exists() else set()
        functions += len(wanted)
        faults += [
            f"{name}: not exported" for name in wanted - exports(llvm, root / "lib" / path.name)
        ]

    print(f"compared {len(theirs.keys() & ours.keys())} values and {functions} exported names")
    print(
        f"{len(absent)} of the driver's types, members and macros are not declared:",
        *sorted(absent),
    )
    print(*sorted(faults), sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
