"""DINOv2-small's tokens, pooled so that the vector says both what is in view and where."""

from dataclasses import dataclass

import cv2
import numpy as np

from whichway.arrays import Array, Arrays
from whichway.features import backbone
from whichway.features.extractor import Extractor, Picture

PATCH = 14


@dataclass(frozen=True)
class Dinov2(Extractor):
    """The class token and a 3x3 grid of mean patch tokens."""

    def describe(self, picture: Picture, learned: Arrays) -> Array:
        image = cv2.resize(picture.rgb, (12 * PATCH, 9 * PATCH), interpolation=cv2.INTER_AREA)
        whole, patches = backbone.tokens(image)
        cells = patches.reshape(3, 3, 3, 4, -1).mean(axis=(1, 3)).ravel()
        return np.concatenate([whole / np.linalg.norm(whole), cells / np.linalg.norm(cells)])
