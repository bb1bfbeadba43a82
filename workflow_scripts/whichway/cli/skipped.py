"""Naming the files that a command leaves out, or of which it has something to say."""

import sys


class Skipped:
    """Call it with a path and a reason. It prints them, and counts the lines that it has printed."""

    count = 0

    def __call__(self, path: str, reason: str) -> None:
        self.count += 1
        print(f"Left out {path}: {reason}", file=sys.stderr)


def print_note(path: str, note: str) -> None:
    print(f"Note on {path}: {note}", file=sys.stderr)
