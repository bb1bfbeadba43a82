"""Uniform local binary patterns (Ojala, Pietikäinen and Mäenpää 2002): 8 neighbours at radius 1."""

from dataclasses import dataclass

import numpy as np

from whichway.config.jit import compiled
from whichway.features.extractor import Extractor, Picture
from whichway.features.pyramid import count_in_tiles, mirror_pyramid, pyramid
from whichway.features.scaling import grey
from whichway.io.arrays import Array, Arrays

BINS = 59
# Interpolating a diagonal neighbour weighs each of the two pixels beside it this much against the corner.
BESIDE = np.float32(np.sqrt(2) - 1)

_BITS = np.arange(256)[:, None] >> np.arange(8) & 1
_UNIFORM = (np.roll(_BITS, 1, axis=1) != _BITS).sum(axis=1) <= 2
BIN_OF_PATTERN = np.where(_UNIFORM, np.cumsum(_UNIFORM) - 1, BINS - 1).astype(np.int32)
_MIRRORED_PATTERNS = _BITS[:, (4 - np.arange(8)) % 8] @ 2 ** np.arange(8)
_MIRRORED_BINS = BIN_OF_PATTERN[_MIRRORED_PATTERNS][np.unique(BIN_OF_PATTERN, return_index=True)[1]]


@dataclass(frozen=True)
class Lbp(Extractor):
    """A pyramid of 59 bins: one for each pattern with at most two transitions, and one for the rest."""

    def describe(self, picture: Picture, learned: Arrays) -> Array:
        return pyramid(count_in_tiles(BIN_OF_PATTERN.take(patterns(grey(picture))), BINS))

    def describe_mirror(self, picture: Picture, learned: Arrays, described: Array) -> Array:
        return mirror_pyramid(described, _MIRRORED_BINS)


@compiled()
def patterns(plane: Array) -> Array:
    """For each inner pixel, a bit for each neighbour that is no darker, anticlockwise from east."""
    codes = np.empty((plane.shape[0] - 2, plane.shape[1] - 2), np.uint8)
    for y in range(codes.shape[0]):
        above, level, below = plane[y], plane[y + 1], plane[y + 2]
        for x in range(codes.shape[1]):
            centre = level[x + 1]
            east, west = level[x + 2] - centre, level[x] - centre
            north, south = above[x + 1] - centre, below[x + 1] - centre
            codes[y, x] = (
                (east >= 0)
                | (above[x + 2] - centre + BESIDE * (north + east) >= 0) << 1
                | (north >= 0) << 2
                | (above[x] - centre + BESIDE * (north + west) >= 0) << 3
                | (west >= 0) << 4
                | (below[x] - centre + BESIDE * (south + west) >= 0) << 5
                | (south >= 0) << 6
                | (below[x + 2] - centre + BESIDE * (south + east) >= 0) << 7
            )
    return codes
