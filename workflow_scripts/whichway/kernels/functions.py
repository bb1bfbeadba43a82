"""The kernel functions of the SUN database paper (Xiao et al. 2010), computed in blocks."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product

import numpy as np

from whichway.config.cores import in_parallel
from whichway.errors import WhichwayError, require_known
from whichway.io.arrays import Array, single

BLOCK = 2048  # rows held as float32 at a time
FEW = 4  # so few rows, such as a photo and its flip, take less time to compare than the others take to widen
SMALL_BLOCK = 128  # which then stays in the processor's cache
SMALLEST_TRIANGLE = 512  # below this many rows, skipping the repeated half saves nothing


def linear(a: Array, b: Array) -> Array:
    return a @ single(b).T


def squared_distance(a: Array, b: Array) -> Array:
    b = single(b)
    return _distance(linear(a, b), np.vecdot(a, a), np.vecdot(b, b))


def intersection(a: Array, b: Array) -> Array:
    """The sum of min(x, y)."""
    return _additive(a, b, harmonic=False)


def chi2(a: Array, b: Array) -> Array:
    """The sum of 2xy / (x + y), with 0/0 taken as 0."""
    return 2 * _additive(a, b, harmonic=True)


def chi2_distance(a: Array, b: Array) -> Array:
    """The sum of (x - y)² / (x + y)."""
    b = single(b)
    return _distance(chi2(a, b), a.sum(axis=1), b.sum(axis=1))


def _additive(a: Array, b: Array, harmonic: bool) -> Array:
    from whichway.kernels.histograms import additive, additive_to_halves  # Numba is slow to import

    few = len(a) <= FEW and b.dtype == np.float16  # `b` is then a model's, and was checked in training
    b = np.ascontiguousarray(b) if few else single(b)
    if a.min() < 0 or (not few and b.min() < 0):
        raise WhichwayError("A histogram kernel was given negative values. Use rbf or linear instead.")
    return additive_to_halves(a, b.view(np.uint16), harmonic) if few else additive(a, b, harmonic)


def _distance(products: Array, own_a: Array, own_b: Array) -> Array:
    """The squared distances that a kernel induces, written over its values."""
    products *= -2
    products += own_a[:, None]
    products += own_b
    return np.maximum(products, 0, out=products)


@dataclass(frozen=True)
class KernelFunction:
    """A measure between rows. The kernel is measure / scale, or exp(-measure / scale) for a distance.

    The measure's first rows are float32. The second may be float16.
    """

    measure: Callable[[Array, Array], Array]
    is_distance: bool = False

    def scale(self, sample: Array) -> float:
        """The mean distance, or else the mean diagonal, so that every kernel's diagonal averages 1."""
        measured = self._triangle(single(sample))
        scale = float(measured.mean() if self.is_distance else measured.diagonal().mean())
        varied = not self.is_distance or (sample != sample[0]).any()
        return scale if varied and scale > 0 else 1.0

    def add_to(self, total: Array, a: Array, b: Array | None, scale: float, weight: float) -> None:
        """Add the weighted kernel between the rows of `a` and of `b` (or `a` again) to `total`."""
        others = a if b is None else b
        step = SMALL_BLOCK if len(a) <= FEW else BLOCK

        def add_block(corner: tuple[int, int]) -> None:
            rows, columns = (slice(first, first + step) for first in corner)
            block = single(a[rows])
            on_diagonal = b is None and rows == columns
            measured = self._triangle(block) if on_diagonal else self.measure(block, others[columns])
            total[rows, columns] += (values := self._finish(measured, scale, weight))
            if b is None and not on_diagonal:
                total[columns, rows] += values.T

        corners = product(range(0, len(a), step), range(0, len(others), step))
        in_parallel(add_block, [(i, j) for i, j in corners if b is not None or j <= i])

    def _triangle(self, a: Array) -> Array:
        """The measure of `a` with itself, exactly symmetric, computing most pairs only once."""
        if len(a) <= SMALLEST_TRIANGLE:
            square = self.measure(a, a)
            return (square + square.T) / 2
        top, bottom = np.array_split(a, 2)
        corner = self.measure(top, bottom)
        return np.block([[self._triangle(top), corner], [corner.T, self._triangle(bottom)]])

    def _finish(self, measured: Array, scale: float, weight: float) -> Array:
        measured *= (-1 if self.is_distance else 1) / scale
        if self.is_distance:
            np.exp(measured, out=measured)
        measured *= weight
        return measured


FUNCTIONS = {
    "chi2": KernelFunction(chi2),
    "exp_chi2": KernelFunction(chi2_distance, is_distance=True),
    "intersection": KernelFunction(intersection),
    "linear": KernelFunction(linear),
    "rbf": KernelFunction(squared_distance, is_distance=True),
}


def kernel_function(name: str) -> KernelFunction:
    require_known("kernel", name, FUNCTIONS)
    return FUNCTIONS[name]
