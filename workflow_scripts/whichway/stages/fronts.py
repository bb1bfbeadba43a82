"""Showing a category's front and its rivals, each with the pins that choose it."""

from pathlib import Path

import numpy as np
import pandas as pd

from whichway.io.tables import write_table
from whichway.io.writing import write_image
from whichway.panorama.views import view
from whichway.stages.inspect import Previews


def fronts(candidates: pd.DataFrame, previews: Previews, folder: Path) -> None:
    """Write N.jpg and N.csv for each front that `select` found."""
    for number, rows in candidates.groupby("front"):
        views = [
            view(previews.image(row.content), row.heading_deg, 90, (160, 120)) for row in rows.itertuples()
        ]
        write_image(folder / f"{number}.jpg", np.hstack(views))
        write_table(folder / f"{number}.csv", rows[["path", "heading_deg"]])
