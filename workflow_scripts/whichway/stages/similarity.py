"""Comparing every view of one category's training panoramas with every other."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from whichway.alignment.aligner import Panoramas
from whichway.config.methods import Comparison
from whichway.io.arrays import Arrays
from whichway.io.feature_tables import Features
from whichway.io.vectors import VectorFile, VectorTable
from whichway.kernels.basis import Basis, flatten
from whichway.kernels.similarity import Similarity
from whichway.stages.split import training

GROUP_ROWS = 256


@dataclass(frozen=True)
class SimilarityTable:
    """A row for each view: path, group, walls_deg, mirrored, view, and a list column of its coordinates.

    That column is `kernel`, its kernel value with each row, or past `exact_views` it is `embedding`.
    """

    table: VectorTable

    @classmethod
    def read(cls, files: Sequence[Path]) -> "SimilarityTable":
        file, keys = (
            VectorFile(*files),
            pd.read_parquet(*files, columns=["path", "group", "walls_deg", "mirrored", "view"]),
        )
        vectors = {name: file.take(name, np.arange(len(keys))) for name in file.metadata["columns"]}
        return cls(VectorTable(keys, vectors, file.metadata))

    def write(self, path: Path) -> None:
        self.table.write(path, GROUP_ROWS)

    @property
    def paths(self) -> np.ndarray:
        return self.table.keys.query("view == 0 and not mirrored").path.to_numpy()

    def panoramas(self, mirror: bool) -> Panoramas | None:
        """What an aligner takes; None for a category with no training panorama."""
        for name, coordinates in self.table.vectors.items():
            views = len(coordinates) // len(self.paths) // 2
            groups, walls_deg = (self.table.column(key)[:: 2 * views] for key in ("group", "walls_deg"))
            return Panoramas(Similarity(coordinates, name == "embedding"), views, groups, mirror, walls_deg)
        return None


class Compared(NamedTuple):
    similarity: SimilarityTable
    basis: Arrays  # what `restored_basis` needs to give coordinates to other images


def similarity(panoramas: pd.DataFrame, features: Features, comparison: Comparison) -> Compared:
    """The combined kernel (section 7) among the training panoramas' views, mirror images included."""
    table, vectors, arrays, count = training(panoramas), {}, {}, 0
    if len(table):
        descriptors = features.descriptors(table.content, comparison.terms)
        count = next(iter(descriptors.values())).shape[2]
        basis, found = Basis.fit(
            flatten(descriptors), comparison.terms, comparison.exact_views, comparison.rank
        )
        vectors, arrays = {"kernel" if basis.exact else "embedding": found.coordinates}, basis.arrays()
    views = pd.DataFrame({"mirrored": np.repeat([False, True], count), "view": np.tile(range(count), 2)})
    keys = table[["path", "walls_deg"]].assign(group=pd.factorize(table.group)[0]).merge(views, how="cross")
    return Compared(SimilarityTable(VectorTable(keys, vectors, {"columns": list(vectors)})), arrays)


def restored_basis(basis: Arrays, table: pd.DataFrame, features: Features, comparison: Comparison) -> Basis:
    """`table` has the training panoramas that were compared."""
    descriptors = flatten(features.descriptors(table.content, comparison.terms))
    return Basis.restored(basis, descriptors, comparison.terms)
