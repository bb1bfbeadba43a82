"""SVMs that are retrained on a growing set of examples, each time from their last solution."""

from collections.abc import Sequence

import numpy as np
from numba import njit

from whichway.arrays import Array
from whichway.learners import smo
from whichway.learners.svm import Svm

ROUGH_TOLERANCE = 0.3  # a few steps, after which the objective is nearly final


class GrowingSvm:
    """Trains on rival labellings of some of a kernel's images, and keeps the one that fits best."""

    def __init__(self, svm: Svm, kernel: Array, classes: int, labellings: int) -> None:
        self._svm, self._classes = svm, classes
        self._examples = _Examples(kernel)
        self._rivals = [_Solution(self._examples, classes) for _ in range(labellings)]
        self._winner = 0

    def fit(self, rows: Array, labellings: Array) -> tuple[int, Array]:
        """Train on `rows`, labelled (labellings, rows).

        Returns the labelling with the least objective, summed over its classes, and that classifier's
        decision values for all the kernel's images, (classes, images), without their bias.
        """
        slots = self._examples.slots(rows)
        labels = np.full((len(labellings), self._examples.count), -1)
        labels[:, slots] = labellings

        def solve(rival: int, tolerance: float) -> None:
            limits = np.zeros((self._classes, self._examples.count))
            limits[:, slots] = self._svm.limits(labellings[rival], self._classes)
            self._rivals[rival].solve(labels[rival], limits, tolerance)

        # Any feasible dual is a floor under its problem's objective. So only the rival with the lowest floor
        # needs work, and once that one is solved it has won: the others may lie untouched for many rounds.
        tolerances = [[self._svm.tolerance, ROUGH_TOLERANCE] for _ in self._rivals]
        tolerances[self._winner].pop()
        floors = [rival.floor(wanted) for rival, wanted in zip(self._rivals, labels, strict=True)]
        while tolerances[lowest := floors.index(min(floors))]:
            solve(lowest, tolerances[lowest].pop())
            floors[lowest] = self._rivals[lowest].objective
        self._winner = lowest
        return lowest, self._rivals[lowest].values


class _Examples:
    """The images trained on so far, in the order of their arrival, with a compact kernel among them."""

    def __init__(self, kernel: Array) -> None:
        self.kernel = kernel
        self.count = 0
        self.compact = np.empty_like(kernel)
        self.rows = np.empty(len(kernel), np.intp)
        self._slots = np.full(len(kernel), -1)

    def slots(self, rows: Array) -> Array:
        new = rows[self._slots[rows] < 0]
        first, self.count = self.count, self.count + len(new)
        self.rows[first : self.count] = new
        self._slots[new] = np.arange(first, self.count)
        _extend(self.compact, self.kernel, self.rows[: self.count], first)
        return self._slots[rows]


class _Solution:
    def __init__(self, examples: _Examples, classes: int) -> None:
        self._examples = examples
        self._labels = np.empty(0, int)
        self._weights = np.zeros((classes, len(examples.kernel)))
        self.values = np.zeros((classes, len(examples.kernel)), np.float32)
        self.objective = 0.0

    def floor(self, labels: Array) -> float:
        return self.objective if np.array_equal(labels[: len(self._labels)], self._labels) else 0.0

    def solve(self, labels: Array, limits: Array, tolerance: float) -> None:
        examples = self._examples
        rows = examples.rows[: examples.count]
        weights = self._weights[:, : examples.count].copy()
        if not self.floor(labels):
            weights = weights.clip(np.minimum(limits, 0), np.maximum(limits, 0))
            up, down = weights.clip(min=0), weights.clip(max=0)
            a, b = up.sum(axis=1, keepdims=True), -down.sum(axis=1, keepdims=True)
            weights = up * (np.minimum(a, b) / np.maximum(a, 1e-300)) + down * (
                np.minimum(a, b) / np.maximum(b, 1e-300)
            )
            _move(self.values, self._weights, weights, examples.kernel, rows)
        targets = np.sign(limits).astype(np.float32)
        residuals = targets - self.values.take(rows, axis=1)
        smo.solve(examples.compact, examples.kernel.diagonal()[rows], limits, weights, residuals, tolerance)
        _move(self.values, self._weights, weights, examples.kernel, rows)
        self._labels, self.objective = labels, float(np.vdot(weights, targets + residuals)) / 2


@njit(cache=True, nogil=True)
def _extend(compact: Array, kernel: Array, rows: Array, first: int) -> None:
    for new in range(first, len(rows)):
        source, target = kernel[rows[new]], compact[new]
        for t in range(len(rows)):
            target[t] = source[rows[t]]
    for t in range(first):
        for new in range(first, len(rows)):
            compact[t, new] = compact[new, t]


@njit(cache=True, nogil=True, fastmath=True)
def _move(values: Array, weights: Array, wanted: Array, kernel: Array, rows: Array) -> None:
    for t in range(len(rows)):
        source = kernel[rows[t]]
        for label in range(len(values)):
            change = np.float32(wanted[label, t] - weights[label, t])
            if change:
                weights[label, t], target = wanted[label, t], values[label]
                for k in range(len(target)):
                    target[k] += change * source[k]
