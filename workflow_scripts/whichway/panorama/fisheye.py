"""Recognising a 360° camera's raw frame: two fisheye circles on black."""

import cv2
import numpy as np

from whichway.io.arrays import Array
from whichway.panorama.source import Source

DARK = 48  # stray light and noise keep the corners from being black
ROUNDNESS = 0.88
LEAST_OUTSIDE = 0.06  # of the frame; a circle that just fits leaves 0.21, but lenses often overfill it


def is_dual_fisheye(source: Source) -> bool:
    """Whether each half of the frame, left and right or top and bottom, is lit only within a circle."""
    width, height = source.size
    if not 1.5 < max(width, height) / min(width, height) < 2.5:
        return False
    corners = source.preview[::255, ::511]
    if corners.max() > 2 * DARK or corners.mean() > DARK:
        return False
    grey = cv2.cvtColor(source.preview, cv2.COLOR_RGB2GRAY)
    grey = cv2.resize(
        grey.T if height > width else grey,
        (256, round(256 * min(source.size) / max(source.size))),
        interpolation=cv2.INTER_AREA,
    )
    lit = cv2.medianBlur(grey, 3) > corners.mean() + 8
    between = lit[[2, -3], 124:132]  # dark between two circles, but not within one vignette
    return not between.any() and all(map(_is_disc, np.hsplit(lit, 2)))


def _is_disc(lit: Array) -> bool:
    """By its outline, since the scene inside may be dark in places."""
    if lit.mean() < 0.15:
        return False
    outline = cv2.convexHull(cv2.findNonZero(lit.astype(np.uint8)))
    (x, y), radius = cv2.minEnclosingCircle(outline)
    rows, columns = np.indices(lit.shape)
    disc = np.hypot(columns - x, rows - y) <= radius
    return bool(disc.mean() < 1 - LEAST_OUTSIDE and cv2.contourArea(outline) > ROUNDNESS * disc.sum())
