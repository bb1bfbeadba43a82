"""The additive kernels on histograms, compiled. Empty bins, which are most of a pyramid, cost nothing."""

import numpy as np

from whichway.config.jit import compiled
from whichway.io.arrays import Array

TILE = 256  # bins and images in a tile that stays in the processor's cache
AT_ONCE = 8  # bins summed for each visit to the output
LANES = 64  # rows of the output are padded to a multiple of this, so that the vector loop has no slow tail


@compiled(inline="always")
def _term(x: float, y: float, harmonic: bool) -> float:
    return x * y / (x + y) if harmonic else min(x, y)


@compiled(fastmath=True, error_model="numpy")
def additive(a: Array, b: Array, harmonic: bool) -> Array:
    """For each pair of rows, the sum over bins of min(x, y), or of xy / (x + y) if `harmonic`."""
    sums = np.zeros((len(a), -(-len(b) // LANES) * LANES), np.float32)
    # The tile's extra row stays empty: it pads a list of bins to a multiple of AT_ONCE.
    tile = np.zeros((TILE + 1, TILE), np.float32)
    bins = np.empty((len(a), TILE + AT_ONCE), np.uint16)
    values = np.empty((len(a), TILE + AT_ONCE), np.float32)
    counts = np.empty(len(a), np.int64)
    for first_bin in range(0, a.shape[1], TILE):
        for i in range(len(a)):
            counts[i] = _list_filled(a[i, first_bin : first_bin + TILE], bins[i], values[i])
        for first in range(0, len(b), TILE):
            _transpose(b[first : first + TILE, first_bin : first_bin + TILE], tile)
            for i in range(len(a)):
                row = sums[i, first : first + TILE]
                for k in range(0, counts[i], AT_ONCE):
                    x, at = values[i, k:], bins[i, k:]
                    x0, x1, x2, x3, x4, x5, x6, x7 = x[0], x[1], x[2], x[3], x[4], x[5], x[6], x[7]
                    k0, k1, k2, k3, k4, k5, k6, k7 = at[0], at[1], at[2], at[3], at[4], at[5], at[6], at[7]
                    for j in range(len(row)):
                        row[j] += (
                            _term(x0, tile[k0, j], harmonic)
                            + _term(x1, tile[k1, j], harmonic)
                            + _term(x2, tile[k2, j], harmonic)
                            + _term(x3, tile[k3, j], harmonic)
                            + _term(x4, tile[k4, j], harmonic)
                            + _term(x5, tile[k5, j], harmonic)
                            + _term(x6, tile[k6, j], harmonic)
                            + _term(x7, tile[k7, j], harmonic)
                        )
    return sums[:, : len(b)]


@compiled()
def _list_filled(histogram: Array, bins: Array, values: Array) -> int:
    count = 0
    for k in range(len(histogram)):
        bins[count], values[count] = k, histogram[k]
        count += histogram[k] > 0
    for k in range(count, count + AT_ONCE):
        bins[k], values[k] = TILE, 1
    return count


@compiled()
def _transpose(source: Array, target: Array) -> None:
    for first in range(0, source.shape[0], 16):  # a cache line of the target at a time
        for k in range(source.shape[1]):
            for j in range(first, min(first + 16, source.shape[0])):
                target[k, j] = source[j, k]
