#!/usr/bin/env python3
"""Draws docs/stress.svg from what `judge stress` really prints for a planted bug."""

import os
import re
import subprocess
import tempfile
from html import escape
from pathlib import Path

from common import ROOT, build_judge

RIGHT = "    plan(start, target).unwrap_or_else"
BUG = '    if start.len() == 3 && start[0].len() == 4 && start[1] == "#..#" { return vec![3] }\n'
COMMAND = "judge stress mine.rs --seed 1"
COLOURS = {"2": "#8b949e", "31": "#ff7b72", "32": "#7ee787", "33": "#f2cc60", "36": "#79c0ff"}


def capture() -> str:
    environment = {**os.environ, "PATH": f"{build_judge().parent}:{os.environ['PATH']}"}
    solution = (ROOT / "problems/transform_board_div2.rs").read_text()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "mine.rs").write_text(solution.replace(RIGHT, BUG + RIGHT))
        script = f"judge init >/dev/null && {COMMAND} --color always"
        done = subprocess.run(
            script, shell=True, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True
        )
    return done.stdout


def spans(line: str) -> str:
    pieces = ["0", *re.split(r"\x1b\[([\d;]*)m", line)]
    markup = ""
    for codes, text in zip(pieces[::2], pieces[1::2]):
        style = "".join(f' fill="{COLOURS[code]}"' for code in codes.split(";") if code in COLOURS)
        style += ' font-weight="bold"' * ("1" in codes.split(";"))
        markup += f"<tspan{style}>{escape(text)}</tspan>" if style else escape(text)
    return markup


def main() -> None:
    lines = [f"$ {COMMAND}", *capture().splitlines()]
    rows = (
        f'<text x="16" y="{30 + 18 * at}">{spans(line)}</text>' for at, line in enumerate(lines)
    )
    svg = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="710" height="{30 + 18 * len(lines)}"',
        ' font-family="DejaVu Sans Mono, Menlo, Consolas, monospace"',
        ' font-size="14" fill="#e6edf3" xml:space="preserve" style="white-space: pre">',
        '<rect width="100%" height="100%" rx="8" fill="#0d1117"/>',
        *rows,
        "</svg>\n",
    ]
    (ROOT / "docs/stress.svg").write_text("\n".join(svg))


if __name__ == "__main__":
    main()
