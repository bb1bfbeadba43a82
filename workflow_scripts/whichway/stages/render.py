"""Rendering one of the demo's input folders."""

from collections.abc import Callable
from pathlib import Path

import pandas as pd

from whichway.demo import collection
from whichway.demo.catalog import SYMMETRY
from whichway.io.tables import write_table
from whichway.symmetry import SYMMETRIES

WRITERS: dict[str, Callable[[Path, str, int, int], list[collection.Row]]] = {
    "panoramas": collection.write_panoramas,
    "photos": collection.write_photos,
    "scenes": collection.write_scenes,
    "objects": collection.write_objects,
}


def render(source: str, categories: list[str], count: int, seed: int, folder: Path) -> None:
    """The images, and their truth in labels.csv."""
    rows = [row for category in categories for row in WRITERS[source](folder, category, count, seed)]
    table = pd.DataFrame(rows)
    if "heading_deg" in table:  # a place that is alike in every direction has no true heading
        symmetries = table.path.str.partition("/")[0].map(SYMMETRY).map(SYMMETRIES)
        table["heading_deg"] = table.heading_deg.mask([symmetry.isotropic for symmetry in symmetries])
    write_table(folder / "labels.csv", table)
