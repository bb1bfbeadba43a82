"""Describing photos of objects, or their boxes, and reading a category back as a collection."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from whichway.canonical.samples import notes, read_sample
from whichway.canonical.survey import Collection
from whichway.config.cores import in_parallel
from whichway.config.modes import Describing
from whichway.errors import UnusableImageError
from whichway.io.arrays import Descriptors, Image
from whichway.io.boxes import CORNERS, Box, read_boxes
from whichway.io.listing import ImageFile
from whichway.io.sheets import read_sheet
from whichway.io.tables import write_table
from whichway.model.encoder import Encoder
from whichway.stages.cache import FeatureCache
from whichway.workflow.sources import Batch

FRAME = ("frame_width", "frame_height")


def describe(
    batch: Batch, boxes: list[Box] | Path | None, describing: Describing, samples: Path, results: Path
) -> None:
    """A row for each photo or box. With boxes, rows marked `whole` describe their images, for the control."""
    if isinstance(boxes, Path):
        boxes, _ = read_boxes(results / boxes, listed_paths(results / boxes))
    objects = Objects(results, describing)

    def rows(image: ImageFile) -> list[dict[str, Any]]:
        known = batch.cells(image)
        own = [objects.described(known, box) for box in boxes or [] if box.path == image.path]
        if not boxes or any(not row["reason"] for row in own):
            own.append(objects.described(known, None) | {"whole": bool(boxes)})
        return own

    write_table(samples, pd.DataFrame([row for each in in_parallel(rows, batch.images) for row in each]))


def listed_paths(sheet: Path) -> list[str]:
    return [row.text("path") or "" for row in read_sheet(sheet, ["path"])]


class Objects:
    """The samples of one method, through the feature cache."""

    def __init__(self, results: Path, describing: Describing) -> None:
        self.results, self.mirrored = results, describing.mirror_as_one
        self.cache = FeatureCache(results, Encoder(describing.encoding, {}))

    def described(self, known: dict[str, Any], box: Box | None) -> dict[str, Any]:
        try:
            image, area = read_sample(self.results / known["root"] / known["path"], box)
        except UnusableImageError as error:
            return known | {"whole": False, "reason": str(error)}
        row: dict[str, Any] = known | notes(image, area, box) | {"whole": False, "reason": ""}
        self.cache.fill(self._key(row["content"]), partial(self.cache.encoder.photo, image, self.mirrored))
        return row | dict(zip(FRAME, (box and box.frame) or (0.0, 0.0), strict=True))

    def collection(self, samples: list[Path], whole: bool = False) -> Collection | None:
        """None if it has no usable sample."""
        tables = (pd.read_parquet(file) for file in samples)
        table = pd.concat([each[(each.reason == "") & (each.whole == whole)] for each in tables])
        if table.empty:
            return None
        table = table.dropna(axis="columns", how="all")
        describers: list[Callable[[list[str]], Descriptors]] = [
            partial(self._describe, sample) for sample in table.drop(columns="signature").itertuples()
        ]
        (descriptors,) = self.cache.gather(map(self._key, table.content), describers).values()
        return Collection.of(table, descriptors)

    def image(self, sample: Any) -> Image:
        """The pixels of a row of the table."""
        box = None
        if hasattr(sample, CORNERS[0]):
            corners, frame = (tuple(getattr(sample, name) for name in names) for names in (CORNERS, FRAME))
            box = Box(sample.path, sample.category, corners, frame if all(frame) else None)
        return read_sample(self.results / sample.root / sample.path, box)[0]

    def _describe(self, sample: Any, features: list[str]) -> Descriptors:
        return self.cache.encoder.photo(self.image(sample), self.mirrored, features)

    def _key(self, content: str) -> str:
        return f"{'flips' if self.mirrored else 'object'}-{content}"
