"""Exporting a collection: turned copies, thumbnails of their fronts, and a tour.

The tour is made for publishing, so it never shares a folder with pictures that may hold private metadata.
Alone, it fills the export folder. Beside turned copies it moves to tour/, which is whole by itself.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import compress
from pathlib import Path, PurePosixPath

from whichway.config.export import ExportSettings
from whichway.errors import UnusableImageError
from whichway.export.encoding import BROWSER_SUFFIXES, WRITABLE_SUFFIXES
from whichway.export.headings import Placed
from whichway.export.names import Names, check_originals, check_targets
from whichway.export.originals import skipping, verified
from whichway.export.outdated import files_in, is_outdated, update_tours
from whichway.export.record import TRAINED, Kind, Record, Written
from whichway.export.turned import Original
from whichway.panorama.recognition import layout_of

PIXELS_IN_FLIGHT = 400_000_000  # about 4 GB, however many threads there are
MAKERS = {"turned": Original.turned, "scene": Original.scene, "thumbnail": Original.thumbnail}


@dataclass
class Outcome:
    record: Record
    skipped: dict[str, str] = field(default_factory=dict)  # the reason, by path
    tours: list[str] = field(default_factory=list)  # the last lies in the folder to publish
    levelled: list[str] = field(default_factory=list)
    unsquared: list[str] = field(default_factory=list)  # although that was asked for
    removed: list[Written] = field(default_factory=list)  # as outdated
    dropped: dict[str, list[str]] = field(
        default_factory=lambda: defaultdict(list)
    )  # paths, by what they lost


def export_collection(
    source: Path,
    panoramas: Sequence[Placed],
    destination: Path,
    settings: ExportSettings,
    *,
    origin: str = TRAINED,
    table: str = "",
    threads: int = 1,
    advance: Callable[[], None] = lambda: None,
) -> Outcome:
    """Write what the settings ask for under `destination`, and remove this collection's outdated files.

    `source` is the folder of originals, and `origin` the record's name for it. `table` is the text of
    new_headings.csv, if there is to be one. `advance` is called once a panorama, in the caller's thread.
    If no panorama can be exported, as when a disk is not mounted, nothing is removed.
    """
    check_originals((source / each.path for each in panoramas), destination)
    outcome = Outcome(record := Record(destination, origin, panoramas))
    usable: dict[str, Placed] = {}
    sizes: list[int] = []

    def verify(panorama: Placed) -> None:
        with skipping(panorama.path, outcome.skipped):
            usable[panorama.path], pixels = verified(source, panorama)
            sizes.append(pixels)

    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(verify, panoramas))
        record.own = list(compress(record.own, pool.map(record.is_intact, record.own)))
    if not usable:
        return outcome

    names = Names(files_in(destination) - {each.file for each in record.own})
    targets, outcome.tours = _plan(source, list(usable), settings, record, names)
    check_targets((file for files in targets.values() for file in files.values()), destination)
    outcome.removed = record.remove(lambda entry: is_outdated(entry, usable.get(entry.path)))
    record.remove(
        lambda entry: entry.kind in targets and entry.file != targets[entry.kind][entry.path]
    )  # renamed

    def export(panorama: Placed) -> None:
        assert panorama.heading_deg is not None
        mirrored = panorama.mirrored if settings.mirror else None
        facts = panorama.path, panorama.content, panorama.file_digest, panorama.heading_deg, mirrored
        with skipping(panorama.path, outcome.skipped):
            layout = layout_of(file := source / panorama.path, panorama.plain)
            heading_deg, tilt_deg = panorama.aim.settled(panorama.heading_deg, layout.tilt_deg, settings)
            original = Original(file, layout.tilted(*tilt_deg), heading_deg, bool(mirrored), settings)
            for kind, files in targets.items():
                made = MAKERS[kind](original, PurePosixPath(files[panorama.path]).suffix)
                entry = Written(files[panorama.path], kind, *facts, made.has_position)
                record.write(entry._replace(tilt_deg=panorama.aim.wanted_deg), made.content)
                for what in made.dropped:
                    outcome.dropped[what].append(panorama.path)
            if any(tilt_deg):
                outcome.levelled.append(panorama.path)
            if settings.square and math.isnan(panorama.aim.walls_deg):
                outcome.unsquared.append(panorama.path)

    try:
        with ThreadPoolExecutor(max(1, min(threads, PIXELS_IN_FLIGHT // max(sizes)))) as pool:
            for _ in pool.map(export, usable.values()):
                advance()
    finally:
        update_tours(record, outcome.tours)
        if table:
            record.remove(lambda entry: entry.kind == "table")
            record.write(Written(names.free("new_headings.csv"), "table"), table.encode())
        record.save()
    return outcome


def _plan(
    source: Path, paths: list[str], settings: ExportSettings, record: Record, names: Names
) -> tuple[dict[Kind, dict[str, str]], list[str]]:
    """The file of each kind of picture for each path, and the tour's files if it is to be written."""

    def opens_in_browser(path: str) -> bool:
        return PurePosixPath(path).suffix.lower() in BROWSER_SUFFIXES

    def can_be_written(path: str) -> bool:
        if (suffix := PurePosixPath(path).suffix.lower()) == ".hdr":  # only rolling keeps its linear light
            with suppress(UnusableImageError, MemoryError):
                return layout_of(source / path).rolls
        return suffix in WRITABLE_SUFFIXES

    targets: dict[Kind, dict[str, str]] = {}
    tours = []
    if settings.turned:
        targets["turned"] = names.of_pictures("panoramas", paths, can_be_written)
    in_the_way = settings.turned and any(
        each.file.startswith("panoramas/") for each in record.of_kind("scene")
    )
    if settings.viewer or in_the_way:
        scenes = {each.file for each in record.own + record.others if each.kind == "scene"}
        apart = settings.turned or any(
            file.startswith("panoramas/") for file in files_in(record.folder) - scenes
        )
        targets["scene"] = names.of_pictures("tour/" * apart + "panoramas", paths, opens_in_browser)
        tours = [names.free(file) for file in ["pannellum.json"] + ["tour/pannellum.json"] * apart]
    if settings.thumbnails:
        targets["thumbnail"] = names.of_pictures("thumbnails", paths, opens_in_browser)
    return targets, tours
