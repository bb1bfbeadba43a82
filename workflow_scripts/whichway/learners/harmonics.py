"""Directions as circular harmonics, in which a turn by any angle is a multiplication."""

import numpy as np
from numpy.typing import ArrayLike

from whichway.arrays import Array


def waves(angles_deg: ArrayLike, orders: Array) -> Array:
    """exp(ikθ) for every angle θ and order k, (..., orders)."""
    return np.exp(1j * np.radians(angles_deg)[..., None] * orders).astype(np.complex64)


def harmonic_weights(orders: Array, blur_deg: float) -> Array:
    """The spectrum of a Gaussian bump with this standard deviation, scaled to sum to 1."""
    weights = np.exp(-0.5 * (orders * np.radians(blur_deg)) ** 2)
    return (weights / weights.sum()).astype(np.float32)
