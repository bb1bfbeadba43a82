"""The spatial pyramid (Lazebnik, Schmid and Ponce 2006): histograms over 1, 4 and 16 tiles."""

import numpy as np

from whichway.config.jit import compiled
from whichway.io.arrays import Array

SIDE = 4  # tiles across the finest level
_TILES = np.split(np.arange(21), [1, 5])
_MIRRORED_TILES = np.concatenate([level.reshape(2**i, -1)[:, ::-1].ravel() for i, level in enumerate(_TILES)])


@compiled()
def count_in_tiles(labels: Array, bins: int) -> Array:
    """Histograms, (4, 4, bins), of a grid of labels spread evenly over the picture.

    A label on the border between tiles is shared between them, so that mirroring only permutes the counts.
    """
    rows, columns = labels.shape
    counts = np.zeros((SIDE, SIDE, bins), np.float32)
    for down in range(SIDE):
        top, bottom = down * rows / SIDE, (down + 1) * rows / SIDE
        for y in range(int(top), int(np.ceil(bottom))):
            height = min(y + 1, bottom) - max(y, top)
            for across in range(SIDE):
                left, right = across * columns / SIDE, (across + 1) * columns / SIDE
                for x in range(int(left), int(np.ceil(right))):
                    counts[down, across, labels[y, x]] += height * (min(x + 1, right) - max(x, left))
    return counts


def pyramid(counts: Array) -> Array:
    """The 21 histograms as one vector, from counts (4, 4, bins). The levels sum to 1, 1 and 2."""
    finest = counts / counts.sum()
    middle = finest.reshape(2, 2, 2, 2, -1).sum(axis=(1, 3))
    return np.concatenate([middle.sum(axis=(0, 1)), middle.ravel(), 2 * finest.ravel()])


def mirror_pyramid(described: Array, mirrored_bins: Array) -> Array:
    return described.reshape(len(_MIRRORED_TILES), -1)[_MIRRORED_TILES][:, mirrored_bins].ravel()
