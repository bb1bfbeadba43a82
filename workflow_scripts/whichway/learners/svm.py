"""The one-against-the-rest SVM of Xiao et al. 2012 (sections 3, 4 and 7)."""

from dataclasses import dataclass

import numpy as np

from whichway.angles import nearest_viewpoints
from whichway.errors import WhichwayError
from whichway.io.arrays import Array
from whichway.kernels.similarity import Similarity
from whichway.learners import linear_svm, smo
from whichway.learners.learner import Linear
from whichway.symmetry import Symmetry

NEVER = -1e4  # the score of a class without examples


@dataclass(frozen=True)
class Svm:
    """LIBSVM's C-SVC with the SUN database's class weights. Scores are raw decision values."""

    cost: float = 1.0  # C of a negative example; a class's positives together cost as much as its negatives
    tolerance: float = 1e-3  # LIBSVM's stopping tolerance

    def __post_init__(self) -> None:
        if not (self.cost > 0 and self.tolerance > 0):
            raise WhichwayError(f"An SVM's cost and tolerance must be above 0, unlike those of {self}.")

    def limits(self, labels: Array, classes: int) -> Array:
        """Each example's cost in each class's SVM, negative for the rest: (classes, examples)."""
        sizes = np.bincount(labels, minlength=classes)[:, None]
        positive = self.cost * (len(labels) - sizes) / np.maximum(sizes, 1)
        return np.where(labels == np.arange(classes)[:, None], positive, -float(self.cost))

    def fit_classes(self, similarity: Similarity, rows: Array, labels: Array, classes: int) -> Linear:
        """One output for each class. No row may be given twice. A float32 similarity is never copied."""
        coordinates = np.ascontiguousarray(similarity.coordinates, dtype=np.float32)
        sizes = np.bincount(labels, minlength=classes)
        trained = (sizes > 0) & (sizes < len(labels))  # an SVM needs both positives and negatives
        limits = np.zeros((trained.sum(), len(similarity)))
        limits[:, rows] = self.limits(labels, classes)[trained]

        weights = np.zeros((classes, coordinates.shape[1]), np.float32)
        bias = np.where(sizes > 0, 1, NEVER).astype(np.float32)
        if trained.any():
            solve = similarity.solver(primal=linear_svm.solve, dual=smo.solve_from_zero)
            weights[trained], bias[trained] = solve(coordinates, limits, self.tolerance)
        return Linear(np.ascontiguousarray(weights.T), bias)

    def fit_directions(
        self, similarity: Similarity, rows: Array, directions_deg: Array, symmetry: Symmetry, views: int
    ) -> Linear:
        """One output for each viewpoint. An example belongs to the viewpoint nearest to its direction."""
        classes = symmetry.classes(views)
        labels = nearest_viewpoints(directions_deg, views) % classes
        fitted = self.fit_classes(similarity, rows, labels, classes)
        outputs = np.arange(views) % classes
        return Linear(fitted.weights[:, outputs], fitted.bias[outputs])
