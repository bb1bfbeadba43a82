"""Describing photos of objects, or the boxes in them."""

from collections import defaultdict
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from whichway.canonical.samples import collage, notes, read_sample
from whichway.canonical.survey import Collection
from whichway.config.cores import in_parallel
from whichway.config.modes import Describing
from whichway.errors import UnusableImageError
from whichway.io.arrays import Descriptors, Image
from whichway.io.boxes import CORNERS, Box, read_boxes
from whichway.io.feature_tables import Features
from whichway.io.sheets import read_sheet
from whichway.io.writing import write_image
from whichway.model.encoder import Encoder
from whichway.stages.features import Described, FeatureCache
from whichway.workflow.earlier import Earlier

FRAME = ("frame_width", "frame_height")


def samples(
    images: pd.DataFrame,
    boxes: list[Box] | Path | None,
    describing: Describing,
    whole_too: bool = False,
    earlier: Earlier | None = None,
) -> Described:
    """A row for each photo or, with boxes or a table of them, for each box in it that has its category.

    `whole_too` adds rows marked `whole` for the uncropped images, which a control needs.
    """
    if isinstance(boxes, Path):
        boxes, _ = read_boxes(boxes, listed_paths(boxes))
    by_image = defaultdict(list)
    for box in boxes or []:
        by_image[box.path, box.category].append(box)
    encoder, flips = Encoder(describing.encoding, {}), describing.mirror_as_one
    cache = FeatureCache(encoder, "sample and flip" if flips else "sample", earlier)

    def describe(known: dict[str, Any], box: Box | None) -> tuple[dict[str, Any], Descriptors]:
        known = known | {"whole": bool(boxes) and box is None}
        try:
            image, area = read_sample(known["image"], box)
        except UnusableImageError as error:
            return known | {"content": "", "reason": str(error)}, {}
        row = known | notes(image, area, box) | {"reason": ""}
        frame = dict(zip(FRAME, (box and box.frame) or (0.0, 0.0), strict=True))
        return row | frame, cache.get(row["content"], partial(encoder.photo, image, flips))

    def describe_all(known: dict[str, Any]) -> list[tuple[dict[str, Any], Descriptors]]:
        own = [describe(known, box) for box in by_image[known["path"], known["category"]]]
        is_needed = not boxes or (whole_too and any(described for _, described in own))
        return [*own, describe(known, None)] if is_needed else own

    found = [each for own in in_parallel(describe_all, images.to_dict("records")) for each in own]
    table, described = pd.DataFrame([row for row, _ in found]), [each for _, each in found if each]
    return Described(table, Features.of(table[table.reason == ""], described, cache.recipes))


def collection(table: pd.DataFrame, features: Features, whole: bool = False) -> Collection | None:
    """One category's usable samples, or its uncropped images; None if it has none."""
    table = table[(table.reason == "") & (table.whole == whole)].dropna(axis="columns", how="all")
    if table.empty:
        return None
    (descriptors,) = features.descriptors(table.content, features.tables[0].metadata["recipes"]).values()
    return Collection.of(table, descriptors)


def draw_collage(file: Path, shown: pd.DataFrame, columns: int | None = None) -> None:
    """Of these rows of the table, unless there are none."""
    if len(shown):
        write_image(file, collage([_sample_image(sample) for sample in shown.itertuples()], columns))


def _sample_image(sample: Any) -> Image:
    """The pixels of a row of the table."""
    box = None
    if hasattr(sample, CORNERS[0]):
        corners, frame = (tuple(getattr(sample, name) for name in names) for names in (CORNERS, FRAME))
        box = Box(sample.path, sample.category, corners, frame if all(frame) else None)
    return read_sample(sample.image, box)[0]


def listed_paths(sheet: Path) -> list[str]:
    return [row.text("path") or "" for row in read_sheet(sheet, ["path"])]
