"""The user's tables of labels and of pins."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Literal, NamedTuple

from whichway.io.sheets import Row, read_sheet, with_paths
from whichway.io.spelling import name_key, spellings

Scope = Literal["place", "panorama"]
SCOPES: dict[str, Scope] = {"place": "place", "panorama": "panorama"}


class Pin(NamedTuple):
    """A heading that the user gave: it defines the front of the place, or corrects this panorama alone."""

    heading_deg: float
    scope: Scope = "place"
    overrides_deg: float | None = None  # a correction's: the place pin of the same panorama, if it has one


class Label(NamedTuple):
    category: str | None = None
    group: str | None = None
    split: str | None = None
    heading_deg: float | None = None
    mirrored: bool | None = None
    reference_path: str | None = None  # a photo's: the panorama that its heading was matched against,
    reference_deg: float | None = None  # and the yaw in it that stood for the front


def read_labels(path: Path, known_paths: Iterable[str]) -> dict[str, Label]:
    """Each listed image's label, by path. All spellings of one category or group become one."""
    known = sorted(known_paths)
    rows = list(with_paths(read_sheet(path, ["path"], Label._fields), known))
    renamed = {image for image, row in rows if row.name("category")}
    folders = {image.partition("/")[0] for image in known if "/" in image and image not in renamed}
    # A folder that is still a category keeps its own spelling.
    categories = spellings(row.name("category") for _, row in rows) | {
        name_key(folder): folder for folder in sorted(folders)
    }
    groups = spellings(row.name("group") for _, row in rows)

    labels: dict[str, Label] = {}
    for image, row in rows:
        category = row.name("category") or ""
        if re.search(r"[/\\\x00-\x1f]|^\.\.?$", category):
            raise row.error(f"the category {category!r} cannot name a folder. Choose a plain name.")
        label = Label(
            category if category in folders else categories.get(name_key(category)),
            groups.get(name_key(row.name("group") or "")),
            row.choice("split", {"train": "train", "test": "test"}),
            row.angle_deg("heading_deg"),
            row.flag("mirrored"),
            row.text("reference_path"),
            row.angle_deg("reference_deg"),
        )
        if (label.reference_path is None) != (label.reference_deg is None):
            raise row.error("reference_path and reference_deg belong together. Give both, or neither.")
        if labels.setdefault(image, label) != label:
            raise row.error(f"{image} is listed a second time, with other values. Keep one of the rows.")
    return labels


def label_rows(path: Path, known_paths: Iterable[str]) -> list[dict[str, str | float]]:
    """Every cell of a labels file, also of the user's own columns, so that the report can save it whole."""
    rows = []
    for image, row in with_paths(read_sheet(path, ["path"], Label._fields), known_paths):
        cells: dict[str, str | float] = {column: row.text(column) or "" for column in row.cells if column}
        for column in cells.keys() & {"heading_deg", "reference_deg"}:
            cells[column] = "" if (deg := row.angle_deg(column)) is None else deg
        rows.append(cells | {"path": image})
    return rows


def read_pins(files: Iterable[Path], known_paths: Iterable[str]) -> dict[str, Pin]:
    """The pins of all these files, by path. Where a panorama has a pin of each scope, the correction wins."""
    found: dict[Scope, dict[str, tuple[float, Row]]] = {"place": {}, "panorama": {}}
    rows = (row for file in files for row in read_sheet(file, ["path", "heading_deg"], ["scope"]))
    for image, row in with_paths(rows, known_paths):
        heading_deg = row.angle_deg("heading_deg")
        if heading_deg is None:
            raise row.error("heading_deg has no value. Fill it in, or remove the row.")
        scope = row.choice("scope", SCOPES) or "place"
        first_deg, first = found[scope].setdefault(image, (heading_deg, row))
        if first_deg != heading_deg:
            raise row.error(
                f"{image} is pinned to {heading_deg:g}° here, and to {first_deg:g}° in {first.sheet}, "
                f"line {first.line}. Keep one of the rows."
            )
    fronts = {image: heading_deg for image, (heading_deg, _) in found["place"].items()}
    return {image: Pin(heading_deg) for image, heading_deg in fronts.items()} | {
        image: Pin(heading_deg, "panorama", fronts.get(image))
        for image, (heading_deg, _) in found["panorama"].items()
    }


def place_pins(pins: Mapping[str, Pin]) -> dict[str, float]:
    """The headings that define their places' fronts. No correction changes them, so it moves nothing else."""
    headings = {
        path: pin.heading_deg if pin.scope == "place" else pin.overrides_deg for path, pin in pins.items()
    }
    return {path: heading_deg for path, heading_deg in headings.items() if heading_deg is not None}
