"""The user's tables of labels and of pins."""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from whichway.io.sheets import Row, read_sheet, with_paths


class Label(NamedTuple):
    category: str | None = None
    group: str | None = None
    split: str | None = None
    heading_deg: float | None = None
    mirrored: bool | None = None


def read_labels(path: Path, known_paths: Iterable[str]) -> dict[str, Label]:
    labels: dict[str, Label] = {}
    spellings: dict[str, str] = {}
    for image, row in with_paths(read_sheet(path, ["path"], Label._fields), known_paths):
        split = row.choice("split", {"train": "train", "test": "test"})
        heading_deg, mirrored = row.angle_deg("heading_deg"), row.flag("mirrored")
        label = Label(row.name("category"), row.name("group"), split, heading_deg, mirrored)
        if label.category:
            _check_category(row, label.category, spellings)
        if labels.setdefault(image, label) != label:
            raise row.error(f"{image} is listed a second time, with other values. Keep one of the rows.")
    return labels


def read_pins(path: Path, known_paths: Iterable[str]) -> dict[str, float]:
    pins: dict[str, float] = {}
    for image, row in with_paths(read_sheet(path, ["path", "heading_deg"]), known_paths):
        heading_deg = row.angle_deg("heading_deg")
        if heading_deg is None:
            raise row.error("heading_deg has no value. Fill it in, or remove the row.")
        if pins.setdefault(image, heading_deg) != heading_deg:
            raise row.error(f"{image} is pinned a second time, to another heading. Keep one of the rows.")
    return pins


def _check_category(row: Row, category: str, spellings: dict[str, str]) -> None:
    if re.search(r"[/\\\x00-\x1f]|^\.\.?$", category):
        raise row.error(f"the category {category!r} cannot name a folder. Choose a plain name.")
    earlier = spellings.setdefault(unicodedata.normalize("NFKC", category).casefold(), category)
    if earlier != category:
        raise row.error(f"the category {category!r} is spelt {earlier!r} further up. Use one spelling.")
