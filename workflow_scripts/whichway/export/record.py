"""The record of what was exported to a folder, so that only whichway's own files are replaced or removed.

It lies in that folder, which people publish, so it holds no absolute path. It has a JSON line for each file.
"""

import json
import os
import re
import threading
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from whichway.export.headings import Panorama
from whichway.io.files import atomic, digest, file_digest, write_text
from whichway.io.listing import SYSTEM_NAMES
from whichway.panorama.pose import Tilt

RECORD = ".whichway-export.jsonl"
TRAINED = "trained"  # the `source` of the trained collection
# Where an export writes, with the numbers that taken names get
PLACES = re.compile(
    r"panoramas|thumbnails|pannellum|tour(~\d+)?|(index|pannellum|new_headings)(~\d+)?\.(html|json|csv)",
    re.IGNORECASE,
)
SCRATCH = re.compile(r"\.[0-9a-f]{16}\.partial\b")  # as io.files.atomic names them

# "strip": the thumbnails of a tour that has a folder of its own. "viewer": a copy of Pannellum's files.
Kind = Literal["turned", "thumbnail", "scene", "strip", "tour", "viewer", "table"]


class Written(NamedTuple):
    file: str  # relative to the folder
    kind: Kind
    path: str = ""  # of its original, as in Panorama; empty for a tour or a table
    content: str = ""
    original_digest: str = ""
    heading_deg: float = 0
    mirrored: bool | None = None  # None if the settings forbade flipping
    tilt_deg: Tilt | None = None
    title: str = ""  # of the room or the tour; of a viewer's file, its own name
    has_position: bool = False
    digest: str = ""  # of the file, as it was written
    source: str = ""  # TRAINED, or a digest of the paths of the folders of new panoramas
    collection: str = ""

    @classmethod
    def of(cls, file: str, kind: Kind, panorama: Panorama, may_flip: bool) -> "Written":
        front = panorama.heading_deg or 0, panorama.mirrored if may_flip else None, panorama.tilt_deg
        return cls(file, kind, panorama.path, panorama.content, panorama.file_digest, *front, panorama.title)


class Record:
    """A folder's files, as `own` (of the collection in hand) and `others` (of any other panoramas).

    An earlier export is of this collection if it came from the same `source` and shares a panorama with it.
    It is not if `is_passed_over` one of its paths: that original is still there, but was not given this time.
    """

    def __init__(
        self,
        folder: Path,
        source: str,
        panoramas: Collection[Panorama],
        is_passed_over: Callable[[str], bool] = lambda _: False,
    ) -> None:
        self.folder, self.source, self._lock = folder, source, threading.Lock()
        known = {name for each in panoramas for name in (each.content, each.file_digest)} - {""}
        entries = [each for each in _read(folder / RECORD) if (folder / each.file).exists()]
        same = {
            each.collection
            for each in entries
            if each.source == source and known & {each.content, each.original_digest}
        }
        same -= {each.collection for each in entries if each.collection in same and is_passed_over(each.path)}
        self.collection = min(same, default=None) or digest([source, sorted(known)])
        self.own = [each._replace(collection=self.collection) for each in entries if each.collection in same]
        self.others = [each for each in entries if each.collection not in same]

    def of_kind(self, kind: Kind) -> list[Written]:
        return [each for each in self.own if each.kind == kind]

    def retitle(self, panoramas: Mapping[str, Panorama]) -> None:
        self.own = [
            each._replace(title=panoramas[each.path].title) if each.path in panoramas else each
            for each in self.own
        ]

    def is_intact(self, entry: Written) -> bool:
        """Whether the file is inside the folder, and still as it was written."""
        file = self.folder / entry.file
        try:
            inside = not file.is_symlink() and file.resolve().is_relative_to(self.folder.resolve())
            return inside and file_digest(file) == entry.digest
        except OSError:
            return False

    def write(self, entry: Written, content: bytes) -> None:
        """Write a file and note it. The note comes first, so that a killed export leaves no file unknown."""
        with atomic(self.folder / entry.file) as scratch:
            scratch.write_bytes(content)
            entry = entry._replace(
                digest=file_digest(scratch), source=self.source, collection=self.collection
            )
            with self._lock, (self.folder / RECORD).open("a", encoding="utf-8") as record:
                record.write(_line(entry))
                self.own.append(entry)

    def remove(self, is_outdated: Callable[[Written], bool]) -> list[Written]:
        """Delete these of the collection's files, and return them. One that was edited is only forgotten."""
        removed = list(filter(self.is_intact, filter(is_outdated, self.own)))
        for entry in removed:
            (self.folder / entry.file).unlink(missing_ok=True)
            with suppress(OSError):  # a folder that still holds something stays
                for parent in Path(entry.file).parents[:-1]:
                    (self.folder / parent).rmdir()
        self.own = [each for each in self.own if not is_outdated(each)]
        return removed

    def save(self) -> None:
        """Write the record afresh, with only the last entry of each file."""
        self.own = list({each.file: each for each in self.own}.values())
        if entries := sorted(self.others + self.own, key=lambda each: each.file):
            write_text(self.folder / RECORD, "".join(map(_line, entries)))
        else:
            (self.folder / RECORD).unlink(missing_ok=True)


def files_in(folder: Path) -> set[str]:
    """The files that lie where an export writes. Scratch files of a killed export are deleted."""
    places = [each for each in folder.glob("*") if PLACES.fullmatch(each.name)]
    files = {each.name for each in places if not each.is_dir()}
    for parent, _, names in (level for each in places for level in os.walk(each)):
        prefix = Path(parent).relative_to(folder).as_posix()
        for name in names:
            if SCRATCH.match(name):
                Path(parent, name).unlink()
            elif not name.startswith(".") and name.lower() not in SYSTEM_NAMES:
                files.add(f"{prefix}/{name}")
    return files


def is_exported(file: Path, folder: Path) -> bool:
    """Whether a file lies where an export to this folder writes."""
    real, inside = file.resolve(), folder.resolve()
    return real.is_relative_to(inside) and bool(PLACES.fullmatch(real.relative_to(inside).parts[0]))


def _line(entry: Written) -> str:
    return json.dumps(entry._asdict()) + "\n"


def _read(file: Path) -> list[Written]:
    entries = []
    for line in file.read_bytes().splitlines() if file.exists() else []:
        with suppress(ValueError, TypeError):  # the file of a damaged line counts as the user's, and is kept
            entries.append(Written(**json.loads(line)))
    return entries
