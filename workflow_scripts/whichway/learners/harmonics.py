"""Directions as circular harmonics, in which a turn by any angle is a multiplication."""

import numpy as np
from numpy.typing import ArrayLike

from whichway.io.arrays import Array
from whichway.symmetry import Symmetry

NEGLIGIBLE = 0.01  # of the first harmonic's weight


def waves(angles_deg: ArrayLike, orders: Array) -> Array:
    """exp(ikθ) for every angle θ and order k, (..., orders)."""
    return np.exp(1j * np.radians(angles_deg)[..., None] * orders).astype(np.complex64)


def gaussian_harmonics(symmetry: Symmetry, views: int, blur_deg: float) -> tuple[Array, Array]:
    """The orders and weights of the harmonics that sum to a Gaussian peak, once in each period.

    `blur_deg` is its standard deviation.
    """
    orders = symmetry.harmonics(views // 2)
    weights = np.exp(-0.5 * np.radians(blur_deg) ** 2 * (orders**2 - symmetry.turns**2))
    kept = weights > NEGLIGIBLE
    return orders[kept], (weights[kept] / weights[kept].sum()).astype(np.float32)
