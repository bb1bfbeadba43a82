"""Ordinary photos cut from a panorama (Xiao et al. 2012, section 2). Sizes are (width, height)."""

import math
from functools import lru_cache

import cv2
import numpy as np

from whichway.angles import yaws_deg
from whichway.io.arrays import Array, Image
from whichway.panorama import projection

FOV_DEG = 65.5
SIZE = (256, 192)


def views(
    panorama: Image,
    count: int = 12,
    fov_deg: float = FOV_DEG,
    size: tuple[int, int] = SIZE,
    pitch_deg: float = 0,
) -> Array:
    """(count, height, width, 3). View v looks at yaw v·360/count; `fov_deg` is horizontal."""
    panorama = _without_excess_detail(panorama, fov_deg, size)
    cut = np.empty((count, size[1], size[0], 3), np.uint8)
    for out, yaw_deg in zip(cut, yaws_deg(count), strict=True):
        _cut(panorama, float(yaw_deg), fov_deg, size, pitch_deg, out)
    return cut


def view(
    panorama: Image,
    yaw_deg: float,
    fov_deg: float = FOV_DEG,
    size: tuple[int, int] = SIZE,
    pitch_deg: float = 0,
) -> Image:
    """(height, width, 3). Positive yaw looks right of the centre column, positive pitch up."""
    return _cut(_without_excess_detail(panorama, fov_deg, size), float(yaw_deg), fov_deg, size, pitch_deg)


def panorama_width(fov_deg: float = FOV_DEG, size: tuple[int, int] = SIZE) -> int:
    """The width worth decoding for such views: a wider panorama would alias at their centres.

    It is rounded down to three binary digits (1,024, 1,280, 1,536...), a size that files often have already.
    """
    width = max(8, int(2 * math.pi * projection.focal_length(fov_deg, size[0])))
    return width - width % 2 ** (width.bit_length() - 3)


def _without_excess_detail(panorama: Array, fov_deg: float, size: tuple[int, int]) -> Image:
    width = panorama_width(fov_deg, size)
    if panorama.shape[1] > width:
        panorama = cv2.resize(panorama, (width, width // 2), interpolation=cv2.INTER_AREA)
    return np.ascontiguousarray(panorama)


def _cut(
    panorama: Image,
    yaw_deg: float,
    fov_deg: float,
    size: tuple[int, int],
    pitch_deg: float,
    out: Array | None = None,
) -> Image:
    height, width = panorama.shape[:2]
    columns, rows = _coordinates(width, height, fov_deg, tuple(size), pitch_deg)
    return projection.sample(panorama, columns + ((yaw_deg + 180) % 360 - 180) * width / 360, rows, out)


@lru_cache(maxsize=8)
def _coordinates(
    width: int, height: int, fov_deg: float, size: tuple[int, int], pitch_deg: float
) -> tuple[Array, Array]:
    """Where the view at yaw 0 lies in the panorama. Another yaw only shifts the columns."""
    rays = projection.rotate(projection.rotation(pitch_deg), projection.camera_rays(fov_deg, size))
    return projection.panorama_coordinates(rays, width, height)
