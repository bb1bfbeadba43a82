"""A classifier that can be saved: a weighted sum of an image's similarities to some training views."""

from dataclasses import dataclass

import numpy as np

from whichway.io.array_files import prefixed, under
from whichway.io.arrays import Array, Arrays, Descriptors
from whichway.kernels.basis import Basis, flatten, take
from whichway.kernels.combination import Kernel, Terms
from whichway.learners.learner import Linear

LANDMARKS = "landmarks"  # the prefix of their arrays, which are nearly all of a stored classifier


@dataclass(frozen=True)
class Classifier:
    kernel: Kernel
    landmarks: Descriptors
    linear: Linear

    @classmethod
    def of(cls, basis: Basis, linear: Linear, keep: Array | slice = slice(None)) -> "Classifier":
        """From a learner's result. Under an exact similarity, only the images `keep` need be kept."""
        keep = keep if basis.exact else slice(None)
        weights = basis.landmark_weights(linear.weights)[keep].astype(np.float32)
        return cls(basis.kernel, take(basis.landmarks, keep), Linear(weights, linear.bias))

    def similarities(self, descriptors: Descriptors) -> Array:
        """The kernel's values (..., landmarks) for descriptors of shape (..., values)."""
        arrangement = next(iter(descriptors.values())).shape[:-1]
        return self.kernel(flatten(descriptors), self.landmarks).reshape(
            *arrangement, len(self.linear.weights)
        )

    def scores(self, descriptors: Descriptors) -> Array:
        return self.linear.scores(self.similarities(descriptors))

    def arrays(self) -> Arrays:
        linear = {"weights": self.linear.weights, "bias": self.linear.bias}
        return linear | prefixed("kernel", self.kernel.fitted) | prefixed(LANDMARKS, self.landmarks)

    @classmethod
    def from_arrays(cls, arrays: Arrays, terms: Terms) -> "Classifier":
        kernel = Kernel(terms, under("kernel", arrays))
        return cls(kernel, under(LANDMARKS, arrays), Linear(arrays["weights"], arrays["bias"]))
