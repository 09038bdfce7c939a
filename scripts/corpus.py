#!/usr/bin/env python3
"""Checks `judge parse` on a folder of real statements.

Each NAME.expected.json under the folder holds what must be read from the statement beside it.
Each statement is also imported, and the plain text that is stored must read the same.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from common import build_judge


def difference(judge: Path, statement: Path, expected: dict[str, object]) -> str | None:
    done = subprocess.run([judge, "parse", statement], capture_output=True, text=True)
    if done.returncode != 0:
        return f"refused: {done.stderr.strip()}"
    found = json.loads(done.stdout)
    wrong = [key for key, value in expected.items() if found.get(key) != value]
    return f"misread: {', '.join(wrong)}" if wrong else None


def difference_after_import(
    judge: Path, statement: Path, expected: dict[str, object]
) -> str | None:
    with tempfile.TemporaryDirectory() as folder:
        done = subprocess.run(
            [judge, "import", statement], cwd=folder, capture_output=True, text=True
        )
        if done.returncode != 0:
            return f"not imported: {done.stderr.strip()}"
        (stored,) = Path(folder).glob("problems/*/statement.txt")
        return difference(judge, stored, expected)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder: Path = parser.parse_args().folder.resolve()
    judge = build_judge()
    passed = failed = 0
    for answers in sorted(folder.rglob("*.expected.json")):
        expected = json.loads(answers.read_text(encoding="utf-8"))
        name = answers.name.removesuffix(".expected.json")
        (statement,) = (path for path in answers.parent.glob(f"{name}.*") if path != answers)
        fault = difference(judge, statement, expected) or difference_after_import(
            judge, statement, expected
        )
        if fault:
            print(f"{statement.relative_to(folder)}: {fault}")
        passed += not fault
        failed += bool(fault)
    print(f"statements: {passed} passed, {failed} failed")
    return 0 if passed and not failed else 1


if __name__ == "__main__":
    sys.exit(main())
