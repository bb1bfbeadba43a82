"""Whether an untagged 2:1 image wraps around, as a panorama does and a photo does not."""

import cv2
import numpy as np

from whichway.io.arrays import Array, Image

SEAM_WIDTH = 256  # small enough that a stitching error of a few pixels is no gap
EXPOSURE_MISMATCH = 1.2
LEAST_CONTINUITY = 0.25
WIDEST_GAP = 8  # times the step between neighbouring columns, where the detail continues perfectly
POLE_VARIATION = 0.75  # of a typical row's


def has_closed_seam(image: Image) -> bool:
    """Whether the last column continues into the first, and a pole is drawn out into a rather even row."""
    small = cv2.resize(image, (SEAM_WIDTH, SEAM_WIDTH // 2), interpolation=cv2.INTER_AREA).astype(np.float32)
    first, last = small[:, 0], small[:, -1]
    gain = np.clip((first.mean() + 1) / (last.mean() + 1), 1 / EXPOSURE_MISMATCH, EXPOSURE_MISMATCH)
    step = 1 + max(np.abs(first - small[:, 1]).mean(), np.abs(last - small[:, -2]).mean())
    gap = np.abs(first - gain * last).mean() / step
    continuity = _detail(first) @ _detail(last)  # colours alone also match on a plain backdrop
    variation = small.std(axis=1).mean(axis=1)
    has_pole = min(variation[0], variation[-1]) < POLE_VARIATION * np.median(variation)
    return bool(continuity > LEAST_CONTINUITY and gap < WIDEST_GAP * continuity and has_pole)


def _detail(column: Array) -> Array:
    """Changes down a column, of about unit length. They saturate, so that one horizon cannot decide."""
    changes = np.tanh((column[2:] - column[:-2]).mean(axis=1) / 8)
    return changes / np.sqrt(changes @ changes + 1)
