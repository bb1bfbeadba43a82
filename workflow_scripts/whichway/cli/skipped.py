"""Naming the files that a command leaves out."""

import sys


class Skipped:
    """Call it with a path and a reason. It prints them, and counts the lines that it has printed."""

    count = 0

    def __call__(self, path: str, reason: str) -> None:
        self.count += 1
        print(f"Left out {path}: {reason}", file=sys.stderr)
