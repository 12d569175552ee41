"""Rewrite the coverage table of docs/runtime-api.md from the runtime's list of functions."""

import argparse
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENTRIES = ROOT / "src/runtime/entries"
PAGE = ROOT / "docs/runtime-api.md"
MARK = "<!-- The rest is written by scripts/runtime_coverage.py. -->\n"


def groups() -> dict[str, dict[str, bool]]:
    """For each heading, its public functions and whether they are implemented."""
    found: dict[str, dict[str, bool]] = {}
    group: dict[str, bool] = {}
    for part in re.findall(r'#include "(.*)"', (ENTRIES / "all.def").read_text()):
        rows = re.findall(r'^([A-Z_]+)\((?:"(.*)"|(\w+))', (ENTRIES / part).read_text(), re.M)
        for kind, title, name in rows:
            if kind == "GROUP":
                group = found.setdefault(title, {})
            elif name.startswith("cuda") and not name.endswith("_ptsz"):
                group[name.removeprefix("cuda")] = kind != "UNSUPPORTED"
    return found


def table() -> str:
    found = groups()
    every = [done for group in found.values() for done in group.values()]
    lines = [
        f"{sum(every)} of {len(every)} functions are implemented. The prefix `cuda` is left out.",
        "",
        "| Group | Implemented | Not supported |",
        "|---|---|---|",
    ]
    for title, group in found.items():
        cells = (", ".join(n for n in group if group[n] == wanted) for wanted in (True, False))
        lines.append(f"| {title} | {' | '.join(cells)} |")
    return "\n".join(lines) + "\n"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="only say whether it is up to date")
    old = PAGE.read_text()
    new = old.partition(MARK)[0] + MARK + "\n" + table()
    if not parser.parse_args().check:
        PAGE.write_text(new)
    elif new != old:
        print(f"{PAGE.name} is out of date: run scripts/runtime_coverage.py")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
