"""Exporting a collection: turned copies, thumbnails of their fronts, and a tour.

The tour is made for uploading, so it never shares a folder with anything that may be private. Alone, it
fills the export folder. Beside turned copies or others' files it lies in tour/, which is whole by itself.
"""

import shlex
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from itertools import compress
from pathlib import Path
from typing import NamedTuple

from whichway.config.export import ExportSettings
from whichway.errors import UnusableImageError, WhichwayError
from whichway.export.encoding import BROWSER_SUFFIXES, WRITABLE_SUFFIXES
from whichway.export.headings import Panorama
from whichway.export.names import Names
from whichway.export.originals import skipping, verified
from whichway.export.outdated import is_outdated, tidying_lines
from whichway.export.record import TRAINED, Kind, Record, Written, files_in, is_exported
from whichway.export.tour import local_viewer, start_tour, strangers, tour_folder, write_tours
from whichway.export.turned import Original
from whichway.panorama.recognition import layout_of

PIXELS_IN_FLIGHT = 400_000_000  # about 4 GB, however many threads there are
MAKERS = {
    "turned": Original.turned,
    "scene": Original.scene,
    "thumbnail": Original.thumbnail,
    "strip": Original.thumbnail,
}


class Collection(NamedTuple):
    """The panoramas to export. Record says what `source` and `is_passed_over` are for."""

    panoramas: Sequence[Panorama]
    source: str = TRAINED
    is_passed_over: Callable[[str], bool] = lambda _: False
    table: str = ""  # the text of new_headings.csv, if there is to be one

    def record(self, folder: Path) -> Record:
        return Record(folder, self.source, self.panoramas, self.is_passed_over)


