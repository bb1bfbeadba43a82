"""The modes of the density (section 3.1), and the photos that belong to each."""

from collections.abc import Iterator

import numpy as np

from whichway.canonical.density import NEAR_SHARE, density_of
from whichway.canonical.space import Space
from whichway.config.modes import ModeSearch
from whichway.io.arrays import Array

NONE = -1
SAME_VIEW_SHARE = 0.2  # two photos show one view if one is among this share nearest to the other


def first_mode(space: Space, search: ModeSearch) -> int:
    return int(density_of(space, search).argmax())


def find_modes(space: Space, density: Array, search: ModeSearch) -> list[int]:
    """The densest photo, then each time the densest outside the nearest `apart` of every mode so far.

    That is often the shoulder of an earlier mode, so `peaks_first` weighs density by isolation.
    There are fewer than `search.modes` if no photo is left.
    """
    score = density * isolation(space, density) if search.peaks_first else density
    candidates = np.argsort(-score, kind="stable")
    modes: list[int] = []
    while len(candidates) and len(modes) < search.modes:
        modes.append(int(candidates[0]))
        candidates = candidates[~np.isin(candidates, neighbourhood(space, modes[-1], search.apart))]
    return modes


def same_views(space: Space, modes: list[int], apart: float) -> Array:
    """For each mode, the index of the first that shows its view, which is its own if no earlier one does.

    In a crowded view, a photo can lie outside a mode's nearest `apart` and yet have that mode among its own.
    """
    owners = np.arange(len(modes))
    around = [neighbourhood(space, mode, SAME_VIEW_SHARE) for mode in modes]
    for number, mode in enumerate(modes):
        near = neighbourhood(space, mode, apart)
        same = [owners[each] for each in range(number) if modes[each] in near and mode in around[each]]
        owners[number] = min(same, default=number)
    return owners


def neighbourhood(space: Space, photo: int, share: float) -> Array:
    """The photo and this share of the collection that lies nearest to it."""
    return space.nearest(photo)[: 1 + max(1, round(share * len(space)))]


def isolation(space: Space, density: Array) -> Array:
    """For each photo, how many references are nearer than any denser one: many for a peak, few on a slope."""
    counts = np.empty(len(space))
    for rows, squared, _, length in _nearest_denser(space, density):
        counts[rows] = np.count_nonzero(squared < length[:, None], axis=1)
    return counts


def steps_uphill(space: Space, density: Array) -> Array:
    """For each photo, the nearest denser reference among its nearest tenth; NONE for a peak or an outlier.

    An outlier, such as a logo among cars, has neighbours that do not count it among their nearer half.
    """
    count = len(space.among_references)
    near = min(max(2, round(NEAR_SHARE * count)), count - 1)
    typical = np.median(space.among_references, axis=1)
    uphill = np.empty(len(space), int)
    for rows, squared, step, length in _nearest_denser(space, density):
        reach = np.minimum(np.partition(squared, near, axis=1)[:, near], typical[step])
        uphill[rows] = np.where(length <= reach, step, NONE)
    return uphill


def memberships(space: Space, density: Array, modes: list[int], apart: float) -> Array:
    """For each photo, the index in `modes` of the nearest; NONE if its steps uphill lead to none of them."""
    uphill, arrives = steps_uphill(space, density), np.zeros(len(space), bool)
    for mode in modes:
        arrives[neighbourhood(space, mode, apart)] = True
    for photo in np.argsort(-density, kind="stable"):
        arrives[photo] |= uphill[photo] != NONE and arrives[uphill[photo]]
    return np.where(arrives, nearest_mode(space, modes), NONE)


def nearest_mode(space: Space, modes: list[int]) -> Array:
    return np.argmin([space.distances_from(mode) for mode in modes], axis=0)


def _nearest_denser(space: Space, density: Array) -> Iterator[tuple[Array, Array, Array, Array]]:
    """`Space.to_references`, with each photo's nearest denser reference and its squared distance."""
    rank = np.argsort(np.argsort(-density, kind="stable"))
    for rows, squared in space.to_references():
        denser = np.where(rank[: squared.shape[1]] < rank[rows, None], squared, np.inf)
        yield rows, squared, denser.argmin(axis=1), denser.min(axis=1)
