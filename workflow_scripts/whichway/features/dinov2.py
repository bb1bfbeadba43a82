"""A backbone's tokens, pooled over a coarse grid to describe what is in view and where."""

from dataclasses import dataclass

import numpy as np

from whichway.backbones.loading import loaded_backbone
from whichway.config.registry import DEFAULT_BACKBONE
from whichway.errors import WhichwayError
from whichway.features.extractor import Extractor, Picture
from whichway.io.arrays import Array, Arrays

ROWS = 9  # of patches
CELLS = 3  # along each side
CLASS_WEIGHT = 0.5  # the class token best predicts the place, and the cells the direction


@dataclass(frozen=True)
class Dinov2(Extractor):
    """The class token and the mean patch token of each cell of a 3x3 grid: 3,840 values with DINOv2-small.

    Every picture is squashed to one shape, so that each costs the same and none loses its edges.
    """

    backbone: str = DEFAULT_BACKBONE
    columns: int = 9  # of patches
    second_pass: bool = False  # run the backbone on the flipped picture too, which aligns no better

    def __post_init__(self) -> None:
        if self.columns % CELLS or not 0 < self.columns <= 36:
            raise WhichwayError(
                f"dinov2's columns must be a multiple of {CELLS} up to 36, not {self.columns}."
            )

    def describe(self, picture: Picture, learned: Arrays) -> Array:
        whole, patches, _ = loaded_backbone(self.backbone).tokens(picture.rgb, ROWS, self.columns)
        cells = (
            patches.reshape(CELLS, ROWS // CELLS, CELLS, self.columns // CELLS, -1).mean(axis=(1, 3)).ravel()
        )
        return np.concatenate([CLASS_WEIGHT * whole / np.linalg.norm(whole), cells / np.linalg.norm(cells)])

    def describe_mirror(self, picture: Picture, learned: Arrays, described: Array) -> Array:
        """The same tokens, with the left and right cells exchanged."""
        if self.second_pass:
            return self.describe(picture.mirror, learned)
        cells = self.cells(described)
        return np.concatenate([described[: cells.shape[-1]], cells[:, ::-1].ravel()])

    @property
    def mirror_loss(self) -> float:
        """A token knows on which side it lay. Symmetric places, real or rendered, lose 1.27 to 1.33."""
        return 1.0 if self.second_pass else 1.3

    def cells(self, described: Array) -> Array:
        tokens = described.reshape(*described.shape[:-1], 1 + CELLS**2, -1)
        return tokens[..., 1:, :].reshape(*described.shape[:-1], CELLS, CELLS, -1)
