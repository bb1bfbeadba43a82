"""Angles are degrees in (-180, 180]. In a panorama, yaw 0 is the centre column and positive is right."""

import numpy as np
from numpy.typing import ArrayLike

from whichway.io.arrays import Array


def wrap_deg(angle_deg: ArrayLike, period_deg: float = 360.0) -> Array:
    """The same angle in (-period/2, period/2]."""
    half = period_deg / 2
    wrapped = half - (half - np.asarray(angle_deg, dtype=float)) % period_deg
    return np.where(wrapped == -half, half, wrapped)  # the remainder can round up to a whole period


def yaws_deg(count: int) -> Array:
    """`count` evenly spaced directions: number v lies at v·360/count."""
    return wrap_deg(np.arange(count) * 360 / count)


def nearest_viewpoints(directions_deg: ArrayLike, count: int) -> Array:
    """For each direction, the number of the nearest of `yaws_deg(count)`."""
    return np.floor(np.multiply(directions_deg, count) / 360 + 0.5).astype(int) % count


def direction_deg(yaw_deg: ArrayLike, heading_deg: ArrayLike, mirrored: ArrayLike = False) -> Array:
    """How far right of its place's front a view looks, when cut at this yaw of a panorama so placed."""
    offset = np.subtract(yaw_deg, heading_deg)
    return wrap_deg(np.where(mirrored, -offset, offset))


def turned_heading_deg(heading_deg: ArrayLike, mirrored: ArrayLike, turn_deg: ArrayLike) -> Array:
    """A panorama's heading once its place's front has moved `turn_deg` to the right."""
    return wrap_deg(np.add(heading_deg, np.where(mirrored, np.negative(turn_deg), turn_deg)))


def mirrored_views(count: int) -> Array:
    """For each view of a mirrored panorama, the view of the original whose flip it is."""
    return -np.arange(count) % count
