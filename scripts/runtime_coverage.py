"""Rewrite the coverage table of docs/runtime-api.md from the runtime's list of functions."""

import re
import sys

from coverage_page import ROOT, Groups, main

ENTRIES = ROOT / "src/runtime/entries"


def groups() -> Groups:
    found: Groups = {}
    group: dict[str, bool] = {}
    for part in re.findall(r'#include "(.*)"', (ENTRIES / "all.def").read_text()):
        rows = re.findall(r'^([A-Z_]+)\((?:"(.*)"|(\w+))', (ENTRIES / part).read_text(), re.M)
        for kind, title, name in rows:
            if kind == "GROUP":
                group = found.setdefault(title, {})
            elif name.startswith("cuda") and not name.endswith("_ptsz"):
                group[name] = kind != "UNSUPPORTED"
    return found


if __name__ == "__main__":
    sys.exit(main(ROOT / "docs/runtime-api.md", groups(), "cuda"))
