"""`whichway predict --pictures`: the paper's Figure 8 for each photo."""

from pathlib import Path, PurePosixPath

import pandas as pd

from whichway.errors import WhichwayError
from whichway.io.writing import write_image
from whichway.model.prediction import Described, Model
from whichway.report.figures.explanation import explain


def check_destination(pictures: Path, images: list[Path]) -> None:
    for image in images:
        if image.is_dir() and pictures.resolve().is_relative_to(image.resolve()):
            raise WhichwayError(
                f"--pictures {pictures} lies inside the input {image}. Choose a folder beside it."
            )


def write_pictures(pictures: Path, model: Model, described: list[Described], table: pd.DataFrame) -> None:
    for each, judged in zip(described, table.itertuples(), strict=True):
        if each.kind == "photo":
            picture = explain(model, model.encoder.read_photo(each.given.image), each.descriptors, judged)
            write_image(pictures / picture_name(each.given.name), picture)


def picture_name(path: str) -> Path:
    """The photo's whole path, so that namesakes stay apart, made to stay inside the folder."""
    parts = ["_" if part == ".." else part for part in PurePosixPath(path).parts if part.strip("/")]
    return Path(*parts[:-1], f"{parts[-1]}.whichway.png")
