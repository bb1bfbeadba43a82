"""Turning a panorama about the vertical, by whole columns, so that no pixel is resampled."""

import numpy as np

from whichway.io.arrays import Image


def turn(panorama: Image, heading_deg: float, mirrored: bool = False) -> Image:
    """The panorama with yaw `heading_deg` at its centre, then flipped about the centre if `mirrored`."""
    turned = np.roll(panorama, -turn_columns(heading_deg, panorama.shape[1]), axis=1)
    return np.ascontiguousarray(turned[:, ::-1]) if mirrored else turned


def turn_columns(heading_deg: float, width: int) -> int:
    return round(heading_deg * width / 360)
