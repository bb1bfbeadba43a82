"""Feature tables: a row for each view, with path, content, view, mirrored and a list for each feature."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from whichway.io.arrays import Descriptors
from whichway.io.vectors import VectorFile, VectorTable

GROUP_ROWS = 12  # a panorama's views, so that one panorama is read without its neighbours


@dataclass(frozen=True)
class Features:
    """One or more feature tables, in memory or on disk. Images are looked up by their content."""

    tables: Sequence[Any]  # of VectorTable or VectorFile

    @classmethod
    def of(cls, images: pd.DataFrame, described: list[Descriptors], recipes: Mapping[str, str]) -> "Features":
        """From each image's descriptors: (flips, values) for a photo, (flips, views, values) for a panorama.

        `recipes` has a digest for each feature, of all that decides its values but the pixels.
        """
        shape = next(iter(described[0].values())).shape[:-1] if described else (1,)
        flip, view = np.indices((shape[0], math.prod(shape[1:]))).reshape(2, -1)
        views = pd.DataFrame({"view": view, "mirrored": flip == 1})
        keys = images[["path", "content"]].merge(views, how="cross")
        vectors = {
            name: np.concatenate([each[name].reshape(len(views), -1) for each in described])
            for name in (recipes if described else [])
        }
        return cls([VectorTable(keys, vectors, {"shape": shape, "recipes": recipes})])

    @classmethod
    def read(cls, files: Sequence[Path]) -> "Features":
        return cls([VectorFile(file) for file in files])

    def write(self, path: Path) -> None:
        (table,) = self.tables
        table.write(path, GROUP_ROWS, "zstd")

    def descriptors(self, contents: Iterable[str], names: Iterable[str], part: Any = ...) -> Descriptors:
        """By feature, these images' descriptors as `of` took them, or the index `part` of each."""
        found = pd.DataFrame([self._first_rows[content] for content in contents], columns=["table", "row"])
        gathered: Descriptors = {}
        for number, images in found.groupby("table"):
            shape = self.tables[number].metadata["shape"]
            rows = np.add.outer(images.row.to_numpy(), np.arange(math.prod(shape)).reshape(shape)[part])
            for name in names:
                values = self.tables[number].take(name, rows.ravel()).reshape(*rows.shape, -1)
                if name not in gathered:
                    gathered[name] = np.empty((len(found), *values.shape[1:]), values.dtype)
                gathered[name][images.index] = values
        return gathered

    @property
    def contents(self) -> Collection[str]:
        """Of the images that are described."""
        return self._first_rows.keys()

    @cached_property
    def _first_rows(self) -> dict[str, tuple[int, int]]:
        return {
            content: (number, row)
            for number, table in enumerate(self.tables)
            for content, row in zip(*np.unique(table.column("content"), return_index=True), strict=True)
        }
