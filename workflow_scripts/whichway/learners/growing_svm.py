"""SVMs that are trained again and again on a growing set of examples, each time from their last solution."""

from dataclasses import replace

import numpy as np

from whichway.config.jit import compiled
from whichway.io.arrays import Array
from whichway.learners import smo
from whichway.learners.short_kernel import ShortKernel
from whichway.learners.svm import Svm

ROUGH_TOLERANCE = 0.3  # reached in a few steps, and the objective is then nearly final


class GrowingSvm:
    """Trains one-against-the-rest SVMs on several candidate labellings of the images, and keeps the best.

    `shares` says how many times each class counts. It is all ones, unless some classes are known to be
    twins: then one of each pair can count twice and the other, which is not trained, not at all.
    """

    def __init__(self, svm: Svm, kernel: ShortKernel, shares: Array, rivals: int) -> None:
        self._svm = replace(svm, cost=svm.cost * kernel.unit)  # the same SVM, in the kernel's units
        self._shares, self._trained = shares, np.flatnonzero(shares)
        self._examples = _Examples(kernel.levels)
        self._rivals = [_Solution(self._examples, shares[self._trained]) for _ in range(rivals)]
        self._winner = 0

    def fit(self, rows: Array, labellings: Array) -> tuple[int, Array]:
        """Train on `rows`, given their labels (rivals, rows).

        Returns the rival whose SVMs have the least total objective, and their decision values for every
        image of the kernel, (classes, images): without the biases, and multiplied by the shares.
        """
        classes, slots = len(self._shares), self._examples.slots(rows)

        def limits(rival: int) -> Array:
            table = np.zeros((len(self._trained), self._examples.count))
            table[:, slots] = self._svm.limits(labellings[rival], classes)[self._trained]
            return table

        # A dual objective is a lower bound on the optimum, and more examples only raise that. So only the
        # rival with the lowest bound needs work, and it has won once it is solved.
        labels = np.full((len(labellings), self._examples.count), -1)
        labels[:, slots] = labellings
        bounds = [rival.lower_bound(own) for rival, own in zip(self._rivals, labels, strict=True)]
        to_do = [[self._svm.tolerance, max(self._svm.tolerance, ROUGH_TOLERANCE)] for _ in self._rivals]
        to_do[self._winner].pop()  # it will most likely win again
        while to_do[lowest := bounds.index(min(bounds))]:
            bounds[lowest] = self._rivals[lowest].solve(labels[lowest], limits(lowest), to_do[lowest].pop())

        self._winner = lowest
        values = np.zeros((classes, len(self._examples.kernel)), np.float32)
        values[self._trained] = self._rivals[lowest].values
        values *= self._shares[:, None].astype(np.float32)
        return lowest, values


class _Examples:
    """The images trained on so far, each in a slot, with their kernel packed for the solver."""

    def __init__(self, kernel: Array) -> None:
        self.kernel, self.packed = kernel, np.empty_like(kernel)
        self.rows, self.count = np.empty(0, np.intp), 0
        self._slots = np.full(len(kernel), -1)

    def slots(self, rows: Array) -> Array:
        """Where these rows of the kernel are kept. Those not seen before get the next slots."""
        first, new = self.count, rows[self._slots[rows] < 0]
        self.rows = np.concatenate([self.rows, new])
        self.count = len(self.rows)
        self._slots[new] = np.arange(first, self.count)
        added = self.packed[first : self.count, : self.count] = self.kernel[new].take(self.rows, axis=1)
        self.packed[: self.count, first : self.count] = added.T
        return self._slots[rows]


class _Solution:
    """One rival's dual weights, (classes, slots), and the values that they give to all images."""

    def __init__(self, examples: _Examples, shares: Array) -> None:
        self._examples, self._shares = examples, shares
        self._labels, self._objective = np.empty(0, int), 0.0
        self._weights = np.zeros((len(shares), len(examples.kernel)))
        self.values = np.zeros(self._weights.shape, np.float32)

    def lower_bound(self, labels: Array) -> float:
        return self._objective if self._still_feasible(labels) else 0.0

    def solve(self, labels: Array, limits: Array, tolerance: float) -> float:
        """Returns the dual objective, summed over the classes."""
        kernel, rows = self._examples.kernel, self._examples.rows
        weights = self._weights[:, : len(rows)].copy()
        if not self._still_feasible(labels):
            weights = _feasible(weights, limits)
            _reweigh(self.values, self._weights, weights, kernel, rows)
        targets = np.sign(limits).astype(np.float32)
        residuals = targets - self.values.take(rows, axis=1)
        diagonal = kernel.diagonal()[rows].astype(np.float32)
        smo.solve(self._examples.packed, diagonal, limits, weights, residuals, tolerance)
        _reweigh(self.values, self._weights, weights, kernel, rows)
        self._labels = labels
        self._objective = float(self._shares @ np.vecdot(weights, targets + residuals)) / 2
        return self._objective

    def _still_feasible(self, labels: Array) -> bool:
        """Whether examples were only added. Classes keep their proportions, so the costs never change."""
        return np.array_equal(labels[: len(self._labels)], self._labels)


def _feasible(weights: Array, limits: Array) -> Array:
    """Weights within their limits, with the heavier sign scaled down until each row sums to 0."""
    sides = np.array([weights.clip(0, limits.clip(min=0)), weights.clip(limits.clip(max=0), 0)])
    totals = np.abs(sides.sum(axis=2, keepdims=True))
    return (sides * (totals.min(axis=0) / np.where(totals > 0, totals, 1))).sum(axis=0)


@compiled(fastmath=True)
def _reweigh(values: Array, weights: Array, wanted: Array, kernel: Array, rows: Array) -> None:
    """Set `weights` to `wanted`, and bring `values` up to date from the few that change."""
    sources, changes = np.empty(len(rows) + 3, np.intp), np.empty(len(rows) + 3, np.float32)
    for label in range(len(values)):
        count, target = 0, values[label]
        for slot in range(len(rows)):
            sources[count], changes[count] = rows[slot], wanted[label, slot] - weights[label, slot]
            weights[label, slot] = wanted[label, slot]
            count += changes[count] != 0
        for spare in range(count, count + 3):
            sources[spare], changes[spare] = 0, 0
        for n in range(0, count, 4):  # four rows a pass, for a quarter of the writes
            a, b = kernel[sources[n]], kernel[sources[n + 1]]
            c, d = kernel[sources[n + 2]], kernel[sources[n + 3]]
            p, q, r, s = changes[n], changes[n + 1], changes[n + 2], changes[n + 3]
            for k in range(len(target)):
                pair = p * np.float32(a[k]) + q * np.float32(b[k])
                target[k] += pair + r * np.float32(c[k]) + s * np.float32(d[k])