class Outcome:
    """What an export did."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.skipped: dict[str, str] = {}  # the reason, by path
        self.notes: dict[str, list[str]] = defaultdict(list)  # paths, by Original's note on them
        self.removed: list[Written] = []  # as outdated
        self.tour: str | None = None  # its folder, if one was written: see tour_folder

    def summary(self) -> Iterator[str]:
        """What a user must know: what is private in it, what was lost, and what is outdated."""
        folder = self.record.folder
        if located := sum(each.has_position for each in self.record.of_kind("turned")):
            yield (
                f"The turned copies in {folder / 'panoramas'} keep all their metadata: {located:,} with a "
                "GPS position. Thumbnails and the tour (--viewer pannellum) hold none."
            )
        for note, paths in sorted(self.notes.items()):
            yield note.format(number=f"{len(paths):,}", example=min(paths))
        yield from tidying_lines(
            self.record, [each for each in self.removed if not (folder / each.file).exists()]
        )
        if self.tour is not None and self.record.of_kind("scene"):
            tour, apart = folder / self.tour, ", and nothing around it" * bool(self.tour)
            yield f"The tour: upload the folder {tour}{apart}. Its pictures hold no private metadata."
            if others := strangers(self.record, self.tour):
                yield f"  Mind that it also holds what is not the tour's: {', '.join(others)}"
            serve = f"python -m http.server --bind 127.0.0.1 --directory {shlex.quote(str(tour))}"
            yield f"  To see it first, run `{serve}` and open http://127.0.0.1:8000"


def export_collection(
    collection: Collection,
    destination: Path,
    settings: ExportSettings,
    threads: int = 1,
    advance: Callable[[], None] = lambda: None,
) -> Outcome:
    """Write what the settings ask for under `destination`, and remove this collection's outdated files.

    `advance` is called once a panorama, in the caller's thread. If no panorama can be exported, as when a
    disk is not mounted, nothing is removed.
    """
    for file in (each.file for each in collection.panoramas if is_exported(each.file, destination)):
        raise WhichwayError(f"Exporting could overwrite the original {file}. Choose another folder with -o.")
    outcome = Outcome(record := collection.record(destination))
    usable: dict[str, Panorama] = {}
    pixels: dict[str, int] = {}

    def verify(panorama: Panorama) -> None:
        with skipping(path := panorama.path, outcome.skipped):
            usable[path], pixels[path], note = verified(panorama)
            if note:
                outcome.notes[note].append(path)

    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(verify, collection.panoramas))
        record.own = list(compress(record.own, pool.map(record.is_intact, record.own)))
    if not usable:
        return outcome

    settings = _with_upkeep(settings, record)
    viewer = local_viewer(settings.pannellum) if settings.viewer and settings.pannellum else {}
    if settings.viewer:
        current = [each for each in record.own if not is_outdated(each, usable, usable)]
        outcome.tour = tour_folder(record, current, settings.turned)
    names = Names(files_in(destination) - {each.file for each in record.own})
    targets = _picture_files(list(usable.values()), settings, outcome.tour, names)
    files = [file for by_path in targets.values() for file in by_path.values()]
    for folder in {
        (destination / file).parent for file in files + [f"{outcome.tour}pannellum/{name}" for name in viewer]
    }:
        if not folder.resolve().is_relative_to(destination.resolve()):
            raise WhichwayError(f"{folder} leads outside {destination}. Remove the link, or mend the path.")
    outcome.removed = record.remove(lambda entry: is_outdated(entry, usable, usable))
    record.remove(lambda entry: entry.kind in targets and entry.file != targets[entry.kind][entry.path])
    record.retitle(usable)

    def export(panorama: Panorama) -> None:
        with skipping(panorama.path, outcome.skipped):
            original = Original(panorama, settings)
            for kind, files in targets.items():
                content = MAKERS[kind](original, Path(file := files[panorama.path]).suffix.lower())
                entry = Written.of(file, kind, panorama, settings.mirror)
                record.write(entry._replace(has_position=kind == "turned" and original.has_position), content)
            for note in original.notes:
                outcome.notes[note].append(panorama.path)

    tours = [] if outcome.tour is None else start_tour(record, outcome.tour, settings.title, viewer, names)
    try:
        with ThreadPoolExecutor(max(1, min(threads, PIXELS_IN_FLIGHT // max(pixels.values())))) as pool:
            for _ in pool.map(export, usable.values()):
                advance()
    finally:
        write_tours(record, tours)
        if collection.table:
            record.remove(lambda entry: entry.kind == "table")
            record.write(Written(names.free("new_headings.csv"), "table"), collection.table.encode())
        record.save()
    return outcome


def _with_upkeep(settings: ExportSettings, record: Record) -> ExportSettings:
    """With what must be written besides: a tour that turned copies displace, and what 0.1.0 had written."""
    adopted = {each.kind for each in record.own if each.path and not each.original_digest}
    displaced = settings.turned and any(
        each.file.startswith("panoramas/") for each in record.of_kind("scene")
    )
    return replace(
        settings,
        turned=settings.turned or ("turned" in adopted and not settings.viewer),
        thumbnails=settings.thumbnails or "thumbnail" in adopted,
        viewer="pannellum" if displaced or (adopted and record.of_kind("tour")) else settings.viewer,
    )


def _picture_files(
    panoramas: list[Panorama], settings: ExportSettings, tour: str | None, names: Names
) -> dict[Kind, dict[str, str]]:
    """The file of each kind of picture for each path."""
    opens_in_browser = {each.path: each.file.suffix.lower() in BROWSER_SUFFIXES for each in panoramas}
    targets: dict[Kind, dict[str, str]] = {}
    if settings.turned:
        targets["turned"] = names.of_pictures(
            "panoramas", {each.path: _can_be_written(each.file) for each in panoramas}
        )
    if tour is not None:
        targets["scene"] = names.of_pictures(f"{tour}panoramas", opens_in_browser)
    if tour:
        targets["strip"] = names.of_pictures(f"{tour}thumbnails", opens_in_browser)
    if settings.thumbnails or tour == "":
        targets["thumbnail"] = names.of_pictures("thumbnails", opens_in_browser)
    return targets


def _can_be_written(file: Path) -> bool:
    """Whether its turned copy can be of the same format."""
    if file.suffix.lower() == ".hdr":  # only rolling keeps its linear light
        with suppress(UnusableImageError, MemoryError):
            return layout_of(file).rolls
    return file.suffix.lower() in WRITABLE_SUFFIXES
