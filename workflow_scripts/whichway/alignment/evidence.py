"""A score for a viewpoint classifier that needs no true headings."""

import numpy as np

from whichway.alignment.placement import INDEPENDENT_VIEWS, allowed, softmax, votes
from whichway.angles import wrap_deg, yaws_deg
from whichway.arrays import Array
from whichway.symmetry import Symmetry

APART_DEG = 75.0  # views further apart than this share no pixels


def held_out_bits(scores: Array, symmetry: Symmetry, mirror: bool) -> tuple[Array, float]:
    """Each panorama's bits per view, and the scale of the scores that gives the most."""
    views, outputs = scores.shape[-2:]
    cast = votes(scores - scores.mean(axis=-1, keepdims=True))
    cast[:, 1] = cast[:, 1, -np.arange(views) % views]
    apart = np.abs(wrap_deg(yaws_deg(views)[:, None] - yaws_deg(views))) > APART_DEG
    others = allowed((apart / views).astype(np.float32) @ cast, symmetry, mirror)

    def bits(scale: float) -> Array:
        belief = softmax(scale * INDEPENDENT_VIEWS * others, axis=(1, 3))
        ratios = softmax(scale * cast[:, : 2 if symmetry.reflects else belief.shape[1]]) * outputs
        agreement = (belief * ratios).sum(axis=3)
        agreement = agreement if symmetry.reflects else agreement.sum(axis=1, keepdims=True)
        return np.log2(agreement + 1e-9).mean(axis=(1, 2))

    scales = np.geomspace(0.1, 6, 12) / max(float(cast.std()), 1e-6)
    scale = float(max(scales, key=lambda scale: bits(float(scale)).mean()))
    return bits(scale), scale
