"""From cross-validated bits to a symmetry type. Ties go to the higher symmetry (section 5).

Real places are only nearly symmetric, so a tie is a loss too small to be worth having. A mirror axis costs
the user nothing, and stands until it is refuted. A rotation costs part of the heading, so its tie must be
shown: too little data is no evidence for it.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from whichway.io.arrays import Array
from whichway.symmetry import Symmetry

AXIS_TIE_BITS = 0.1
ROTATION_TIE_BITS = 0.15
ISOTROPIC_TIE_BITS = 0.3  # the sun alone gives a field some direction
ROTATION_TIE_SHARE = 0.15  # of a well-explained place's bits: a loss that is small, however unsure
RESAMPLES = 100
FEWEST_FOR_ROTATIONS = 12  # panoramas
FEWEST_FOR_CERTAINTY = 20


@dataclass(frozen=True)
class Verdict:
    bits: Mapping[Symmetry, Array]  # for each held-out panorama
    sites: Array  # panoramas of one site err together
    independent: bool  # whether the held-out panoramas came from other sites than those learned from

    @cached_property
    def symmetry(self) -> Symmetry:
        return self._highest_tied(caution=1)

    @cached_property
    def weak(self) -> bool:
        """Whether more panoramas might well give another type. A type that the user fixed is never weak."""
        scant = len(self.sites) < FEWEST_FOR_CERTAINTY or not self.independent
        return len(self.bits) > 1 and (scant or self._highest_tied(caution=0) != self.symmetry)

    def chances(self) -> dict[Symmetry, float]:
        """How often each type wins when the sites are drawn again, with replacement."""
        members = [np.flatnonzero(self.sites == site) for site in range(self.sites.max() + 1)]
        members.sort(key=lambda rows: sum(bits[rows].sum() for bits in self.bits.values()))  # not by name
        winners = []
        for drawn in np.random.default_rng(0).integers(len(members), size=(RESAMPLES, len(members))):
            rows = np.concatenate([members[site] for site in drawn])
            sites = np.repeat(np.arange(len(drawn)), [len(members[site]) for site in drawn])
            winners.append(
                Verdict({each: bits[rows] for each, bits in self.bits.items()}, sites, True).symmetry
            )
        return {each: winners.count(each) / RESAMPLES for each in self.bits}

    def allows(self, other: Symmetry) -> bool:
        """Whether the fronts found under another type are worth showing as rivals."""
        return other.turns == self.symmetry.turns or (self.weak and other.turns < self.symmetry.turns)

    def table(self) -> pd.DataFrame:
        rows = [(each.name, bits.mean(), self._standard_error(bits)) for each, bits in self.bits.items()]
        return pd.DataFrame(rows, columns=["symmetry", "bits", "standard_error"])

    def _highest_tied(self, caution: float) -> Symmetry:
        rising = sorted(self.bits, key=lambda each: (each.isotropic, each.turns, each.reflects))
        tied = [
            higher
            for rank, higher in enumerate(rising)
            if all(self._ties(higher, lower, caution) for lower in rising[:rank])
        ]
        return tied[-1]

    def _ties(self, higher: Symmetry, lower: Symmetry, caution: float) -> bool:
        loss = self.bits[lower] - self.bits[higher]
        doubt = caution * self._standard_error(loss)
        if higher.turns == lower.turns:
            return loss.mean() - doubt <= AXIS_TIE_BITS
        if len(self.sites) < FEWEST_FOR_ROTATIONS:
            return False
        if not higher.isotropic and loss.mean() <= ROTATION_TIE_SHARE * self.bits[lower].mean():
            return True
        return loss.mean() + doubt <= (ISOTROPIC_TIE_BITS if higher.isotropic else ROTATION_TIE_BITS)

    def _standard_error(self, values: Array) -> float:
        """Of the mean, with each site as one draw."""
        sums = np.bincount(self.sites, weights=values - values.mean())
        return float(np.sqrt((sums**2).sum() * len(sums) / (len(sums) - 1)) / len(values))
