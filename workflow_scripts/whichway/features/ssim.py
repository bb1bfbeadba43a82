"""Self-similarity (Shechtman and Irani 2007): how similar a patch is to those around it."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from whichway.config.jit import compiled
from whichway.features.bag_of_words import BagOfWords
from whichway.features.extractor import Picture
from whichway.features.scaling import grey
from whichway.io.arrays import Array

PATCH = 4  # pixels across a patch, and between patches
RADIUS, RINGS, SECTORS = 40, 3, 10
NOISE = 2.0 * PATCH**2  # the squared difference between patches that look the same
OUTER_STEP = 2  # pixels between the offsets tried in the wide outer ring


@dataclass(frozen=True)
class Ssim(BagOfWords):
    """The best match in each of 3 rings and 10 sectors, relative to the best of all."""

    def grids(self, picture: Picture) -> list[Array]:
        padded = np.pad(grey(picture), RADIUS, "reflect")
        least = least_differences(padded, RADIUS, offsets())
        binned, adjacent = least[: RINGS * SECTORS], least[RINGS * SECTORS :]
        tolerance = np.maximum(adjacent.max(axis=0), NOISE)
        relative = np.maximum((binned.min(axis=0) - binned) / tolerance, -30)  # subnormal numbers are slow
        return [np.ascontiguousarray(np.exp(relative).transpose(1, 2, 0))]

    def mirror(self, descriptors: Array) -> Array:
        return descriptors.reshape(-1, RINGS, SECTORS)[:, :, ::-1].reshape(descriptors.shape)


@cache
def offsets() -> Array:
    """Rows of (dy, dx, bin): the log-polar bins, then one bin for each of the four adjacent pixels."""
    dy, dx = np.mgrid[-RADIUS : RADIUS + 1, -RADIUS : RADIUS + 1].reshape(2, -1)
    distance = np.hypot(dy, dx)
    edges = np.geomspace(1, RADIUS + 1, RINGS + 1) - 1
    sector = np.arctan2(dx, -dy) / (2 * np.pi) * SECTORS
    rows = []
    for ring in range(RINGS):
        in_ring = (distance > edges[ring]) & (distance <= edges[ring + 1])
        if ring == RINGS - 1:
            in_ring &= (dy % OUTER_STEP == 0) & (dx % OUTER_STEP == 0)
        for k in range(SECTORS):
            # An offset on the border between sectors belongs to both, so that mirroring permutes the bins.
            from_middle = np.abs((sector - k - 0.5 + SECTORS / 2) % SECTORS - SECTORS / 2)
            rows += [
                (dy[i], dx[i], ring * SECTORS + k) for i in np.flatnonzero(in_ring & (from_middle < 0.501))
            ]
    rows += [(*step, RINGS * SECTORS + k) for k, step in enumerate([(0, 1), (1, 0), (0, -1), (-1, 0)])]
    return np.array(rows)


@compiled(fastmath=True)
def least_differences(padded: Array, margin: int, offsets: Array) -> Array:
    """For each bin and patch, the least sum of squared differences over the bin's offsets."""
    height, width = padded.shape[0] - 2 * margin, padded.shape[1] - 2 * margin
    least = np.full((offsets[-1, 2] + 1, height // PATCH, width // PATCH), 1e30, np.float32)
    strips = np.empty(width, np.float32)
    for row in range(height // PATCH):
        y = margin + row * PATCH
        for k in range(len(offsets)):
            other_y, other_x = y + offsets[k, 0], np.uint64(margin + offsets[k, 1])
            for x in range(np.uint64(width)):
                total = np.float32(0)
                for i in range(PATCH):
                    difference = padded[y + i, np.uint64(margin) + x] - padded[other_y + i, other_x + x]
                    total += difference * difference
                strips[x] = total
            out = least[offsets[k, 2], row]
            for column in range(len(out)):
                total = np.float32(0)
                for i in range(PATCH):
                    total += strips[PATCH * column + i]
                out[column] = min(out[column], total)
    return least
