"""DINOv2-small's tokens, pooled so that the vector says both what is in view and where."""

from dataclasses import dataclass

import cv2
import numpy as np

from whichway.backbones.backbone import PATCH, tokens
from whichway.features.extractor import Extractor, Picture
from whichway.io.arrays import Array, Arrays

ROWS, COLUMNS = 9, 12  # patches
CELLS = 3  # along each side
CLASS_WEIGHT = 0.5  # the class token knows the place best, the cells know the direction


@dataclass(frozen=True)
class Dinov2(Extractor):
    """The class token and the mean patch token of each cell of a 3x3 grid: 3,840 values.

    Every picture is squashed to 4:3, so that each costs the same and none loses its edges.
    """

    def describe(self, picture: Picture, learned: Arrays) -> Array:
        image = cv2.resize(picture.rgb, (COLUMNS * PATCH, ROWS * PATCH), interpolation=cv2.INTER_AREA)
        whole, patches = tokens(np.asarray(image, np.uint8))
        cells = patches.reshape(CELLS, ROWS // CELLS, CELLS, COLUMNS // CELLS, -1).mean(axis=(1, 3)).ravel()
        return np.concatenate([CLASS_WEIGHT * whole / np.linalg.norm(whole), cells / np.linalg.norm(cells)])
