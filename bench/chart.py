"""Draws docs/speed.svg from the workload tables in docs/performance.md."""

import re
from html import escape
from pathlib import Path

DOCS = Path(__file__).resolve().parent.parent / "docs"
ROW = re.compile(r"^\| (\w+) \|(?: +[\d.]+ \|){3} +([\d.]+) \|", re.MULTILINE)
ROW_HEIGHT, LEFT, COLUMN_WIDTH, UNIT, TOP = 19, 105, 400, 25, 44


def draw_column(ratios: list[tuple[str, float]], origin: int) -> list[str]:
    shapes = []
    for index, (name, ratio) in enumerate(ratios):
        y, width = TOP + index * ROW_HEIGHT, min(ratio, 10) * UNIT
        shapes += [
            f'<text x="{origin - 6}" y="{y + 11}" text-anchor="end">{escape(name)}</text>',
            f'<rect x="{origin}" y="{y}" width="{width:.0f}" height="14" fill="#2f7fc1"/>',
            f'<text x="{origin + max(width, UNIT) + 5:.0f}" y="{y + 11}">{ratio:.1f}x</text>',
        ]
    line = f"M{origin + UNIT} {TOP - 5}v{len(ratios) * ROW_HEIGHT + 5}"
    return [*shapes, f'<path d="{line}" stroke="#222" stroke-dasharray="3 2"/>']


def main() -> None:
    found = ROW.findall((DOCS / "performance.md").read_text())
    ratios = sorted(((name, float(ratio)) for name, ratio in found), key=lambda row: -row[1])
    half = (len(ratios) + 1) // 2
    size = f'width="{2 * COLUMN_WIDTH}" height="{TOP + half * ROW_HEIGHT + 10}"'
    title = "Speed-up over the faster of Intel's CPU OpenCL runtime and PoCL (dashed: equal)"
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">',
        '<rect width="100%" height="100%" fill="white"/>',
        f'<text x="12" y="22" font-size="14">{title}</text>',
        *draw_column(ratios[:half], LEFT),
        *draw_column(ratios[half:], COLUMN_WIDTH + LEFT + 20),
        "</svg>",
    ]
    (DOCS / "speed.svg").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
