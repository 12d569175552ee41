"""Keep the generated table at the end of an API's page up to date."""

import argparse
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# For each heading, its functions and whether they are implemented.
Groups = dict[str, dict[str, bool]]


def table(groups: Groups, prefix: str) -> str:
    every = [done for group in groups.values() for done in group.values()]
    lines = [
        f"{sum(every)} of {len(every)} functions are implemented. "
        f"The prefix `{prefix}` is left out.",
        "",
        "| Group | Implemented | Not supported |",
        "|---|---|---|",
    ]
    for title, group in groups.items():
        cells = (
            ", ".join(name.removeprefix(prefix) for name in group if group[name] == wanted)
            for wanted in (True, False)
        )
        lines.append(f"| {title} | {' | '.join(cells)} |")
    return "\n".join(lines) + "\n"


def main(page: Path, groups: Groups, prefix: str) -> int:
    script = f"scripts/{Path(sys.argv[0]).name}"
    parser = argparse.ArgumentParser(description=f"Rewrite the coverage table of {page.name}.")
    parser.add_argument("--check", action="store_true", help="only say whether it is up to date")
    mark = f"<!-- The rest is written by {script}. -->\n"
    old = page.read_text()
    new = old.partition(mark)[0] + mark + "\n" + table(groups, prefix)
    if not parser.parse_args().check:
        page.write_text(new)
    elif new != old:
        print(f"{page.name} is out of date: run {script}")
        return 1
    return 0
