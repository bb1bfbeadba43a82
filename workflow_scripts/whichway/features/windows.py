"""A view and its parts as vectors that can be compared with words."""

from dataclasses import dataclass
from typing import cast

import numpy as np

from whichway.backbones.backbone import WordBackbone
from whichway.backbones.loading import loaded_backbone
from whichway.features.extractor import Extractor, Picture
from whichway.io.arrays import Array, Arrays

GRID = 14  # patches along each side
ROWS, COLUMNS, HIGH, WIDE = 3, 6, 4, 2  # of windows; and each one's patches. The outermost are left out.


@dataclass(frozen=True)
class Windows(Extractor):
    """Unit vectors: that of the whole view, those of its windows under attention, then those of the windows
    weighed evenly. A whole view shows that there is a washbasin, and a window shows where."""

    backbone: str

    def describe(self, picture: Picture, learned: Arrays) -> Array:
        backbone = cast(WordBackbone, loaded_backbone(self.backbone))
        whole, patches, _ = backbone.tokens(picture.rgb, GRID, GRID)
        masks = _masks()
        pooled = backbone.pooled(patches, np.vstack([masks, masks]), np.repeat([True, False], len(masks)))
        return unit(np.vstack([whole, pooled])).ravel()


def parts(described: Array) -> tuple[Array, Array]:
    """From (..., values): the whole view (..., width) and its windows (..., 2, ROWS, COLUMNS, width)."""
    vectors = described.reshape(*described.shape[:-1], 1 + 2 * ROWS * COLUMNS, -1).astype(np.float32)
    return vectors[..., 0, :], vectors[..., 1:, :].reshape(*described.shape[:-1], 2, ROWS, COLUMNS, -1)


def column_yaws_deg(fov_deg: float) -> Array:
    """How far right of a view's centre each column of windows looks."""
    across = (np.arange(COLUMNS) - (COLUMNS - 1) / 2) * WIDE / (GRID / 2)
    return np.degrees(np.arctan(across * np.tan(np.radians(fov_deg / 2))))


def unit(vectors: Array) -> Array:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)


def _masks() -> Array:
    """(windows, GRID, GRID): the patches of each."""
    inside = np.arange(GRID) - 1
    down, across = inside // HIGH == np.arange(ROWS)[:, None], inside // WIDE == np.arange(COLUMNS)[:, None]
    return (down[:, None, :, None] & across[None, :, None, :]).reshape(-1, GRID, GRID)
