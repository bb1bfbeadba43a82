"""Parting a category's panoramas for cross-validation."""

import numpy as np

from whichway.alignment.aligner import Panoramas
from whichway.io.arrays import Array

FOLDS = 4
LARGEST_SHARE = 2 / 3  # holding out a larger group would leave too little to learn from


def groups_can_part(panoramas: Panoramas) -> bool:
    return bool(np.unique_counts(panoramas.groups).counts.max() <= LARGEST_SHARE * len(panoramas))


def sites(panoramas: Panoramas) -> Array:
    """A number from 0 for each panorama, shared by those that stay together: a group, if groups can part."""
    return (
        np.unique_inverse(panoramas.groups).inverse_indices
        if groups_can_part(panoramas)
        else np.arange(len(panoramas))
    )


def folds(panoramas: Panoramas) -> list[tuple[Array, Array]]:
    """The panoramas to learn from and those to hold out, in folds of about one size.

    Sites are dealt out largest first, then most typical first, so that their numbering does not matter.
    scikit-learn's GroupKFold would do, but takes a second to import.
    """
    site_of = sites(panoramas)
    sizes = np.bincount(site_of)
    fold_of, loads = np.zeros(len(sizes), int), np.zeros(min(FOLDS, len(sizes)))
    for site in sorted(dict.fromkeys(site_of[panoramas.typical_first]), key=lambda site: -sizes[site]):
        fold_of[site] = loads.argmin()
        loads[fold_of[site]] += sizes[site]
    held = fold_of[site_of] == np.arange(len(loads))[:, None]
    return [(np.flatnonzero(~each), np.flatnonzero(each)) for each in held]
