"""Build X.cu, run it, and compare what it prints with X.expected."""

import argparse
import difflib
import os
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path


def flags_of(source: Path) -> list[str]:
    line = re.match(r"// flags:(.*)", source.read_text())
    flags = shlex.split(line[1]) if line else []
    if not any(re.match(r"-(arch|gencode|deviceemu)", flag) for flag in flags):
        flags.append("-arch=sm_80")
    return flags


def passes(anywarp: Path, source: Path, folder: Path) -> bool:
    program = folder / source.stem
    environment = {"ANYWARP_DEVICE": "cpu", **os.environ, "ANYWARP_CACHE": str(folder / "cache")}
    build = [str(anywarp), "cc", str(source), *flags_of(source), "-o", str(program)]
    if subprocess.run(build, cwd=folder, env=environment).returncode != 0:
        print("failed:", shlex.join(build))
        return False

    run = subprocess.run(
        [anywarp, "run", program], cwd=folder, env=environment, stdout=subprocess.PIPE
    )
    expected = source.with_suffix(".expected").read_bytes()
    want, got = (text.decode(errors="replace").splitlines(True) for text in (expected, run.stdout))
    sys.stdout.writelines(difflib.unified_diff(want, got, "expected", "printed"))
    if run.returncode != 0:
        print(f"{program.name} exited with status {run.returncode}")
    return run.returncode == 0 and run.stdout == expected


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("anywarp", type=Path)
    parser.add_argument("source", type=Path)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        ok = passes(arguments.anywarp.absolute(), arguments.source.absolute(), Path(folder))
    return 0 if ok else 1


if __name__ == "__main__":
    sys.exit(main())
