"""How common each photo's view is (section 3). Both estimates lie in (0, 1]."""

import numpy as np

from whichway.canonical.space import Space
from whichway.config.modes import ModeSearch
from whichway.errors import WhichwayError
from whichway.io.arrays import Array

PARZEN_WIDTH = 0.35  # of the median distance to the neighbour at NEAR_SHARE
NEAR_SHARE = 0.1
RANK_WIDTH = 0.25  # of the collection


def parzen(space: Space, bandwidth: float) -> Array:
    """The paper's estimate, exact at any size: the mean over all photos of exp(-distance² / 2 bandwidth²)."""
    scale = np.float32(-0.5 / bandwidth**2)
    others = np.zeros(len(space))
    blocks = space.blocks()
    for number, rows in enumerate(blocks):
        for columns in blocks[number:]:
            weights = space.squared(rows, columns)
            weights *= scale
            np.exp(np.maximum(weights, -80, out=weights), out=weights)  # subnormal numbers are slow
            if columns is rows:
                np.fill_diagonal(weights, 0)  # in float32, a photo's own 1 would drown the rest
            else:
                others[columns] += weights.sum(axis=0)
            others[rows] += weights.sum(axis=1)
    return (1 + others) / len(space)


def parzen_bandwidth(space: Space) -> float:
    """The paper sets it by hand. This follows the scale of the descriptors and the spread of the photos."""
    squared = space.among_references
    neighbour = min(max(1, int(NEAR_SHARE * len(squared))), len(squared) - 1)
    typical = np.median(np.sqrt(np.partition(squared, neighbour, axis=1)[:, neighbour]))
    return PARZEN_WIDTH * float(typical) or 1e-6


def mutual_ranks(space: Space, bandwidth: float) -> Array:
    """The mean over the references of exp(-rank / bandwidth), with ranks as shares of the collection.

    The rank of two photos is the worse of their positions in each other's lists of neighbours. A view then
    gains nothing from its photos being very alike, nor from being a little like every other view.
    """
    count = len(space.among_references)
    weights = np.exp(-np.arange(count + 1) / (count * bandwidth))
    lists = np.sort(space.among_references, axis=1)
    density = np.empty(len(space))
    for rows, squared in space.to_references():
        theirs = _ranks(squared)
        if squared is space.among_references:
            own = theirs.T
        else:
            own = np.array(list(map(np.searchsorted, lists, squared.T))).T
        density[rows] = weights[np.maximum(theirs, own)].mean(axis=1)
    return density


def _ranks(squared: Array) -> Array:
    """Each value's rank within its row."""
    ranks = np.empty(squared.shape, np.int16)
    np.put_along_axis(ranks, squared.argsort(axis=1), np.arange(squared.shape[1], dtype=np.int16), axis=1)
    return ranks


# Each estimate, with how its bandwidth is chosen.
ESTIMATES = {"parzen": (parzen, parzen_bandwidth), "mutual_ranks": (mutual_ranks, lambda space: RANK_WIDTH)}


def density_of(space: Space, search: ModeSearch) -> Array:
    return ESTIMATES[search.density][0](space, bandwidth_of(space, search))


def bandwidth_of(space: Space, search: ModeSearch) -> float:
    return search.bandwidth or ESTIMATES[search.density][1](space)


def require_contrast(density: Array, bandwidth: float | None) -> None:
    """A bandwidth far out of scale makes all photos equally dense, and any mode arbitrary."""
    if bandwidth and len(density) > 2 and np.ptp(density) < 1e-6 * density.max():
        raise WhichwayError(
            f"With the bandwidth {bandwidth:g}, every photo is as dense as every other. Leave it empty, "
            "and start from the one that summary.csv then gives."
        )
