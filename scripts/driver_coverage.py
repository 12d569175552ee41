"""Rewrite the coverage table of docs/driver-api.md from the driver's list of entry points.

A call is implemented if the built library defines cpu_NAME. ANYWARP_HOME names the build folder.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

from coverage_page import ROOT, Groups, main

# These need no back end.
COMMON = {"cuGetErrorName", "cuGetErrorString", "cuGetProcAddress"}


def groups() -> Groups:
    library = Path(os.environ.get("ANYWARP_HOME", ROOT / "build"), "lib/libanywarp.so")
    symbols = subprocess.check_output(["nm", "--defined-only", library], text=True)
    implemented = COMMON | set(re.findall(r" cpu_(cu\w+)$", symbols, re.M))
    entries = (ROOT / "include/anywarp/driver/entries.h").read_text()
    return {
        title: {
            name: name in implemented
            for name in re.findall(r"^CU_(?:CALL|RENAMED|REVISED)\((\w+)", rows, re.M)
        }
        for title, rows in re.findall(r"\n// (.*)\n((?:CU_.*\n| .*\n)+)", entries)
    }


if __name__ == "__main__":
    sys.exit(main(ROOT / "docs/driver-api.md", groups(), "cu"))
