"""The geometric probability map (Xiao et al. 2010): where the ground, foliage, sky and walls are."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2

from whichway.features.extractor import Extractor, Picture
from whichway.features.surfaces import learn_surfaces, surface_maps
from whichway.io.arrays import Array, Arrays, Image

BLOCKS = 8


@dataclass(frozen=True)
class GeoMap(Extractor):
    """The mean probability of four surfaces in 8 x 8 blocks."""

    def fit(self, images: Sequence[Image], seed: int) -> Arrays:
        return learn_surfaces(images)

    def describe(self, picture: Picture, learned: Arrays) -> Array:
        return cv2.resize(
            surface_maps(picture, learned), (BLOCKS, BLOCKS), interpolation=cv2.INTER_AREA
        ).ravel()

    def describe_mirror(self, picture: Picture, learned: Arrays, described: Array) -> Array:
        return described.reshape(BLOCKS, BLOCKS, -1)[:, ::-1].ravel()
