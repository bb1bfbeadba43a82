"""The kernel functions of the SUN database paper (Xiao et al. 2010), computed in blocks."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product

import numpy as np

from whichway.config.cores import in_parallel
from whichway.errors import WhichwayError, require_known
from whichway.io.arrays import Array, single
from whichway.kernels.terms import Term

BLOCK = 2048  # rows held as float32 at a time
FEW = 4  # so few rows, such as a photo and its flip, take less time to compare than the others take to widen
SMALL_BLOCK = 1024  # of the others at a time, so that each core gets some
SMALLEST_TRIANGLE = 512  # below this many rows, skipping the repeated half saves nothing


def linear(a: Array, b: Array) -> Array:
    return a @ single(b).T


def squared_distance(a: Array, b: Array) -> Array:
    b = single(b)
    return _distance(linear(a, b), np.vecdot(a, a), np.vecdot(b, b))


def intersection(a: Array, b: Array) -> Array:
    return _additive(a, b, harmonic=False)


def chi2(a: Array, b: Array) -> Array:
    """0 / 0 is taken as 0."""
    return 2 * _additive(a, b, harmonic=True)


def chi2_distance(a: Array, b: Array) -> Array:
    b = single(b)
    return _distance(chi2(a, b), a.sum(axis=1), b.sum(axis=1))


def _additive(a: Array, b: Array, harmonic: bool) -> Array:
    from whichway.kernels.histograms import additive  # Numba is slow to import

    return additive(_require_histograms(a), _require_histograms(single(b)), harmonic)


def _require_histograms(rows: Array) -> Array:
    if rows.min() < 0:
        raise WhichwayError("A histogram kernel was given negative values. Use rbf or linear instead.")
    return rows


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
    term: Term
    is_distance: bool = False

    @property
    def of_histograms(self) -> bool:
        return self.term not in (Term.PRODUCT, Term.SQUARE)

    def scale(self, sample: Array) -> float:
        """The mean distance, or else the mean diagonal, so that every kernel's diagonal averages 1."""
        measured = self._triangle(single(sample))
        scale = float(measured.mean() if self.is_distance else measured.diagonal().mean())
        varied = not self.is_distance or (sample != sample[0]).any()
        return scale if varied and scale > 0 else 1.0

    def add_to(
        self, total: Array, a: Array, b: Array | None, scale: float, weight: float, may_compile: bool
    ) -> None:
        """Add the weighted kernel between the rows of `a` and of `b` (or `a` again) to `total`."""
        others = a if b is None else b
        step = SMALL_BLOCK if len(a) <= FEW else BLOCK
        streams = may_compile and len(a) <= FEW and others.dtype == np.float16
        measure = self._streamed if streams else self.measure

        def add_block(corner: tuple[int, int]) -> None:
            rows, columns = (slice(first, first + step) for first in corner)
            block = single(a[rows])
            on_diagonal = b is None and rows == columns
            measured = self._triangle(block) if on_diagonal else measure(block, others[columns])
            total[rows, columns] += (values := self._finish(measured, scale, weight))
            if b is None and not on_diagonal:
                total[columns, rows] += values.T

        corners = product(range(0, len(a), step), range(0, len(others), step))
        in_parallel(add_block, [(i, j) for i, j in corners if b is not None or j <= i])

    def _streamed(self, a: Array, halves: Array) -> Array:
        from whichway.kernels.streamed import streamed

        if self.of_histograms:
            _require_histograms(a)  # the others are a model's, and were checked in training
        return streamed(a, np.ascontiguousarray(halves).view(np.int16), self.term)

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
    "chi2": KernelFunction(chi2, Term.HARMONIC),
    "exp_chi2": KernelFunction(chi2_distance, Term.RELATIVE_SQUARE, is_distance=True),
    "intersection": KernelFunction(intersection, Term.LESSER),
    "linear": KernelFunction(linear, Term.PRODUCT),
    "rbf": KernelFunction(squared_distance, Term.SQUARE, is_distance=True),
}


def kernel_function(name: str) -> KernelFunction:
    require_known("kernel", name, FUNCTIONS)
    return FUNCTIONS[name]
