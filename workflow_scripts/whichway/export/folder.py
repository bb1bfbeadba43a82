"""Exporting a collection: turned panoramas, thumbnails of their fronts, and a viewer's configuration."""

import math
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pandas as pd
from PIL import Image as Pillow

from whichway.config.export import ExportSettings
from whichway.errors import UnusableImageError
from whichway.export import pannellum
from whichway.export.names import check_targets, output_names
from whichway.export.turned import BROWSER_SUFFIXES, WRITABLE_SUFFIXES, encoded, turned_file
from whichway.io.decoding import opened
from whichway.io.files import atomic, write_text
from whichway.panorama.reading import read_panorama
from whichway.panorama.views import panorama_width, view

PIXELS_IN_FLIGHT = 400_000_000  # about 4 GB, however many threads there are


def export_collection(
    source: Path,
    headings: pd.DataFrame,
    destination: Path,
    settings: ExportSettings,
    threads: int = 1,
    advance: Callable[[], None] = lambda: None,
) -> list[tuple[str, str]]:
    """Write panoramas/<path>, thumbnails/<path> and pannellum.json under `destination`, as the settings ask.

    `headings` has `path` (relative to `source`), `heading_deg` and `mirrored`. `advance` is called once a
    panorama, in the caller's thread. Returns the path of each panorama that was left out, with the reason.
    """
    paths = list(headings["path"])

    def plan(wanted: object, folder: str, suffixes: frozenset[str]) -> dict[str, Path]:
        names = output_names(paths, suffixes) if wanted else {}
        return {path: destination / folder / name for path, name in names.items()}

    turned = plan(settings.turned, "panoramas", WRITABLE_SUFFIXES)
    shown = plan(settings.viewer, "panoramas", BROWSER_SUFFIXES)
    thumbnails = plan(settings.thumbnails, "thumbnails", BROWSER_SUFFIXES)
    originals = [source / path for path in paths]
    check_targets([*turned.values(), *shown.values(), *thumbnails.values()], destination, originals)

    def export(path: str, heading_deg: float, mirrored: bool) -> str | None:
        if not math.isfinite(heading_deg):
            return "it has no heading"
        original, flip = source / path, settings.mirror and bool(mirrored)
        try:
            for target in {files[path] for files in (turned, shown) if files}:
                _write(target, turned_file(original, target.suffix, heading_deg, flip, settings.quality))
            if thumbnails:
                target = thumbnails[path]
                _write(target, _thumbnail(original, target.suffix, heading_deg, flip, settings))
        except UnusableImageError as error:
            return str(error)
        return None

    skipped = {}
    with ThreadPoolExecutor(_affordable_threads(originals, threads)) as pool:
        reasons = pool.map(
            export, paths, headings["heading_deg"].astype(float), headings["mirrored"].eq(True)
        )
        for path, reason in zip(paths, reasons, strict=True):
            if reason:
                skipped[path] = reason
            advance()
    if scenes := {
        path: shown[path].relative_to(destination).as_posix() for path in sorted(shown.keys() - skipped)
    }:
        write_text(destination / "pannellum.json", pannellum.configuration(scenes))
    return list(skipped.items())


def _thumbnail(
    original: Path, suffix: str, heading_deg: float, mirrored: bool, settings: ExportSettings
) -> bytes:
    fov_deg, size = settings.thumbnail_fov_deg, settings.thumbnail_size
    with opened(original) as picture:
        width = min(panorama_width(fov_deg, size), max(picture.size))
    front = view(read_panorama(original, width), heading_deg, fov_deg, size, settings.thumbnail_pitch_deg)
    return encoded(Pillow.fromarray(front[:, ::-1] if mirrored else front), suffix, settings.quality)


def _affordable_threads(originals: Iterable[Path], threads: int) -> int:
    largest = 1
    for original in originals:
        with suppress(UnusableImageError), opened(original) as picture:
            largest = max(largest, picture.width * picture.height)
    return max(1, min(threads, PIXELS_IN_FLIGHT // largest))


def _write(target: Path, content: bytes) -> None:
    with atomic(target) as scratch:
        scratch.write_bytes(content)
