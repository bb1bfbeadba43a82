"""Accuracy and deviation of headings (Xiao et al. 2012, section 8.1), with chance levels and intervals.

Under `ASYMMETRIC` the figures are the paper's strict ones, in which a street seen backwards is wrong.
Under another symmetry they are taken modulo its rotations.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from whichway.io.arrays import Array
from whichway.symmetry import ASYMMETRIC, Symmetry

RESAMPLES = 1000


@dataclass(frozen=True)
class Estimate:
    """A mean and its 95% interval."""

    value: float
    low: float
    high: float


def chance_accuracy(symmetry: Symmetry = ASYMMETRIC, views: int = 12) -> float:
    return 1 / symmetry.classes(views)


def chance_error_deg(symmetry: Symmetry = ASYMMETRIC) -> float:
    return symmetry.period_deg / 4


def errors_deg(found_deg: ArrayLike, true_deg: ArrayLike, symmetry: Symmetry = ASYMMETRIC) -> Array:
    """Each heading's deviation from the truth. One that is missing (NaN) counts as a random guess."""
    return np.where(np.isnan(found_deg), chance_error_deg(symmetry), symmetry.error_deg(found_deg, true_deg))


def hits(
    found_deg: ArrayLike, true_deg: ArrayLike, symmetry: Symmetry = ASYMMETRIC, views: int = 12
) -> Array:
    """1 for each heading within half a step of the truth, else 0. One that is missing scores at chance."""
    near = symmetry.error_deg(found_deg, true_deg) <= 180 / views
    return np.where(np.isnan(found_deg), chance_accuracy(symmetry, views), near)


def estimate(
    values: ArrayLike, categories: ArrayLike | None = None, groups: ArrayLike | None = None
) -> Estimate:
    """The mean over categories of each one's mean, with a percentile bootstrap interval.

    Groups are resampled whole, within their category: the views of one site are not independent.
    """
    numbers = np.asarray(values, dtype=float)
    if not len(numbers):
        return Estimate(np.nan, np.nan, np.nan)
    strata = np.zeros(len(numbers)) if categories is None else np.asarray(categories)
    sites = np.arange(len(numbers)) if groups is None else np.asarray(groups)
    random = np.random.default_rng(0)
    members = [strata == name for name in np.unique(strata)]
    resampled = np.mean([_resampled_means(numbers[rows], sites[rows], random) for rows in members], axis=0)
    low, high = np.quantile(resampled, [0.025, 0.975])
    return Estimate(float(np.mean([numbers[rows].mean() for rows in members])), float(low), float(high))


def _resampled_means(values: Array, groups: Array, random: np.random.Generator) -> Array:
    if (groups == groups[0]).all():  # resampling one site would claim that there is no doubt at all
        groups = np.arange(len(groups))
    _, group, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    sums = np.bincount(group, weights=values)
    order = np.lexsort((sums, sizes))  # so that the draws do not depend on what the groups are called
    drawn = order[random.integers(len(sizes), size=(RESAMPLES, len(sizes)))]
    return sums[drawn].sum(axis=1) / sizes[drawn].sum(axis=1)
