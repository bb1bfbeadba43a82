"""Taking over an export of whichway 0.1.0, which kept no record of what it wrote."""

import json
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path
from statistics import mode

from whichway.errors import UnusableImageError
from whichway.export.encoding import BROWSER_SUFFIXES, WRITABLE_SUFFIXES
from whichway.export.headings import Panorama
from whichway.export.names import Names
from whichway.export.record import TRAINED, Kind, Record, Written
from whichway.io.decoding import opened
from whichway.io.files import file_digest
from whichway.io.metadata import GPANO, xmp_packet

DESCRIPTION = f'<rdf:Description rdf:about="" xmlns:GPano="{GPANO}" GPano:UsePanoramaViewer='
RADIANCE_HEADER = b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n"


def adopt_export(folder: Path, panoramas: Collection[Panorama]) -> None:
    """Record the files that have the names that 0.1.0 gave these panoramas, and still bear its marks.

    Nothing says which headings they show, so they count as outdated: they have no `original_digest`.
    """
    record = Record(folder, TRAINED, panoramas)
    if not folder.is_dir() or any(each.source == TRAINED for each in record.own + record.others):
        return

    def named(kind: Kind, parent: str, suffixes: Collection[str]) -> Iterator[Written]:
        files = Names().of_pictures(
            parent, {each.path: each.file.suffix.lower() in suffixes for each in panoramas}
        )
        # Record knows a collection by `content`, which a recovered panorama lacks.
        return (
            Written(files[each.path], kind, each.path, each.content or each.file_digest) for each in panoramas
        )

    copies = {
        *named("turned", "panoramas", WRITABLE_SUFFIXES),
        *named("turned", "panoramas", BROWSER_SUFFIXES),
    }
    found = [each for each in copies if _is_copy(folder / each.file)]
    sizes = {
        each: _bare_size(folder / each.file) for each in named("thumbnail", "thumbnails", BROWSER_SUFFIXES)
    }
    if bare := [size for size in sizes.values() if size]:  # one of another size has been cropped
        usual = mode(bare)
        found += [each for each, size in sizes.items() if size == usual]
    if found and _is_tour(folder / "pannellum.json", {each.path for each in panoramas}):
        found.append(Written("pannellum.json", "tour"))
    taken = {each.file for each in record.others}
    record.own = [
        each._replace(digest=file_digest(folder / each.file), source=TRAINED, collection=record.collection)
        for each in found
        if each.file not in taken
    ]
    record.save()


def _is_copy(file: Path) -> bool:
    with suppress(UnusableImageError), opened(file) as picture:
        if file.suffix.lower() == ".hdr":
            return file.read_bytes().startswith(RADIANCE_HEADER)
        return DESCRIPTION in xmp_packet(picture)
    return False


def _bare_size(file: Path) -> tuple[int, int] | None:
    """The size of a picture without metadata. Editors leave some."""
    with suppress(UnusableImageError), opened(file) as picture:
        if not any(map(picture.info.get, ["exif", "xmp", "icc_profile", "comment", "photoshop"])):
            return picture.size
    return None


def _is_tour(file: Path, paths: set[str]) -> bool:
    """Whether it is a tour of some of these panoramas, to which nobody has added anything."""
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
        tour = json.loads(text := file.read_bytes())
        scenes = {
            path: {"title": path, "type": "equirectangular", "panorama": scene["panorama"], "yaw": 0}
            for path, scene in tour["scenes"].items()
        }
        default = {"firstScene": min(scenes), "autoLoad": True}
        written = json.dumps({"escapeHTML": True, "default": default, "scenes": scenes}, indent=2) + "\n"
        return text == written.encode() and not paths.isdisjoint(scenes)
    return False
