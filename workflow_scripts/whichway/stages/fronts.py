"""Showing a category's front and its rivals, each with the pins that choose it."""

from itertools import count
from pathlib import Path

import numpy as np
import pandas as pd

from whichway.io.files import write_text
from whichway.io.tables import csv_text
from whichway.io.writing import write_image
from whichway.panorama.views import view
from whichway.stages.inspect import Previews
from whichway.workflow.records import Records


def fronts(
    candidates: pd.DataFrame, previews: Previews, folder: Path, given: list[str], results: Path
) -> list[int]:
    """Write N.jpg and N.csv for each front that `select` found, and return the numbers: 1, then the rivals'.

    The files here that are `given` as pins, and those that the user changed, stay as they are.
    """
    records, numbers = Records(results), []
    for file in list(folder.glob("*")):
        if file.name not in given and records.is_unchanged(file):
            file.unlink()
    kept = {file.name: file.read_bytes() for file in folder.glob("*.csv")}
    for front, rows in candidates.query("example and not passed_over").groupby("front"):
        pins = csv_text(rows[["path", "heading_deg"]])
        free = (n for n in count(2) if n not in numbers and kept.get(f"{n}.csv") in (None, pins.encode()))
        numbers.append(1 if front == 1 else next(free))
        table, picture = folder / f"{numbers[-1]}.csv", folder / f"{numbers[-1]}.jpg"
        if not table.exists():
            write_text(table, pins)
            records.add(table)
        if not picture.exists():
            views = [
                view(previews.image(row.content), row.heading_deg, 90, (160, 120))
                for row in rows.itertuples()
            ]
            write_image(picture, np.hstack(views))
            records.add(picture)
    return numbers
