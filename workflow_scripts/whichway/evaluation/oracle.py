"""The oracle of Xiao et al. 2012, section 8.1: where a category's true front lies from the found one.

An aligner without anchors cannot know which direction the labels call the front, so one mapping per
category is fitted on its training panoramas. An anchored run gets `Oracle()`, which changes nothing.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from whichway.angles import direction_deg, turned_heading_deg, wrap_deg, yaws_deg
from whichway.evaluation.metrics import hits
from whichway.io.arrays import Array
from whichway.symmetry import ASYMMETRIC, TWO_AXES, Symmetry


@dataclass(frozen=True)
class Oracle:
    offset_deg: float = 0.0  # how far right of the found front the true one lies
    reflected: bool = False  # whether the found layout is the mirror image of the true one
    period_deg: float = 360.0  # 180 for a compass that cannot tell the two ends of an axis apart

    def headings_deg(self, heading_deg: ArrayLike, mirrored: ArrayLike = False) -> Array:
        """Panoramas' found headings, in the terms of the truth. A mirrored one turns the other way."""
        return turned_heading_deg(heading_deg, mirrored, self.offset_deg)

    def directions_deg(self, found_deg: ArrayLike) -> Array:
        """Photos' or views' predicted headings, in the terms of the truth."""
        return direction_deg(found_deg, self.offset_deg, self.reflected)

    def turns_deg(self, heading_deg: ArrayLike, mirrored: ArrayLike) -> Array:
        """How far right of the true front the camera really turned, by a compass's heading and flip.

        Which end such a compass calls the front is an accident, so its answer is the end nearer the true one.
        """
        return wrap_deg(direction_deg(heading_deg, self.offset_deg, mirrored), self.period_deg)


def continuous_oracle(
    heading_deg: ArrayLike,
    mirrored: ArrayLike,
    true_deg: ArrayLike,
    true_mirrored: ArrayLike = False,
    symmetry: Symmetry = ASYMMETRIC,
) -> Oracle:
    """The offset with the least mean error modulo `symmetry`, and the handedness that most panoramas share.

    Panoramas without a found or a true heading (NaN) take no part.
    """
    wanted, known = _wanted_offsets_deg(heading_deg, mirrored, true_deg)
    if not len(wanted):
        return Oracle()
    # A mean of absolute errors is least at one of the data. Rounding bounds the number of candidates.
    candidates = np.unique(np.round(wanted, 1))
    best = candidates[np.argmin([symmetry.error_deg(offset, wanted).mean() for offset in candidates])]
    equals = [best, *symmetry.equivalents_deg(best)]
    offset = min(equals, key=lambda offset: ASYMMETRIC.error_deg(offset, wanted).mean())
    disagree = np.broadcast_to(np.not_equal(mirrored, true_mirrored), known.shape)[known]
    return Oracle(float(offset), bool(disagree.mean() > 0.5))


def strict_oracle(
    heading_deg: ArrayLike,
    mirrored: ArrayLike,
    true_deg: ArrayLike,
    true_mirrored: ArrayLike = False,
    views: int = 12,
) -> Oracle:
    """A continuous oracle for figures in which backwards is wrong.

    Where half the panoramas face backwards, as streets do, every offset errs by about 90° and the least is
    an accident. So the offset is also fitted modulo 180°, and the more accurate of the two is taken.
    """
    wanted, _ = _wanted_offsets_deg(heading_deg, mirrored, true_deg)
    fits = [
        continuous_oracle(heading_deg, mirrored, true_deg, true_mirrored, each)
        for each in (TWO_AXES, ASYMMETRIC)
    ]
    return max(fits, key=lambda oracle: hits(oracle.offset_deg, wanted, views=views).sum())


def rotation_oracle(
    heading_deg: ArrayLike,
    mirrored: ArrayLike,
    true_deg: ArrayLike,
    symmetry: Symmetry = ASYMMETRIC,
    views: int = 12,
) -> Oracle:
    """The paper's oracle: the most accurate of `views` rotations. Ties go to the least error."""
    wanted, _ = _wanted_offsets_deg(heading_deg, mirrored, true_deg)

    def cost(offset_deg: float) -> tuple[float, ...]:
        errors = (round(modulo.error_deg(offset_deg, wanted).sum(), 6) for modulo in (symmetry, ASYMMETRIC))
        return -hits(offset_deg, wanted, symmetry, views).sum(), *errors

    return Oracle(float(min(yaws_deg(views), key=cost)))


def _wanted_offsets_deg(
    heading_deg: ArrayLike, mirrored: ArrayLike, true_deg: ArrayLike
) -> tuple[Array, Array]:
    """The offset that would put each panorama right, for those that have both headings; and which do."""
    wanted = direction_deg(true_deg, heading_deg, mirrored)
    known = ~np.isnan(wanted)
    return wanted[known], known
