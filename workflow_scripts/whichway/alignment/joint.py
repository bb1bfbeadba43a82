"""The joint aligner: all panoramas at once, to any angle, by annealing their agreement."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from whichway.alignment.agreement import HEADINGS, Agreement, belief_in
from whichway.alignment.aligner import Headings, Panoramas
from whichway.alignment.headings import best_headings, no_headings
from whichway.errors import WhichwayError
from whichway.symmetry import Symmetry

INVERSE_TEMPERATURES = np.geomspace(
    2, 8, 30
).tolist()  # from vague beliefs, which can still move, to firm ones


@dataclass(frozen=True)
class Joint:
    """A start panorama only seeds the beliefs. Different seeds find the place's rival fronts."""

    max_starts: int = 16

    def __post_init__(self) -> None:
        if self.max_starts < 1:
            raise WhichwayError(f"The aligner's max_starts must be at least 1, not {self.max_starts}.")

    def starts(self, panoramas: Panoramas) -> Sequence[int]:
        return panoramas.typical_sample(self.max_starts).tolist()

    def align(self, panoramas: Panoramas, symmetry: Symmetry, start: int) -> Headings:
        panoramas.require_start(start)
        if symmetry.isotropic:
            return no_headings(len(panoramas))
        agreement = Agreement.of(panoramas, symmetry)
        belief = np.zeros((len(panoramas), 2, HEADINGS), np.float32)
        belief[start] = belief_in(np.array([agreement.own_axis_deg(start)]))
        belief[start, 1] *= symmetry.reflects
        fit = agreement.relax(belief, INVERSE_TEMPERATURES, panoramas.mirror)
        return best_headings(fit, symmetry, panoramas.mirror)
