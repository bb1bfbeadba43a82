"""The joint aligner: all panoramas at once, to any angle."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from whichway.alignment.agreement import GRID, Agreement
from whichway.alignment.aligner import Panoramas, Placement
from whichway.alignment.placement import allowed, best_placement, softmax, unplaced
from whichway.symmetry import Symmetry


@dataclass(frozen=True)
class Joint:
    max_starts: int = 16

    def starts(self, panoramas: Panoramas) -> Sequence[int]:
        return range(min(len(panoramas), self.max_starts))

    def align(self, panoramas: Panoramas, symmetry: Symmetry, start: int) -> Placement:
        if symmetry.isotropic:
            return unplaced(len(panoramas))
        agreement = Agreement.of(panoramas)
        belief = np.zeros((len(panoramas), 2, GRID))
        belief[start, : 1 + symmetry.reflects, 0] = 1
        for sharpness in np.geomspace(1, 10, 30):
            fit = agreement.fit(belief, symmetry)
            fit *= sharpness / max(fit.std(), 1e-12)
            options = softmax(allowed(fit, symmetry, panoramas.mirror), axis=(1, 2))
            belief *= 0.5
            belief[:, : 2 if symmetry.reflects else options.shape[1]] += 0.5 * options
        return best_placement(fit, symmetry, panoramas.mirror)
