"""A backbone's tokens, pooled over a coarse grid to describe what is in view and where."""

from dataclasses import dataclass

import numpy as np

from whichway.backbones.loading import loaded_backbone
from whichway.config.registry import DEFAULT_BACKBONE
from whichway.features.extractor import Extractor, Picture
from whichway.io.arrays import Array, Arrays

ROWS, COLUMNS = 9, 12  # patches
CELLS = 3  # along each side
CLASS_WEIGHT = 0.5  # the class token best predicts the place, and the cells the direction


@dataclass(frozen=True)
class Dinov2(Extractor):
    """The class token and the mean patch token of each cell of a 3x3 grid: 3,840 values with DINOv2-small.

    Every picture is squashed to 4:3, so that each costs the same and none loses its edges.
    """

    backbone: str = DEFAULT_BACKBONE

    def describe(self, picture: Picture, learned: Arrays) -> Array:
        whole, patches, _ = loaded_backbone(self.backbone).tokens(picture.rgb, ROWS, COLUMNS)
        cells = patches.reshape(CELLS, ROWS // CELLS, CELLS, COLUMNS // CELLS, -1).mean(axis=(1, 3)).ravel()
        return np.concatenate([CLASS_WEIGHT * whole / np.linalg.norm(whole), cells / np.linalg.norm(cells)])
