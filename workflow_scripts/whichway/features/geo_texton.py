"""Geometry-specific texton histograms (Xiao et al. 2010): the texture of each kind of surface."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from whichway.features.extractor import Extractor, Picture
from whichway.features.surfaces import learn_surfaces, surface_maps
from whichway.features.texton import Texton
from whichway.features.vocabulary import label_count, mirrored_words, share_ties
from whichway.io.arrays import Array, Arrays, Image


@dataclass(frozen=True)
class GeoTexton(Extractor):
    """A histogram weighted by each surface's probability, and one of the whole picture.

    Fitted with the same images and seed as `texton` and `geo_map`, it reuses their work on each picture.
    """

    words: int = Texton.words

    def __post_init__(self) -> None:
        Texton(self.words)  # checks the option

    def fit(self, images: Sequence[Image], seed: int) -> Arrays:
        return Texton(self.words).fit(images, seed) | learn_surfaces(images)

    def describe(self, picture: Picture, learned: Arrays) -> Array:
        (labels,) = Texton(self.words).labels(picture, learned)
        maps = cv2.split(cv2.resize(surface_maps(picture, learned), labels.shape[::-1]))
        weightings = [*maps, np.ones_like(maps[0])]
        counts = [
            np.bincount(labels.ravel(), weights.ravel(), label_count(self.words)) for weights in weightings
        ]
        return share_ties(np.array(counts, np.float32)).ravel() / labels.size

    def describe_mirror(self, picture: Picture, learned: Arrays, described: Array) -> Array:
        return described.reshape(-1, self.words)[:, mirrored_words(self.words)].ravel()
