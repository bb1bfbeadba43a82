"""Whether an image wraps around, as a panorama does."""

import cv2
import numpy as np

from whichway.arrays import Image

SEAM_WIDTH = 256


def has_closed_seam(image: Image) -> bool:
    """Whether the last column and the first differ as little as neighbouring columns do."""
    small = cv2.resize(image, (SEAM_WIDTH, SEAM_WIDTH // 2), interpolation=cv2.INTER_AREA).astype(np.float32)
    steps = np.abs(small - np.roll(small, 1, axis=1)).mean(axis=(0, 2))
    return bool(steps[0] < 1.5 * steps[1:].max())
