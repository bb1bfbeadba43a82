"""Whether an untagged 2:1 image wraps around, as a panorama does and a photo does not."""

import cv2
import numpy as np

from whichway.arrays import Image

SEAM_WIDTH = 256  # small enough that a stitching error of a few pixels is no gap
EXPOSURE_MISMATCH = 1.2


def has_closed_seam(image: Image) -> bool:
    """Whether the last column continues into the first, and a pole is drawn out into a nearly even row."""
    small = cv2.resize(image, (SEAM_WIDTH, SEAM_WIDTH // 2), interpolation=cv2.INTER_AREA).astype(np.float32)
    first, last = small[:, 0], small[:, -1]
    gain = np.clip((first.mean() + 1) / (last.mean() + 1), 1 / EXPOSURE_MISMATCH, EXPOSURE_MISMATCH)
    gap = np.abs(first - gain * last).mean()
    usual_step = 1 + max(np.abs(first - small[:, 1]).mean(), np.abs(last - small[:, -2]).mean())
    # The edges of a plain backdrop or a frame match too, so they must show something.
    shows_something = np.median(np.abs(first[8:] - first[:-8])) > 2
    variation = small.std(axis=1).mean(axis=1)  # of each row
    has_pole = min(variation[0], variation[-1]) < np.median(variation) / 2
    return bool(gap < 3 * usual_step and shows_something and has_pole)
