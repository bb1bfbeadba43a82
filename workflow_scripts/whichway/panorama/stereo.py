"""Finding the two eyes of a stereo pair, one above the other or side by side."""

import math

import cv2
import numpy as np

from whichway.io.arrays import Array, Image
from whichway.panorama.layout import Box
from whichway.panorama.source import Source

# Opposite walls can look alike, but sky and ground never do, so eyes side by side must agree more closely.
ALIKE_STACKED, ALIKE_BESIDE = 0.6, 0.8
ROUGHLY_ALIKE = 0.6


def eyes(source: Source) -> tuple[Box, Box] | None:
    """The halves of the image, if they show the same scene but for parallax."""
    if not _has_like_halves(source.at_hand):
        return None
    grey = cv2.cvtColor(source.preview, cv2.COLOR_RGB2GRAY).astype(np.float32)
    width, height = source.size
    if _correlation(*map(_detail, np.vsplit(grey, 2))) > ALIKE_STACKED:
        return Box(0, 0, width, height // 2), Box(0, height - height // 2, width, height)
    if _correlation(*map(_detail, np.hsplit(grey, 2))) > ALIKE_BESIDE:
        return Box(0, 0, width // 2, height), Box(width - width // 2, 0, width, height)
    return None


def _has_like_halves(image: Image) -> bool:
    """A rough test on a few thousand pixels, which spares most panoramas the real one."""
    sampled = cv2.cvtColor(cv2.resize(image, (64, 64), interpolation=cv2.INTER_NEAREST), cv2.COLOR_RGB2GRAY)
    coarse = cv2.resize(sampled, (32, 16), interpolation=cv2.INTER_AREA).astype(np.float32)
    coarse -= cv2.reduce(coarse, 1, cv2.REDUCE_AVG)
    return (
        max(_correlation(coarse[:8], coarse[8:]), _correlation(coarse[:, :16], coarse[:, 16:]))
        > ROUGHLY_ALIKE
    )


def _detail(eye: Array) -> Array:
    """Changes from row to row, in columns too wide for parallax to matter, less what whole rows share."""
    changes = np.diff(cv2.resize(eye, (32, 64), interpolation=cv2.INTER_AREA), axis=0)
    changes = np.tanh(changes / (2 * changes.std() + 0.1))  # so that two like windows cannot decide
    return changes - changes.mean(axis=1, keepdims=True)


def _correlation(one: Array, other: Array) -> float:
    return float(np.vdot(one, other)) / math.sqrt(float(np.vdot(one, one) * np.vdot(other, other)) + 1)
