"""Objects' boxes, from VOC or ImageNet XML, COCO JSON or CSV.

Jobs are planned from the boxes, so this imports only the standard library.
"""

import json
import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from operator import eq
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from xml.etree import ElementTree

from whichway.errors import UnusableImageError, WhichwayError
from whichway.io.sheets import Row, read_sheet, with_paths
from whichway.io.spelling import name_key, plain_path, spellings

CORNERS = ("xmin", "ymin", "xmax", "ymax")
SMALLEST_SIDE = 8  # pixels


class Box(NamedTuple):
    path: str  # of the image
    category: str
    corners: tuple[float, ...]  # as CORNERS, in pixels from the top left of the upright image
    frame: tuple[float, ...] | None = None  # width and height of the image that was annotated, if stated

    def window(self, width: int, height: int) -> tuple[float, ...]:
        """Its corners as shares of the image, which has this size now. It is clipped to the image."""
        frame = self.frame or (width, height)
        if not math.isclose(frame[0] / frame[1], width / height, rel_tol=0.05):
            raise UnusableImageError(f"annotated at {frame[0]:g}x{frame[1]:g}, but it is {width}x{height}")
        left, top, right, bottom = (min(max(at / frame[i % 2], 0), 1) for i, at in enumerate(self.corners))
        if min((right - left) * width, (bottom - top) * height) < SMALLEST_SIDE:
            corners = ", ".join(f"{at:g}" for at in self.corners)
            raise UnusableImageError(
                f"its box {corners} is under {SMALLEST_SIDE} pixels across, or outside it"
            )
        return left, top, right, bottom


def read_boxes(location: Path, known_paths: Iterable[str]) -> tuple[list[Box], list[tuple[str, str]]]:
    """The boxes in a file, or in a folder of XML files, and the path and reason of what is left out."""
    known = sorted(known_paths)
    if not location.exists():
        raise WhichwayError(f"The boxes {location} do not exist.")
    if location.is_dir() or location.suffix.lower() == ".xml":
        files = sorted(location.rglob("[!.]*.[xX][mM][lL]")) if location.is_dir() else [location]
        boxes, absent = _located([box for file in files for box in _voc(file)], known)
    elif location.suffix.lower() == ".json":
        boxes, absent = _located(_coco(location), known)
    else:
        rows = with_paths(read_sheet(location, ["path", "label", *CORNERS]), known)
        boxes, absent = [_sheet_box(path, row) for path, row in rows], set()
    if not boxes:
        example = f" It names {min(absent)!r}, for example." if absent else ""
        raise WhichwayError(
            f"{location} has no box for any of the photos.{example} Give a folder of VOC XML files, "
            "a COCO JSON file or a CSV file."
        )
    labels = spellings(box.category for box in boxes)
    boxes = [box._replace(category=labels[name_key(box.category)]) for box in boxes]
    skipped = [(path, "it has no box") for path in set(known) - {box.path for box in boxes}]
    skipped += [(name, "it has boxes, but is not among the photos") for name in absent]
    return sorted(set(boxes), key=lambda box: (*box[:3], box.frame or ())), sorted(skipped)


def _box(path: str, label: str, corners: Iterable[str | float], frame: Iterable[str | float] = ()) -> Box:
    """A label names a folder of results, so `tv/monitor` becomes `tv_monitor`."""
    box = Box(path, re.sub(r"[/\\\x00-\x1f]|^\.", "_", " ".join(label.split())), tuple(map(float, corners)))
    if not box.category or len(box.corners) != 4 or not all(map(math.isfinite, box.corners)):
        raise ValueError("a box needs a label and four numbers")
    sides = tuple(map(float, frame))
    return box._replace(frame=sides) if sides and all(0 < side < math.inf for side in sides) else box


def _sheet_box(path: str, row: Row) -> Box:
    left, top, right, bottom = corners = [row.number(corner) for corner in CORNERS]
    if left is None or top is None or right is None or bottom is None:
        raise row.error(f"{CORNERS[corners.index(None)]} has no value. Fill it in, or remove the row.")
    if right < left or bottom < top:
        raise row.error("xmax and ymax must not be below xmin and ymin. Are they a width and a height?")
    if max(right, bottom) <= 1:
        raise row.error("the corners look like shares of the image. Give them in pixels.")
    return _box(path, row.text("label") or "", (left, top, right, bottom))


def _voc(file: Path) -> Iterator[Box]:
    try:
        root = ElementTree.parse(file).getroot()
        name = root.findtext("filename", "").strip()
        if name in ("", "%s"):  # as in some of ImageNet's files
            name = file.stem
        path = f"{root.findtext('folder', '').strip()}/{name}"
        frame = [root.findtext(f"size/{side}", "").strip() or 0 for side in ("width", "height")]
        for thing in root.findall("object"):
            corners = [thing.findtext(f"bndbox/{corner}", "nan") for corner in CORNERS]
            yield _box(path, thing.findtext("name", ""), corners, frame)
    except (OSError, ElementTree.ParseError, ValueError) as error:
        raise WhichwayError(f"{file} cannot be read as a VOC annotation: {error}.") from error


def _coco(file: Path) -> Iterator[Box]:
    """Crowds are left out: they are no single object."""
    try:
        coco = json.loads(file.read_bytes())
        images = {_id(image["id"]): image for image in coco["images"]}
        labels = {_id(category["id"]): str(category["name"]) for category in coco["categories"]}
        for thing in coco["annotations"]:
            if _id(thing.get("iscrowd")).lower() not in ("1", "true"):
                image, (x, y, width, height) = images[_id(thing["image_id"])], map(float, thing["bbox"])
                corners = x, y, round(x + width, 6), round(y + height, 6)
                frame = image.get("width") or 0, image.get("height") or 0
                yield _box(str(image["file_name"]), labels[_id(thing["category_id"])], corners, frame)
    except (OSError, KeyError, ValueError, TypeError, AttributeError) as error:
        cause = f"it lacks the key or id {error}" if isinstance(error, KeyError) else error
        raise WhichwayError(f"{file} cannot be read as COCO annotations: {cause}.") from error


def _id(value: object) -> str:
    """One text for 7, 7.0 and "7", which annotation tools mix."""
    return str(value).strip().removesuffix(".0")


def _located(boxes: Iterable[Box], known: list[str]) -> tuple[list[Box], set[str]]:
    """The boxes with the paths of their photos, and the names that match none.

    Annotations name an image with or without its folders and extension.
    """
    namesakes = defaultdict(list)
    for path in map(PurePosixPath, known):
        for name in (path.name, path.stem):
            namesakes[plain_path(name)].append(path)
    located, absent = [], set()
    for box in boxes:
        named = PurePosixPath(plain_path(box.path))
        if candidates := namesakes.get(named.name) or namesakes.get(named.stem):
            located.append(box._replace(path=str(_best_match(named, candidates))))
        else:
            absent.add(named.name)
    return located, absent


def _best_match(named: PurePosixPath, candidates: list[PurePosixPath]) -> PurePosixPath:
    """The one whose folders end most like those that the annotation names."""

    def shared_folders(path: PurePosixPath) -> int:
        own, wanted = ([*map(plain_path, reversed(each.parent.parts)), ""] for each in (path, named))
        return [*map(eq, own, wanted), False].index(False)

    best, *others = sorted(candidates, key=shared_folders, reverse=True)
    if others and shared_folders(best) == shared_folders(others[0]):
        raise WhichwayError(
            f"A box for {named.name!r} fits both {best} and {others[0]}. Name its folder in the annotation."
        )
    return best
