"""Between a pinhole camera and an equirectangular panorama, both ways (Xiao et al. 2012, section 2).

Rays are (right, up, forward). Longitude is yaw: 0 at the centre column, positive to the right.
Pixel coordinates count from the centre of the first pixel.
"""

import math

import cv2
import numpy as np

from whichway.errors import WhichwayError
from whichway.io.arrays import Array, Image
from whichway.panorama.pose import Tilt


def focal_length(fov_deg: float, width: int) -> float:
    """In pixels, for a horizontal field of view."""
    if not 0 < fov_deg < 180:
        raise WhichwayError(f"A field of view lies between 0 and 180 degrees, which {fov_deg} does not.")
    return width / 2 / math.tan(math.radians(fov_deg) / 2)


def rotation(pitch_deg: float, roll_deg: float = 0) -> Array:
    """Takes a camera's rays to level ones. Positive pitch looks up; positive roll lowers its right side."""
    pitch, roll = math.radians(pitch_deg), math.radians(roll_deg)
    pitching = [[1, 0, 0], [0, math.cos(pitch), math.sin(pitch)], [0, -math.sin(pitch), math.cos(pitch)]]
    rolling = [[math.cos(roll), math.sin(roll), 0], [-math.sin(roll), math.cos(roll), 0], [0, 0, 1]]
    return (np.array(pitching) @ np.array(rolling)).astype(np.float32)


def camera_rays(fov_deg: float, size: tuple[int, int]) -> Array:
    """(3, height, width): the ray through each pixel of a view of this (width, height)."""
    width, height = size
    right = np.arange(width) + 0.5 - width / 2
    up = height / 2 - 0.5 - np.arange(height)[:, None]
    return np.array(np.broadcast_arrays(right, up, focal_length(fov_deg, width)), np.float32)


def panorama_rays(width: int, rows: range, yaw_deg: float = 0) -> Array:
    """(3, rows, width): the ray through each pixel of some rows of a panorama, with `yaw_deg` as forward."""
    longitude = ((np.arange(width) + 0.5) * 2 * np.pi / width - np.pi - math.radians(yaw_deg)).astype(
        np.float32
    )
    latitude = (np.pi / 2 - (np.array(rows)[:, None] + 0.5) * 2 * np.pi / width).astype(np.float32)
    level = np.cos(latitude)
    return np.array(
        np.broadcast_arrays(level * np.sin(longitude), np.sin(latitude), level * np.cos(longitude))
    )


def rotate(matrix: Array, rays: Array) -> Array:
    return np.einsum("ij,j...->i...", matrix, rays)


def panorama_coordinates(rays: Array, width: int, height: int) -> tuple[Array, Array]:
    """The column and row at which each ray meets a panorama."""
    right, up, forward = rays
    columns = (np.arctan2(right, forward) / (2 * np.pi) + 0.5) * width - 0.5
    rows = (0.5 - np.arctan2(up, np.sqrt(right**2 + forward**2)) / np.pi) * height - 0.5
    return columns, rows.clip(0, height - 1)


def sample(panorama: Image, columns: Array, rows: Array, out: Array | None = None) -> Array:
    """Interpolate bilinearly, across the seam too."""
    return cv2.remap(panorama, columns, rows, cv2.INTER_LINEAR, dst=out, borderMode=cv2.BORDER_WRAP)


def level(panorama: Image, pitch_deg: float, roll_deg: float) -> Image:
    """Straighten the horizon of a panorama whose camera was so tilted. The centre keeps its bearing."""
    height, width = panorama.shape[:2]
    to_camera = rotation(pitch_deg, roll_deg).T
    levelled = np.empty(panorama.shape, panorama.dtype)
    for top in range(0, height, 64):  # in strips: all the rays of a large panorama would take gigabytes
        rays = rotate(to_camera, panorama_rays(width, range(top, min(top + 64, height))))
        levelled[top : top + 64] = sample(panorama, *panorama_coordinates(rays, width, height))
    return levelled


def relevelled_yaw_deg(yaw_deg: float, before_deg: Tilt, after_deg: Tilt) -> float:
    """Where a point on the horizon comes to lie if its panorama is levelled by another tilt."""
    yaw = math.radians(yaw_deg)
    right, _, forward = rotation(*after_deg) @ rotation(*before_deg).T @ [math.sin(yaw), 0, math.cos(yaw)]
    return math.degrees(math.atan2(right, forward))


def paste(photo: Image, panorama: Image, yaw_deg: float, fov_deg: float, pitch_deg: float = 0) -> Image:
    """A copy of the panorama with the photo warped onto it: the extrapolation of the paper's Figure 8."""
    height, width = panorama.shape[:2]
    shrinkage = width / (2 * np.pi) / focal_length(fov_deg, photo.shape[1])
    size = photo.shape[1::-1]
    if shrinkage < 1:  # against aliasing
        size = tuple(math.ceil(side * shrinkage) for side in size)
    small = cv2.resize(photo, size, interpolation=cv2.INTER_AREA)
    right, up, forward = rotate(rotation(pitch_deg).T, panorama_rays(width, range(height), yaw_deg))
    reach = focal_length(fov_deg, 1) / np.maximum(forward, 1e-6)
    across, down = (
        0.5 + right * reach,
        0.5 - up * reach * photo.shape[1] / photo.shape[0],
    )  # 0..1 in the photo
    inside = (forward > 0) & (abs(across - 0.5) <= 0.5) & (abs(down - 0.5) <= 0.5)
    columns, rows = across.clip(0, 1) * size[0] - 0.5, down.clip(0, 1) * size[1] - 0.5
    warped = cv2.remap(small, columns, rows, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return np.where(inside[..., None], warped, panorama)
