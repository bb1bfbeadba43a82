"""The layout of an object's parts: a descriptor of its viewpoint that mostly ignores identity and background.

DINOv2 gives similar tokens to similar parts. Patches are weighted by how likely they are to be foreground,
their mean token is subtracted, and their position within the object is regressed on the remainder. The
descriptor is the coefficients: they show which kinds of part lie to the right, below, and towards the ends.
"""

from dataclasses import dataclass

import numpy as np

from whichway.backbones.loading import loaded_backbone
from whichway.config.registry import DEFAULT_BACKBONE
from whichway.features.extractor import Extractor, Picture
from whichway.features.scaling import resized
from whichway.io.arrays import Array, Arrays

GRID = 10  # patches along each side
RIDGE = 0.04  # as a share of the tokens' variance; less lets fainter kinds of part count
LAST_DEPTH_WEIGHT = 0.5  # the last block's tokens tell parts apart better, but also objects
CENTRES = ((np.indices((GRID, GRID), np.float32) + 0.5) * 2 / GRID - 1).reshape(2, -1)  # y and x, in -1..1
BORDER = np.abs(CENTRES).max(axis=0) > 1 - 2 / GRID


@dataclass(frozen=True)
class PartLayout(Extractor):
    """A unit vector of 2 depths x 5 terms of position x the tokens' width. The picture is squashed square."""

    backbone: str = DEFAULT_BACKBONE

    def describe(self, picture: Picture, learned: Arrays) -> Array:
        halfway, last = unit_tokens(picture, self.backbone)
        weights = foreground(last)
        terms = _position_terms(weights)
        layouts = _layout(halfway, weights, terms), LAST_DEPTH_WEIGHT**0.5 * _layout(last, weights, terms)
        return _unit(np.concatenate(layouts))


def unit_tokens(picture: Picture, backbone: str) -> list[Array]:
    """(patches, width) after half of the blocks, and after the last."""

    def run() -> list[Array]:
        tokens = loaded_backbone(backbone).tokens(picture.rgb, GRID, GRID, resized)
        return [_unit(grid.reshape(GRID**2, -1)) for grid in (tokens.halfway, tokens.patches)]

    return picture.shared(("unit tokens", backbone), run)


def foreground(patches: Array) -> Array:
    """Patch weights that sum to 1: high where a token is more like the inner patches than the border."""
    contrasts = _unit(patches - patches.mean(axis=0))
    score = contrasts @ (contrasts[~BORDER].mean(axis=0) - contrasts[BORDER].mean(axis=0))
    weights = np.clip(2 * (score - score.min()) / np.ptp(score) - 0.5, 0, 1)
    return weights / weights.sum()


def _position_terms(weights: Array) -> Array:
    """(patches, 5): the linear and quadratic terms of position, from the object's centre and in its size."""
    offsets = CENTRES - (CENTRES @ weights)[:, None]
    y, x = offsets / np.sqrt(offsets**2 @ weights + 1e-4)[:, None]
    return np.stack([x, y, x * y / 2, (x * x - 1) / 8**0.5, (y * y - 1) / 8**0.5], axis=1)


def _layout(patches: Array, weights: Array, terms: Array) -> Array:
    """The coefficients of a weighted ridge regression of the terms on the tokens, solved in its dual form."""
    roots = np.sqrt(weights)[:, None]
    parts = (patches - weights @ patches) * roots
    gram = parts @ parts.T
    gram[np.diag_indices_from(gram)] += RIDGE * gram.trace()
    return _unit((np.linalg.solve(gram, terms * roots).T @ parts).ravel())


def _unit(vectors: Array) -> Array:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
