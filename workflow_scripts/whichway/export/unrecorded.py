"""Headings for a run of whichway 0.1.0 whose work/ was deleted, and with it the table of its panoramas.

The model's small copies of the training panoramas still show which pixels a heading was found for.
"""

import math
import tempfile
from pathlib import Path

import pandas as pd

from whichway.export.headings import Placed, finite, read_headings
from whichway.export.originals import skipping
from whichway.io.files import file_digest, image_digest
from whichway.io.given import Given
from whichway.io.sheets import read_sheet
from whichway.io.writing import write_image
from whichway.model.prediction import Model
from whichway.panorama.identity import identify

SAME_DEG = 1e-3  # headings.csv has six digits


def recovered_panoramas(home: Path, source: Path) -> tuple[list[Placed], int]:
    """The panoramas of `home`/headings.csv, and how many of them the model had to place afresh."""
    copies = home / "model" / "panoramas"
    trained_deg = pd.read_parquet(copies / "headings.parquet").heading_deg
    numbers = {file_digest(copy): int(copy.stem) for copy in copies.glob("[0-9]*.jpg")}
    panoramas, doubtful = read_headings(home / "headings.csv"), set()
    with tempfile.TemporaryDirectory() as scratch:
        for path, panorama in panoramas.items():
            with skipping(path, {}):  # the export meets the same fault, and reports it
                identity = identify(source / path, trusted=True)
                panoramas[path] = panorama._replace(
                    content=identity.content, file_digest=image_digest(source / path)
                )
                write_image(copy := Path(scratch, "copy.jpg"), identity.preview)
                number = numbers.get(file_digest(copy))
                like = (
                    trained_deg - (math.nan if panorama.heading_deg is None else panorama.heading_deg)
                ).abs() < SAME_DEG
                # A heading that is another panorama's was not edited: the files have changed names.
                if number is None or panorama.heading_deg is None or (like.any() and not like[number]):
                    doubtful.add(path)
                    panoramas[path] = panoramas[path]._replace(heading_deg=None)
    model = Model(home / "model")
    places = {row.text("path"): row.text("category") for row in read_sheet(home / "headings.csv", ["path"])}
    for place in {places.get(path) for path in doubtful}:
        given = [Given(path, source / path) for path in sorted(doubtful) if places.get(path) == place]
        for _, table in model.judge(given, "panorama", place if place in model.places else None):
            for row in table.itertuples():
                panoramas[row.path] = panoramas[row.path]._replace(
                    heading_deg=finite(row.front_deg), mirrored=row.mirrored
                )
    return list(panoramas.values()), len(doubtful)
