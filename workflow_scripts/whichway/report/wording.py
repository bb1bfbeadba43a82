"""Wording that the report and the commands share."""

import re
import shlex
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from whichway.config.modes import NO_FRONT, UNRECOGNISED

DOUBTFUL = 0.5  # a name's probability, or a heading's confidence, below this is in doubt
PARTICULAR = re.compile(r"('[^']*'|\d+(?:[.x]\d+)*)")  # a quoted name, a number or a size


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def object_advice(row: Mapping[str, Any]) -> str:
    """Why a row of objects.csv has no azimuths, and what to do; nothing if it has them."""

    def option(name: str, words: str) -> str:
        return f"--{name} " + shlex.quote(f"{row['category']}={words}")

    if row["finding"] == NO_FRONT:
        example = option("front", "a label")
        return f"It has no front, so no azimuths. If it has one for you, name it, as in {example}"
    if row["finding"] == UNRECOGNISED:
        example = option("name", "a chair")
        return (
            f"No azimuths: the photos do not look like “{row['words']}”. Say what they show, as in {example}"
        )
    return ""


def by_cause(skipped: Iterable[tuple[str, str]]) -> list[tuple[str, list[tuple[str, str]]]]:
    """Groups pairs of path and reason, the commonest cause first.

    Reasons that differ only in names or numbers are one cause, which has "…" in their stead. Each of its
    files comes as a pair of the path and those particulars.
    """
    groups: dict[tuple[str, ...], list[tuple[str, list[str]]]] = defaultdict(list)
    for path, reason in skipped:
        parts = PARTICULAR.split(reason)
        groups[tuple(parts[::2])].append((path, parts))
    causes = []
    for files in sorted(groups.values(), key=len, reverse=True):
        first = files[0][1]
        varying = [at for at in range(len(first)) if any(parts[at] != first[at] for _, parts in files)]
        cause = "".join("…" if at in varying else part for at, part in enumerate(first))
        causes.append((cause, [(path, ", ".join(parts[at] for at in varying)) for path, parts in files]))
    return causes
