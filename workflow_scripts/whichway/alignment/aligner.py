"""What an aligner is given, and what it returns."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Protocol

import numpy as np
import pandas as pd

from whichway.angles import direction_deg, yaws_deg
from whichway.errors import WhichwayError
from whichway.features.memo import Memoized
from whichway.io.arrays import Array
from whichway.kernels.similarity import Similarity
from whichway.symmetry import Symmetry


@dataclass(frozen=True)
class Panoramas(Memoized):
    """One category's panoramas, as the similarity of their views in the order (panorama, mirrored, view)."""

    similarity: Similarity
    views: int
    groups: Array  # a number per panorama; those of one site share it and never part in a fold
    mirror: bool = True  # whether a panorama may be flipped to fit
    walls_deg: Array | None = None  # for each panorama a yaw that faces a wall squarely, or NaN
    columns: Array | None = None  # what stands in each view's direction, from `detector.columns_of`
    mirror_loss: float = 1.0  # as `Extractor.mirror_loss`

    def __len__(self) -> int:
        return len(self.groups)

    @property
    def rows(self) -> Array:
        """Each view's row in the similarity, (panoramas, 2, views)."""
        return np.arange(len(self.similarity)).reshape(len(self), 2, self.views)

    @cached_property
    def typical_first(self) -> Array:
        """The panoramas by falling mean similarity to all. File names and rolls do not affect this order."""
        to_all = self.similarity.kernel_rows(self.similarity.coordinates.mean(axis=0))
        return np.argsort(-to_all[self.rows].sum(axis=(1, 2), dtype=float), kind="stable")

    def require_start(self, start: int) -> None:
        if not 0 <= start < len(self):
            raise WhichwayError(f"start must be a panorama's number, from 0 to {len(self) - 1}, not {start}.")

    def typical_sample(self, count: int) -> Array:
        """At most `count` panoramas, evenly spread from the most typical to the least."""
        return self.typical_first[np.linspace(0, len(self), min(count, len(self)), endpoint=False, dtype=int)]

    def among(self, chosen: Array) -> "Panoramas":
        similarity = self.similarity.among(self.rows[chosen].ravel())
        walls_deg, columns = (
            None if each is None else each[chosen] for each in (self.walls_deg, self.columns)
        )
        return replace(
            self, similarity=similarity, groups=self.groups[chosen], walls_deg=walls_deg, columns=columns
        )


@dataclass(frozen=True)
class Headings:
    """For each panorama: the yaw of the front in the original file, whether it is flipped, and how surely."""

    heading_deg: Array
    mirrored: Array
    confidence: Array

    def table(self, symmetry: Symmetry) -> pd.DataFrame:
        """The columns heading_deg, mirrored, confidence and symmetry of headings.csv."""
        return pd.DataFrame(vars(self)).assign(symmetry=symmetry.name)

    def examples(self, panoramas: Panoramas, symmetry: Symmetry, chosen: Array) -> tuple[Array, Array]:
        """The rows and directions of the views that the chosen panoramas give a viewpoint classifier.

        A place with an axis learns from both mirror images; any other only from the one in use.
        """
        flips = np.array([False, True])
        headings_deg = self.heading_deg[chosen, None] * np.where(flips, -1, 1)
        directions = direction_deg(yaws_deg(panoramas.views), headings_deg[..., None])
        used = symmetry.reflects | (flips == self.mirrored[chosen, None])
        return panoramas.rows[chosen][used].ravel(), directions[used].ravel()


class Aligner(Protocol):
    """A frozen dataclass of options."""

    def starts(self, panoramas: Panoramas) -> Sequence[int]:
        """The starts worth trying: never more than there are panoramas."""

    def align(self, panoramas: Panoramas, symmetry: Symmetry, start: int) -> Headings:
        """Find every heading. Under a symmetry with axes the front lies on one, and none is mirrored."""
