"""The modes of the density (section 3.1), and the photos that belong to each."""

import numpy as np

from whichway.arrays import Array
from whichway.canonical.density import NEAR_SHARE, density_of
from whichway.canonical.settings import ModeSearch
from whichway.canonical.space import Space

NONE = -1


def first_mode(space: Space, search: ModeSearch) -> int:
    return int(density_of(space, search).argmax())


def find_modes(space: Space, density: Array, search: ModeSearch, uphill: Array | None = None) -> list[int]:
    """The densest photo, then each time the densest outside the nearest `apart` of every mode so far.

    That is often the shoulder of an earlier mode. With `peaks_first`, photos that top their own
    neighbourhoods go before all others. There are fewer than `search.modes` if no photo is left.
    """
    candidates = np.argsort(-density, kind="stable")
    if search.peaks_first:
        uphill = steps_uphill(space, density) if uphill is None else uphill
        candidates = candidates[np.argsort(uphill[candidates] != NONE, kind="stable")]
    modes: list[int] = []
    while len(candidates) and len(modes) < search.modes:
        modes.append(int(candidates[0]))
        candidates = candidates[~np.isin(candidates, neighbourhood(space, modes[-1], search.apart))]
    return modes


def neighbourhood(space: Space, photo: int, share: float) -> Array:
    """The photo and this share of the collection that lies nearest to it."""
    return space.nearest(photo)[: 1 + max(1, round(share * len(space)))]


def steps_uphill(space: Space, density: Array) -> Array:
    """For each photo, the nearest denser reference among its nearest tenth; NONE for a peak or a stray.

    A stray, such as a logo among cars, has neighbours that do not count it among their nearer half.
    """
    standing = np.argsort(np.argsort(-density, kind="stable"))
    count = len(space.among_references)
    near = min(max(2, round(NEAR_SHARE * count)), count - 1)
    typical = np.median(space.among_references, axis=1)
    uphill = np.empty(len(space), int)
    for rows, squared in space.to_references():
        denser = np.where(standing[:count] < standing[rows, None], squared, np.inf)
        step, length = denser.argmin(axis=1), denser.min(axis=1)
        reach = np.minimum(np.partition(squared, near, axis=1)[:, near], typical[step])
        uphill[rows] = np.where(length <= reach, step, NONE)
    return uphill


def memberships(space: Space, density: Array, uphill: Array, modes: list[int], apart: float) -> Array:
    """For each photo, the place in `modes` of the nearest; NONE if its steps uphill lead to none of them."""
    arrives = np.zeros(len(space), bool)
    for mode in modes:
        arrives[neighbourhood(space, mode, apart)] = True
    for photo in np.argsort(-density, kind="stable"):
        arrives[photo] |= uphill[photo] != NONE and arrives[uphill[photo]]
    return np.where(arrives, nearest_mode(space, modes), NONE)


def nearest_mode(space: Space, modes: list[int]) -> Array:
    return np.argmin([space.distances_from(mode) for mode in modes], axis=0)
