"""How alike a set of training images are: an exact kernel matrix while that fits, then an embedding."""

from dataclasses import dataclass

import numpy as np

from whichway.io.arrays import Array


@dataclass(frozen=True)
class Similarity:
    """A row of coordinates per image. Every classifier is linear in them.

    Exact: the coordinates are the kernel's values against all the images, (images, images).
    Explicit: they are an embedding whose dot products approach the kernel, (images, rank).
    """

    coordinates: Array
    explicit: bool = False

    def __len__(self) -> int:
        return len(self.coordinates)

    def block(self, rows: Array, columns: Array) -> Array:
        """The kernel's values between two lists of images."""
        if self.explicit:
            return self.coordinates[rows] @ self.coordinates[columns].T
        return self.coordinates[np.ix_(rows, columns)]

    def among(self, rows: Array) -> "Similarity":
        """The similarity of some of the images alone."""
        return Similarity(self.coordinates[rows] if self.explicit else self.block(rows, rows), self.explicit)
