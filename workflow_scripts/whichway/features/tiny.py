"""The tiny image (Torralba, Fergus and Freeman 2008): the pixels themselves."""

from dataclasses import dataclass

import numpy as np

from whichway.features.extractor import Extractor, Picture
from whichway.features.scaling import colour, resized
from whichway.io.arrays import Array, Arrays

SIDE = 32


@dataclass(frozen=True)
class Tiny(Extractor):
    """32 x 32 x RGB, from 0 to 1."""

    def describe(self, picture: Picture, learned: Arrays) -> Array:
        return resized(colour(picture), (SIDE, SIDE)).ravel() / np.float32(255)

    def describe_mirror(self, picture: Picture, learned: Arrays, described: Array) -> Array:
        return described.reshape(SIDE, SIDE, 3)[:, ::-1].ravel()
