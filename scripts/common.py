"""What the scripts share."""

import json
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def build_judge(*flags: str) -> Path:
    """Builds the `judge` binary and returns its path."""
    command = ["cargo", "build", "--quiet", "--bin", "judge", "--message-format=json", *flags]
    done = subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True)
    built = (json.loads(line).get("executable") for line in done.stdout.splitlines())
    return Path(next(path for path in built if path))
