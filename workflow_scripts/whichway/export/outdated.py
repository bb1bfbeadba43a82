"""Removing what is outdated from an export folder, and naming what must stay although it is."""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from itertools import groupby
from pathlib import Path

from whichway.errors import WhichwayError
from whichway.export.headings import Panorama, panoramas_table, read_panoramas, with_headings
from whichway.export.record import TRAINED, Record, Written, files_in, is_exported
from whichway.export.tour import write_tours

SAME_HEADING_DEG = 0.1
NOUNS = {"turned": "turned copies", "scene": "tour's panoramas", "thumbnail": "thumbnails"}


def tidy_export(folder: Path, home: Path, table: Path, may_remove: bool = True) -> list[str]:
    """After training, bring an export up to date by removal alone. Returns lines for the summary.

    `home` is the OUT/<method> that it was made from, and `table` the present run's table of panoramas.
    """
    present, fronts = read_panoramas(table, home.parent), {}
    if any(is_exported(each.file, folder) for each in present.values()):
        return [f"{folder} holds panoramas that were trained on, so nothing in it was removed."]
    with suppress(WhichwayError):  # `export` names the fault
        if own_table := panoramas_table(home):
            fronts = with_headings(read_panoramas(own_table, home.parent), home / "headings.csv")
    record = Record(folder, TRAINED, present.values())
    if not may_remove:
        outdated = [each for each in record.own if is_outdated(each, present, fronts)]
        held = f"pictures whose originals or headings are gone or changed ({_tally(outdated)})"
        return [f"Outdated, but left in {folder}: {held}. Export to it again."] if outdated else []
    removed = record.remove(lambda entry: is_outdated(entry, present, fronts))
    record.retitle(fronts)
    write_tours(record)
    record.save()
    return list(tidying_lines(record, removed, " `whichway export` writes current ones."))


def is_outdated(entry: Written, originals: Mapping[str, Panorama], fronts: Mapping[str, Panorama]) -> bool:
    """Whether a picture's original is gone or has changed, or `fronts` gives it another front or tilt."""
    if not entry.path:
        return False
    if entry.path not in originals or originals[entry.path].file_digest != entry.original_digest:
        return True
    return (now := fronts.get(entry.path)) is not None and (
        abs(math.remainder(entry.heading_deg - (now.heading_deg or 0), 360)) > SAME_HEADING_DEG
        or tuple(entry.tilt_deg or ()) != (now.tilt_deg or ())
        or entry.mirrored not in (None, now.mirrored)
    )


def tidying_lines(record: Record, removed: Collection[Written], advice: str = "") -> Iterator[str]:
    """A line for the removed files, one for each export of other panoramas, and one for unknown files."""
    folder = record.folder
    if removed:
        why = "as their originals or headings are gone or changed"
        yield f"Removed from {folder}, {why}: {_tally(removed)}.{advice}"
    others = sorted(record.others, key=lambda each: (each.collection, not each.path, each.file))
    for _, group in groupby(others, lambda each: each.collection):
        entries = list(group)
        # Exporting new panoramas does not outdate the trained collection.
        state = "Left" if entries[0].source == TRAINED != record.source else "Outdated, but left"
        held = _tally(entries) + _positions(sum(each.has_position for each in entries))
        yield f"{state} in {folder}: an export of other panoramas, such as {entries[0].file} ({held})."
    if unknown := sorted(files_in(folder) - {each.file for each in record.own + record.others}):
        from whichway.export.tags import file_has_position  # loads Pillow, which `train` can do without

        counts = Counter(file.partition("/")[0] + "/" * ("/" in file) for file in unknown)
        held = ", ".join(f"{number:,} in {name}" if "/" in name else name for name, number in counts.items())
        held += _positions(sum(file_has_position(folder / file) for file in unknown))
        yield (
            f"Left in {folder}: files that were edited, or that whichway has no record of, such as "
            f"{unknown[-1]} ({held}). Those of an earlier export are outdated: delete them and export again."
        )


def _tally(entries: Collection[Written]) -> str:
    counts: Counter[str] = Counter(each.kind for each in entries)
    return ", ".join(f"{NOUNS[kind]}: {counts[kind]:,}" for kind in NOUNS if kind in counts) or "a table"


def _positions(number: int) -> str:
    return f"; {number:,} with a GPS position" if number else ""
