"""The four symmetry types of Xiao et al. 2012, section 5, as groups that act on (angle, mirrored).

Directions count from the place's front, which lies on an axis wherever there is one.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from whichway.angles import wrap_deg
from whichway.io.arrays import Array


@dataclass(frozen=True)
class Symmetry:
    name: str
    description: str
    turns: int  # how many rotations leave the place unchanged; 0 stands for all of them
    reflects: bool  # whether the flip of the view towards θ looks like the view towards -θ

    @property
    def isotropic(self) -> bool:
        return self.turns == 0

    @property
    def period_deg(self) -> float:
        """The least turn that leaves the place unchanged."""
        return 0.0 if self.isotropic else 360 / self.turns

    @property
    def axes_deg(self) -> Array:
        """One end of each mirror axis."""
        return np.linspace(0, 180, self.turns if self.reflects else 0, endpoint=False)

    def classes(self, views: int) -> int:
        """How many of a panorama's views can be told apart; view v is of class v modulo this."""
        return 1 if self.isotropic else views // self.turns

    def harmonics(self, highest: int) -> Array:
        """The orders k of the circular harmonics exp(ikθ) that the rotations leave unchanged."""
        return np.arange(0) if self.isotropic else np.arange(self.turns, highest + 1, self.turns)

    def equivalents_deg(self, heading_deg: float) -> Array:
        """The other headings that are just as good as this one."""
        return wrap_deg(heading_deg + self.period_deg * np.arange(1, self.turns))

    def nearest_equivalent_deg(self, heading_deg: Array, near_deg: Array) -> Array:
        """Of each heading and those just as good, the one nearest to `near_deg`."""
        periods = np.round((near_deg - heading_deg) / self.period_deg) % self.turns
        return np.where(periods == 0, heading_deg, wrap_deg(heading_deg + periods * self.period_deg))

    def error_deg(self, found_deg: ArrayLike, true_deg: ArrayLike) -> Array:
        """The angle between two headings, modulo the rotations."""
        difference = np.subtract(found_deg, true_deg, dtype=float)
        if self.isotropic:
            return np.zeros_like(difference)
        return np.abs(wrap_deg(difference, self.period_deg))


ASYMMETRIC = Symmetry("I", "no symmetry", turns=1, reflects=False)
ONE_AXIS = Symmetry("II", "one mirror axis", turns=1, reflects=True)
TWO_AXES = Symmetry("III", "two mirror axes", turns=2, reflects=True)
ISOTROPIC = Symmetry("IV", "alike in every direction", turns=0, reflects=True)

SYMMETRIES = {symmetry.name: symmetry for symmetry in (ASYMMETRIC, ONE_AXIS, TWO_AXES, ISOTROPIC)}
