"""What `judge doctor` runs."""

import subprocess


def descend(depth):
    # type: (int) -> int
    return descend(depth - 1) + 1 if depth else 0


class Probe:
    def act(self, task):
        # type: (str) -> int
        kept = []
        while task == "loop":
            pass
        while task == "allocate":
            kept.append(b"x" * (len(task) << 17))
        return descend(300000) if task == "recurse" else subprocess.Popen(["sleep", "60"]).pid
