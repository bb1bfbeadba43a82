"""Histograms of gradient directions in a grid of cells: the first step of both HOG and SIFT."""

import numpy as np

from whichway.config.jit import compiled
from whichway.io.arrays import Array


@compiled(fastmath=True)
def direction_histograms(direction: Array, magnitude: Array, rows: int, columns: int, bins: int) -> Array:
    """(rows, columns, bins). Each pixel is shared linearly among its two nearest bins and four nearest cells.

    `direction` is measured in bins, from 0 to `bins`.
    """
    height, width = direction.shape
    # A border of cells and two spare bins take what spills over, which keeps branches out of the loop.
    stride = bins + 2
    padded = np.zeros((rows + 2, (columns + 2) * stride), np.float32)
    line = np.empty(padded.shape[1], np.float32)
    starts, shares = np.empty(width, np.uint32), np.empty(width, np.float32)
    for x in range(width):
        across = (x + 0.5) * columns / width + 0.5
        starts[x], shares[x] = int(across) * stride, across - int(across)
    for y in range(height):
        line[:] = 0
        for x in range(width):
            lower = np.uint32(direction[y, x])
            upper_part = magnitude[y, x] * (direction[y, x] - np.float32(lower))
            lower_part = magnitude[y, x] - upper_part
            left = starts[x] + lower
            right = left + np.uint32(stride)
            line[left] += lower_part - lower_part * shares[x]
            line[left + np.uint32(1)] += upper_part - upper_part * shares[x]
            line[right] += lower_part * shares[x]
            line[right + np.uint32(1)] += upper_part * shares[x]
        down = (y + 0.5) * rows / height + 0.5
        above, below, share = padded[int(down)], padded[int(down) + 1], np.float32(down - int(down))
        for k in range(len(line)):
            above[k] += line[k] - line[k] * share
            below[k] += line[k] * share
    cells = np.empty((rows, columns, bins), np.float32)
    for row in range(rows):
        for column in range(columns):
            cell = padded[row + 1, (column + 1) * stride :]
            for k in range(bins):
                cells[row, column, k] = cell[k]
            cells[row, column, 0] += cell[bins]
            cells[row, column, 1] += cell[bins + 1]
    return cells


def mirrored_directions(bins: int) -> Array:
    """For each of `bins` directions round the circle, the bin of its mirror image."""
    return (bins // 2 - np.arange(bins)) % bins
