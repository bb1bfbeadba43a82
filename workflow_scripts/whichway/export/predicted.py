"""Headings that a model finds: of new panoramas, and where a run has lost its table of panoramas."""

from collections.abc import Iterator, Mapping
from io import BytesIO
from pathlib import Path

import pandas as pd
import PIL.Image

from whichway.export.headings import Panorama, finite, pose_in, with_headings
from whichway.export.originals import skipping
from whichway.io.files import image_digest
from whichway.io.given import Given
from whichway.io.sheets import read_sheet
from whichway.model.prediction import Model
from whichway.panorama.identity import identify

SAME_DEG = 1e-3  # headings.csv has six digits


def predicted_panoramas(table: pd.DataFrame, files: Mapping[str, Path]) -> Iterator[Panorama]:
    """From a table of `Model.judge`, and the file of each of its paths."""
    for row in table.to_dict("records"):
        panorama = Panorama(row["path"], files[row["path"]], finite(row["front_deg"]), row["mirrored"])
        yield panorama._replace(
            file_digest=image_digest(panorama.file), pose=pose_in(row), place=row["place"]
        )


def recovered_panoramas(home: Path, source: Path) -> tuple[list[Panorama], int]:
    """The panoramas of a run of 0.1.0 whose work/ was deleted, and how many headings were found afresh.

    The model's small copies of the training panoramas still show which pixels a heading was found for.
    """
    model, copies = Model(home / "model"), home / "model" / "panoramas"
    trained_deg = pd.read_parquet(copies / "headings.parquet").heading_deg
    numbers = {copy.read_bytes(): int(copy.stem) for copy in copies.glob("[0-9]*.jpg")}
    sheet, afresh = home / "headings.csv", 0
    places = {row.text("path") or "": row.text("category") for row in read_sheet(sheet, ["path"])}
    panoramas = with_headings({path: Panorama(path, source / path, None) for path in places}, sheet)
    for path, panorama in panoramas.items():
        with skipping(path, {}):  # the export meets the same fault, and reports it
            preview = PIL.Image.fromarray(identify(panorama.file, trusted=True).preview)
            preview.save(copy := BytesIO(), "JPEG", quality=85)
            number = numbers.get(copy.getvalue())
            like = (trained_deg - (panorama.heading_deg or 0)).abs() < SAME_DEG
            # A heading that is another panorama's was not edited: the files have changed names.
            if number is None or panorama.heading_deg is None or (like.any() and not like[number]):
                place = places[path] if places[path] in model.places else None
                for _, table in model.judge([Given(path, panorama.file)], "panorama", place):
                    (panoramas[path],), afresh = predicted_panoramas(table, {path: panorama.file}), afresh + 1
            else:
                panoramas[path] = panorama._replace(file_digest=image_digest(panorama.file))
    return list(panoramas.values()), afresh
