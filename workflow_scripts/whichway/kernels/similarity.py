"""How alike a set of training images are: an exact kernel matrix while that fits, then an embedding."""

from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from whichway.io.arrays import Array

T = TypeVar("T")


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

    def held_out(self, rows: Array, kept: Array) -> Array:
        """The coordinates that the images `rows` have in `among(kept)`."""
        return self.coordinates[rows] if self.explicit else self.block(rows, kept)

    def kernel_rows(self, coordinates: Array) -> Array:
        """The kernel's values (..., images) for any images with these coordinates, or sums of them."""
        return coordinates @ self.coordinates.T if self.explicit else coordinates

    def diagonal(self) -> Array:
        return np.vecdot(self.coordinates, self.coordinates) if self.explicit else self.coordinates.diagonal()

    def solver(self, primal: T, dual: T) -> T:
        """Of a learner's two solvers, the one for these coordinates: the primal one for an embedding."""
        return primal if self.explicit else dual

    def fourier_components(self, wave: Array, rank: int) -> tuple[Array, Array, float]:
        """Kernel PCA, uncentred, of the Fourier coefficients of each `len(wave)` consecutive images.

        Returns the coefficients' projections, each component's energy, and a coefficient's mean energy.
        An embedding keeps about its `rank` strongest components, by a randomised range finder.
        """
        rings = self.coordinates.reshape(len(self) // len(wave), len(wave), -1)
        spectrum = (wave.real @ rings - 1j * (wave.imag @ rings)).astype(np.complex64, copy=False)
        if not self.explicit:
            energies, vectors = np.linalg.eigh(spectrum.reshape(len(rings), -1, len(wave)) @ wave)
            return vectors * np.sqrt(energies.clip(0)), energies.clip(0), energies.clip(0).mean()
        probes = np.random.default_rng(0).standard_normal((spectrum.shape[1], min(rank, *spectrum.shape)))
        span = ((spectrum @ probes.astype(np.complex64)).conj().T @ spectrum).conj().T
        leading = spectrum @ np.linalg.qr(span).Q
        energies, vectors = np.linalg.eigh(leading.conj().T @ leading)
        return leading @ vectors, energies.clip(0), np.vdot(spectrum, spectrum).real / len(rings)
