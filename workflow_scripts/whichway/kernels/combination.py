"""The combined kernel: a weighted mean of one kernel for each feature."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from whichway.errors import WhichwayError
from whichway.io.arrays import Array, Arrays, Descriptors
from whichway.kernels.functions import kernel_function

SAMPLE = 499  # images that set a scale; a prime, so that the spacing does not keep hitting the same view

Terms = Mapping[str, tuple[str, float]]  # feature -> (kernel function, weight)


@dataclass(frozen=True)
class Kernel:
    """Only the weights' ratios matter: the diagonal averages 1, so a learner's settings suit any features."""

    terms: Terms
    fitted: Arrays  # feature -> its kernel's scale

    @classmethod
    def fit(cls, descriptors: Descriptors, terms: Terms) -> "Kernel":
        """Set each term's scale from an evenly spaced sample of the training images."""
        weights = [weight for _, weight in terms.values()]
        if not (sum(weights) > 0 and min(weights) >= 0):
            raise WhichwayError("Give at least one feature a positive weight, and none a negative one.")
        fitted = {}
        for feature, (function, _) in terms.items():
            rows = descriptors[feature]
            sample = rows[np.linspace(0, len(rows), min(len(rows), SAMPLE), endpoint=False).astype(int)]
            fitted[feature] = np.array(kernel_function(function).scale(sample))
        return cls(dict(terms), fitted)

    def __call__(self, a: Descriptors, b: Descriptors | None = None) -> Array:
        """The kernel's values, (len a, len b), in float32. Without `b`: `a` with itself, at half the cost."""
        first = next(iter(self.terms))
        total = np.zeros((len(a[first]), len((a if b is None else b)[first])), np.float32)
        weights = sum(weight for _, weight in self.terms.values())
        # Numba is slow to import, so a few rows are worth compiled code only where histograms need it anyway.
        may_compile = any(kernel_function(function).of_histograms for function, _ in self.terms.values())
        for feature, (function, weight) in sorted(self.terms.items()):
            others = None if b is None else b[feature]
            scale = self.fitted[feature].item()
            kernel_function(function).add_to(total, a[feature], others, scale, weight / weights, may_compile)
        return total
