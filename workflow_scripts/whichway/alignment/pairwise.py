"""The baseline of Xiao et al. 2012, section 8.2: align every panorama to the most central one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from whichway.alignment.aligner import Headings, Panoramas
from whichway.alignment.shifts import Shifts, spread
from whichway.errors import WhichwayError
from whichway.io.arrays import Array
from whichway.symmetry import Symmetry


@dataclass(frozen=True)
class Pairwise:
    """Panoramas differ by the sum, over their views, of squared distances in the kernel's feature space."""

    max_centroids: int = 2000  # every panorama is tried as the centroid, up to this many
    flips: bool = True  # whether to try mirror images where they are allowed; the paper's baseline does not

    def __post_init__(self) -> None:
        if self.max_centroids < 1:
            raise WhichwayError(f"The aligner's max_centroids must be at least 1, not {self.max_centroids}.")

    def starts(self, panoramas: Panoramas) -> Sequence[int]:
        """One run tries every centroid, since the differences choose it and cross-validation does not."""
        return [0]

    def align(self, panoramas: Panoramas, symmetry: Symmetry, start: int) -> Headings:
        shifts = Shifts(replace(panoramas, mirror=panoramas.mirror and self.flips), symmetry)
        differences = min(self._differences(panoramas, shifts), key=lambda table: table.min(axis=1).sum())
        return shifts.headings(-differences)

    def _differences(self, panoramas: Panoramas, shifts: Shifts) -> Iterator[Array]:
        """For each centroid and axis, every panorama's difference from it in every pose."""
        similarity, lengths = panoramas.similarity, panoramas.similarity.diagonal()
        for centroid in spread(len(panoramas), self.max_centroids):
            rows, labellings = shifts.examples(np.array([centroid]), np.array([0]))
            distances = (
                lengths[rows, None] + lengths - 2 * similarity.kernel_rows(similarity.coordinates[rows])
            )
            for labels in labellings:
                yield shifts.scores((labels == np.arange(shifts.classes)[:, None]) @ distances)
