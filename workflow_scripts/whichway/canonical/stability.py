"""The split-half stability of modes, which tells a preferred view from sampling noise."""

import numpy as np

from whichway.canonical.density import density_of
from whichway.canonical.modes import SAME_VIEW_SHARE, find_modes, nearest_mode, neighbourhood
from whichway.canonical.space import Space
from whichway.config.modes import ModeSearch
from whichway.io.arrays import Array

SPLITS = 20
LARGEST_HALF = 500
FEWEST_PHOTOS = 20
STABLE = 0.5


def stability(space: Space, modes: list[int], search: ModeSearch, seed: int = 0) -> Array:
    """For each mode, the share of random splits in which both halves find it again; NaN for few photos.

    Mode m is found again if one of a half's first m modes shows the same view, and is nearer to it than to
    any earlier mode. Halves share no photo, so unlike bootstrap samples they cannot agree on a chance clump.
    """
    if len(space) < FEWEST_PHOTOS:
        return np.full(len(modes), np.nan)
    views = []
    for number, mode in enumerate(modes):
        close = neighbourhood(space, mode, SAME_VIEW_SHARE)
        views.append(close[nearest_mode(space, modes[: number + 1])[close] == number])

    def found_by(half: Array) -> Array:
        part = space.subset(half)
        theirs = half[find_modes(part, density_of(part, search), search)]
        return np.array([np.isin(theirs[: number + 1], view).any() for number, view in enumerate(views)])

    random = np.random.default_rng(seed)
    splits = [random.permutation(len(space.among_references))[: 2 * LARGEST_HALF] for _ in range(SPLITS)]
    return np.mean([found_by(split[::2]) & found_by(split[1::2]) for split in splits], axis=0)


def findings(stabilities: Array, owners: Array) -> list[str]:
    """What each mode says about the collection. `owners` are from `same_views`."""

    def finding(number: int) -> str:
        if np.isnan(stabilities[number]):
            return "too few photos"
        if number == 0:
            return "preferred view" if stabilities[0] >= STABLE else "no preferred view"
        if owners[number] != number:
            return f"same view as mode {owners[number] + 1}"
        return "further view" if stabilities[number] >= STABLE else "unstable"

    return list(map(finding, range(len(owners))))
