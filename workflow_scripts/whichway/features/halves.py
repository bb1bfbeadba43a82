"""A photo of an object, and the object's left and right halves, as vectors to compare with words."""

from dataclasses import dataclass
from typing import cast

import cv2
import numpy as np

from whichway.backbones.backbone import WordBackbone
from whichway.backbones.loading import loaded_backbone
from whichway.config.registry import DEFAULT_BACKBONE
from whichway.features.extractor import Extractor, Picture
from whichway.features.part_layout import foreground, unit_tokens
from whichway.features.windows import GRID, unit
from whichway.io.arrays import Array, Arrays

OBJECT = 0.4  # of the greatest weight as foreground: a patch with more is part of the object


@dataclass(frozen=True)
class Halves(Extractor):
    """Three vectors: the whole photo, the object's left half and its right half.

    Words know a front from a back, but not left from right. The half that is more like the front tells that.
    """

    backbone: str

    def describe(self, picture: Picture, learned: Arrays) -> Array:
        backbone = cast(WordBackbone, loaded_backbone(self.backbone))
        whole, patches, _ = backbone.tokens(picture.rgb, GRID, GRID)
        masks = _halves(picture)
        pooled = backbone.pooled(patches, np.vstack([masks, masks]), np.repeat([True, False], 2))
        return np.vstack([unit(whole), unit(pooled).reshape(2, 2, -1).mean(axis=0)]).ravel()

    def describe_mirror(self, picture: Picture, learned: Arrays, described: Array) -> Array:
        return described.reshape(3, -1)[[0, 2, 1]].ravel()


def _halves(picture: Picture) -> Array:
    """(2, GRID, GRID): the object's patches on either side of its centre. A half with none gets all."""
    weights = foreground(unit_tokens(picture, DEFAULT_BACKBONE)[1])
    weights = cv2.resize(weights.reshape(int(len(weights) ** 0.5), -1), (GRID, GRID))
    across = np.arange(GRID) - np.average(np.arange(GRID), weights=weights.sum(axis=0))
    masks = (weights > OBJECT * weights.max()) & np.array([across < 0, across > 0])[:, None]
    return masks | ~masks.any(axis=(1, 2), keepdims=True)
