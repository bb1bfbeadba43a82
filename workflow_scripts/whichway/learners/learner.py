"""The interface behind which the SVM and ridge regression stand."""

from dataclasses import dataclass
from typing import Protocol

from whichway.io.arrays import Array
from whichway.kernels.similarity import Similarity
from whichway.symmetry import Symmetry


@dataclass(frozen=True)
class Linear:
    """A classifier. Under an exact similarity, images that it did not learn from have zero weight."""

    weights: Array  # (coordinates, outputs)
    bias: Array  # (outputs,)

    def scores(self, coordinates: Array) -> Array:
        return coordinates @ self.weights + self.bias


class Learner(Protocol):
    """A frozen dataclass of options. It learns from the images `rows` of a similarity."""

    def fit_classes(self, similarity: Similarity, rows: Array, labels: Array, classes: int) -> Linear:
        """One output for each class, against the rest. A class without examples never wins."""

    def fit_directions(
        self, similarity: Similarity, rows: Array, directions_deg: Array, symmetry: Symmetry, views: int
    ) -> Linear:
        """A compass: output g scores the direction `yaws_deg(outputs)[g]`, all round the circle.

        The number of outputs is a multiple of `views`. Directions that the symmetry's rotations
        exchange score the same; sharing flipped views is the caller's part.
        """
