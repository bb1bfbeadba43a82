"""Exporting a collection: turned copies, thumbnails of their fronts, and a tour.

The tour is made for publishing, so it never shares a folder with pictures that may hold private metadata.
Alone, it fills the export folder. Beside turned copies it moves to tour/, which is whole by itself.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import compress
from pathlib import Path

from whichway.config.export import ExportSettings
from whichway.errors import UnusableImageError, WhichwayError
from whichway.export.encoding import BROWSER_SUFFIXES, WRITABLE_SUFFIXES
from whichway.export.headings import Panorama
from whichway.export.names import Names
from whichway.export.originals import skipping, verified
from whichway.export.outdated import is_outdated, tidying_lines
from whichway.export.record import TRAINED, Kind, Record, Written, files_in
from whichway.export.tour import write_tours
from whichway.export.turned import Original
from whichway.panorama.recognition import layout_of

PIXELS_IN_FLIGHT = 400_000_000  # about 4 GB, however many threads there are
MAKERS = {"turned": Original.turned, "scene": Original.scene, "thumbnail": Original.thumbnail}


class Outcome:
    """What an export did."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.skipped: dict[str, str] = {}  # the reason, by path
        self.notes: dict[str, list[str]] = defaultdict(list)  # paths, by Original's note on them
        self.removed: list[Written] = []  # as outdated
        self.tours: list[str] = []  # the last lies in the folder to publish

    def summary(self) -> Iterator[str]:
        """What a user must know: what is private in it, what was lost, and what is outdated."""
        folder = self.record.folder
        if self.tours and self.record.of_kind("tour"):
            tour = folder / self.tours[-1]
            yield f"The tour is {tour}. Publish the folder {tour.parent}: it holds no private metadata."
        if located := sum(each.has_position for each in self.record.of_kind("turned")):
            yield (
                f"The turned copies in {folder / 'panoramas'} keep all their metadata: {located:,} with a "
                "GPS position. Thumbnails and the tour (--viewer pannellum) hold none."
            )
        for note, paths in sorted(self.notes.items()):
            yield note.format(number=f"{len(paths):,}", example=min(paths))
        yield from tidying_lines(self.record, self.removed)


def export_collection(
    panoramas: Sequence[Panorama],
    destination: Path,
    settings: ExportSettings,
    *,
    source: str = TRAINED,
    table: str = "",
    threads: int = 1,
    advance: Callable[[], None] = lambda: None,
) -> Outcome:
    """Write what the settings ask for under `destination`, and remove this collection's outdated files.

    `source` is the record's name for where the originals lie. `table` is the text of new_headings.csv, if
    there is to be one. `advance` is called once a panorama, in the caller's thread.
    If no panorama can be exported, as when a disk is not mounted, nothing is removed.
    """
    inside = destination.resolve()
    for original in (each.file.resolve() for each in panoramas):
        if original.is_relative_to(inside):
            raise WhichwayError(
                f"Exporting could overwrite the original {original}. Move the originals out of {destination}."
            )
    outcome = Outcome(record := Record(destination, source, panoramas))
    usable: dict[str, Panorama] = {}
    pixels: dict[str, int] = {}

    def verify(panorama: Panorama) -> None:
        with skipping(panorama.path, outcome.skipped):
            usable[panorama.path], pixels[panorama.path] = verified(panorama)

    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(verify, panoramas))
        record.own = list(compress(record.own, pool.map(record.is_intact, record.own)))
    if not usable:
        return outcome

    names = Names(files_in(destination) - {each.file for each in record.own})
    targets, outcome.tours = _plan(usable.values(), settings, record, names)
    for folder in {(destination / file).parent for files in targets.values() for file in files.values()}:
        if not folder.resolve().is_relative_to(inside):
            raise WhichwayError(f"{folder} leads outside {destination}. Remove the link, or mend the path.")
    outcome.removed = record.remove(lambda entry: is_outdated(entry, usable, usable))
    record.remove(lambda entry: entry.kind in targets and entry.file != targets[entry.kind][entry.path])

    def export(panorama: Panorama) -> None:
        with skipping(panorama.path, outcome.skipped):
            original = Original(panorama, settings)
            for kind, files in targets.items():
                content = MAKERS[kind](original, Path(file := files[panorama.path]).suffix.lower())
                entry = Written.of(file, kind, panorama, settings.mirror)
                record.write(entry._replace(has_position=kind == "turned" and original.has_position), content)
            for note in original.notes:
                outcome.notes[note].append(panorama.path)

    try:
        with ThreadPoolExecutor(max(1, min(threads, PIXELS_IN_FLIGHT // max(pixels.values())))) as pool:
            for _ in pool.map(export, usable.values()):
                advance()
    finally:
        write_tours(record, outcome.tours)
        if table:
            record.remove(lambda entry: entry.kind == "table")
            record.write(Written(names.free("new_headings.csv"), "table"), table.encode())
        record.save()
    return outcome


def _plan(
    panoramas: Collection[Panorama], settings: ExportSettings, record: Record, names: Names
) -> tuple[dict[Kind, dict[str, str]], list[str]]:
    """The file of each kind of picture for each path, and the tour's files if it is to be written."""
    opens_in_browser = {each.path: each.file.suffix.lower() in BROWSER_SUFFIXES for each in panoramas}
    targets: dict[Kind, dict[str, str]] = {}
    tours = []
    if settings.turned:
        targets["turned"] = names.of_pictures(
            "panoramas", {each.path: _can_be_written(each.file) for each in panoramas}
        )
    in_the_way = any(each.file.startswith("panoramas/") for each in record.of_kind("scene"))
    if settings.viewer or (settings.turned and in_the_way):
        scenes = {each.file for each in record.own + record.others if each.kind == "scene"}
        apart = settings.turned or any(
            file.startswith("panoramas/") for file in files_in(record.folder) - scenes
        )
        targets["scene"] = names.of_pictures("tour/" * apart + "panoramas", opens_in_browser)
        tours = [names.free(file) for file in ["pannellum.json"] + ["tour/pannellum.json"] * apart]
    if settings.thumbnails:
        targets["thumbnail"] = names.of_pictures("thumbnails", opens_in_browser)
    return targets, tours


def _can_be_written(file: Path) -> bool:
    """Whether its turned copy can be of the same format."""
    if file.suffix.lower() == ".hdr":  # only rolling keeps its linear light
        with suppress(UnusableImageError, MemoryError):
            return layout_of(file).rolls
    return file.suffix.lower() in WRITABLE_SUFFIXES
