"""The training images that other images are compared with, and the coordinates that follow from them."""

from dataclasses import dataclass

import numpy as np

from whichway.io.array_files import prefixed, under
from whichway.io.arrays import Array, Arrays, Descriptors
from whichway.kernels.combination import Kernel, Terms
from whichway.kernels.similarity import Similarity

BLOCK = 4096  # images embedded at a time
JITTER = 1e-3  # keeps the landmarks' kernel invertible when some of them are alike


def count(descriptors: Descriptors) -> int:
    return len(next(iter(descriptors.values())))


def take(descriptors: Descriptors, index: object) -> Descriptors:
    return {feature: values[index] for feature, values in descriptors.items()}  # type: ignore[call-overload]


def flatten(descriptors: Descriptors) -> Descriptors:
    """One row for each image, whatever axes they were arranged on."""
    return {feature: values.reshape(-1, values.shape[-1]) for feature, values in descriptors.items()}


@dataclass(frozen=True)
class Basis:
    kernel: Kernel
    rows: Array  # which training images are the landmarks
    landmarks: Descriptors
    whitening: Array | None  # turns kernel values into the embedding; None where the similarity is exact

    @classmethod
    def fit(
        cls, descriptors: Descriptors, terms: Terms, exact_views: int, rank: int
    ) -> tuple["Basis", Similarity]:
        """Exact up to `exact_views` images; beyond that, Nyström's embedding on `rank` of them."""
        kernel, images = Kernel.fit(descriptors, terms), count(descriptors)
        if images <= exact_views:
            return cls(kernel, np.arange(images), descriptors, None), Similarity(kernel(descriptors))
        rows = np.sort(np.random.default_rng(0).permutation(images)[:rank])
        landmarks = take(descriptors, rows)
        factor = np.linalg.cholesky(kernel(landmarks) + JITTER * np.eye(len(rows)))
        basis = cls(kernel, rows, landmarks, np.linalg.inv(factor).T.astype(np.float32))
        return basis, Similarity(basis.coordinates(descriptors), explicit=True)

    @property
    def exact(self) -> bool:
        return self.whitening is None

    def coordinates(self, descriptors: Descriptors) -> Array:
        """The rows that these images would have in the similarity."""
        coordinates = np.empty((count(descriptors), len(self.rows)), np.float32)
        for start in range(0, len(coordinates), BLOCK):
            block = slice(start, start + BLOCK)
            values = self.kernel(take(descriptors, block), self.landmarks)
            coordinates[block] = values if self.whitening is None else values @ self.whitening
        return coordinates

    def landmark_weights(self, weights: Array) -> Array:
        """A classifier's weights on the coordinates, restated as weights on the kernel's values."""
        return weights if self.whitening is None else self.whitening @ weights

    def arrays(self) -> Arrays:
        """All but the landmarks, which `restored` takes from the training images again."""
        whitening = {} if self.whitening is None else {"whitening": self.whitening}
        return {"rows": self.rows} | whitening | prefixed("kernel", self.kernel.fitted)

    @classmethod
    def restored(cls, arrays: Arrays, descriptors: Descriptors, terms: Terms) -> "Basis":
        landmarks = take(descriptors, arrays["rows"]) if "whitening" in arrays else descriptors
        return cls(Kernel(terms, under("kernel", arrays)), arrays["rows"], landmarks, arrays.get("whitening"))
