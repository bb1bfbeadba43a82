"""Removing what is outdated from an export folder, and naming what must stay although it is."""

import math
import os
import re
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import groupby
from pathlib import Path

from whichway.errors import WhichwayError
from whichway.export import pannellum
from whichway.export.aim import Aim
from whichway.export.headings import Placed, panoramas_table, placed_panoramas, read_panoramas
from whichway.export.record import TRAINED, Record, Written
from whichway.io.listing import SYSTEM_NAMES

SAME_HEADING_DEG = 0.1
FOLDERS = ("panoramas", "thumbnails", "tour")
TOP_FILES = ("pannellum*.json", "new_headings*.csv")
SCRATCH = re.compile(r"\.[0-9a-f]{16}\.partial\b")  # as io.files.atomic names them
NOUNS = {"turned": "turned copies", "scene": "tour's panoramas", "thumbnail": "thumbnails"}


def tidy_export(home: Path, table: Path) -> list[str]:
    """After training, bring `home`/export up to date by removal alone. Returns lines for the summary.

    `home` is OUT/<method>, of any method. `table` is the present run's Parquet table of panoramas.
    """
    folder = home / "export"
    if not folder.is_dir():
        return []
    rows = read_panoramas(table)
    originals = ((home.parent / row["root"] / row["path"]).resolve() for row in rows)
    if any(original.is_relative_to(folder.resolve()) for original in originals):
        return [f"{folder} holds panoramas that were trained on, so nothing in it was removed."]
    present = {
        row["path"]: Placed(row["path"], None, False, row["content"], row.get("file_digest") or "")
        for row in rows
    }
    record = Record(folder, TRAINED, present.values())
    fronts = _fronts(home) if record.own else {}

    def current(entry: Written) -> Placed | None:
        as_written = entry.heading_deg, bool(entry.mirrored), Aim(wanted_deg=entry.tilt_deg)
        heading_deg, mirrored, aim = fronts.get(entry.path, as_written)
        panorama = present.get(entry.path)
        return panorama and panorama._replace(heading_deg=heading_deg, mirrored=mirrored, aim=aim)

    removed = record.remove(lambda entry: is_outdated(entry, current(entry)))
    update_tours(record)
    record.save()
    lines = [f"{removal_line(folder, removed)} `whichway export` writes current ones."] if removed else []
    return lines + list(leftover_lines(record))


def is_outdated(entry: Written, panorama: Placed | None) -> bool:
    """Whether a picture's original is gone, has changed, or now has another front or tilt."""
    if not entry.path:
        return False
    if panorama is None or panorama.heading_deg is None or entry.heading_deg is None:
        return True
    return (
        entry.content != panorama.content
        or panorama.file_digest not in ("", entry.original_digest)
        or abs(math.remainder(entry.heading_deg - panorama.heading_deg, 360)) > SAME_HEADING_DEG
        or entry.tilt_deg != panorama.aim.wanted_deg
        or entry.mirrored not in (None, panorama.mirrored)
    )


def update_tours(record: Record, files: list[str] | None = None) -> None:
    """List the collection's scenes in these tour files; by default in its own, unless they were edited."""
    removed = record.remove(lambda entry: entry.kind == "tour")
    scenes = sorted((each.path, Path(each.file)) for each in record.of_kind("scene"))
    for file in files or [each.file for each in removed]:
        beside = Path(file).parent
        if shown := {path: scene.relative_to(beside).as_posix() for path, scene in scenes}:
            record.write(Written(file, "tour"), pannellum.configuration(shown).encode())


def files_in(folder: Path) -> set[str]:
    """The files that lie where an export writes. Scratch files of a killed export are deleted."""
    files = {file.name for pattern in TOP_FILES for file in folder.glob(pattern)}
    for name in FOLDERS:
        for parent, _, names in os.walk(folder / name):
            prefix = Path(parent).relative_to(folder).as_posix()
            for each in names:
                if SCRATCH.match(each):
                    Path(parent, each).unlink()
                elif not each.startswith(".") and each.lower() not in SYSTEM_NAMES:
                    files.add(f"{prefix}/{each}")
    return files


def removal_line(folder: Path, removed: Collection[Written]) -> str:
    return f"Removed from {folder}, as their originals or headings are gone or changed: {_tally(removed)}."


def leftover_lines(record: Record) -> Iterator[str]:
    """A line for each export of other panoramas in the folder, and one for the files without a record."""
    others = sorted(record.others, key=lambda each: (each.collection, not each.path, each.file))
    for _, group in groupby(others, lambda each: each.collection):
        entries = list(group)
        # Exporting new panoramas does not outdate the trained collection.
        state = "Left" if entries[0].source == TRAINED != record.source else "Outdated, but left"
        held = _tally(entries) + _positions(sum(each.has_position for each in entries))
        yield f"{state} in {record.folder}: an export of other panoramas, such as {entries[0].file} ({held})."
    if unknown := sorted(files_in(record.folder) - {each.file for each in record.own + record.others}):
        from whichway.export.tags import file_has_position  # loads Pillow, which `train` can do without

        counts = Counter(file.partition("/")[0] + "/" * ("/" in file) for file in unknown)
        held = ", ".join(f"{number:,} in {name}" if "/" in name else name for name, number in counts.items())
        held += _positions(sum(file_has_position(record.folder / file) for file in unknown))
        yield (
            f"Outdated, but left in {record.folder}: files that were edited, added, or written by whichway "
            f"0.1.0, such as {unknown[-1]} ({held}). They may show panoramas that are gone, or old headings. "
            "If you need nothing in the folder, delete it and export again."
        )


def _tally(entries: Collection[Written]) -> str:
    counts: Counter[str] = Counter(each.kind for each in entries)
    return (
        ", ".join(f"{noun}: {counts[kind]:,}" for kind, noun in NOUNS.items() if kind in counts) or "a table"
    )


def _positions(number: int) -> str:
    return f"; {number:,} with a GPS position" if number else ""


def _fronts(home: Path) -> dict[str, tuple[float | None, bool, Aim]]:
    """Each heading of the method, whether it is mirrored, and its aim. Empty if its table cannot be read."""
    with suppress(WhichwayError):  # `export` names the fault
        if table := panoramas_table(home):
            placed = placed_panoramas(home / "headings.csv", read_panoramas(table))
            return {each.path: (each.heading_deg, each.mirrored, each.aim) for each in placed}
    return {}
