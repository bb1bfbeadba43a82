"""Distances between the photos of a collection, a block at a time so that memory stays bounded."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from functools import cached_property
from zlib import crc32

import numpy as np

from whichway.io.arrays import Array, single

REFERENCES = 2048  # neighbourhoods are measured among the first so many photos
BLOCK = 1024


def content_order(descriptors: Iterable[Array]) -> Array:
    """A shuffle that depends on the photos alone, so that their names and order decide nothing."""
    return np.argsort([crc32(each.tobytes()) for each in descriptors], kind="stable")


class Space(ABC):
    """Distances between shuffled photos. The first REFERENCES of them are thus a random sample of all."""

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def squared(self, rows: Array, columns: Array) -> Array:
        """Squared distances, (rows, columns) in float32, as a new array."""

    @abstractmethod
    def subset(self, photos: Array) -> "Space":
        """These photos alone. Give their numbers in rising or in random order."""

    @cached_property
    def among_references(self) -> Array:
        references = np.arange(min(len(self), REFERENCES))
        squared = self.squared(references, references)
        np.fill_diagonal(squared, 0)
        return squared

    def blocks(self, start: int = 0) -> list[Array]:
        return [np.arange(first, min(first + BLOCK, len(self))) for first in range(start, len(self), BLOCK)]

    def to_references(self) -> Iterator[tuple[Array, Array]]:
        """Blocks of photos, each with its squared distances to the references. Do not write to them."""
        references = np.arange(len(self.among_references))
        yield references, self.among_references
        for rows in self.blocks(len(references)):
            yield rows, self.squared(rows, references)

    def distances_from(self, photo: int) -> Array:
        if len(self) <= REFERENCES:
            return np.sqrt(self.among_references[photo])
        squared = np.concatenate([self.squared(np.array([photo]), block)[0] for block in self.blocks()])
        squared[photo] = 0
        return np.sqrt(squared)

    def nearest(self, photo: int) -> Array:
        """Every photo in order of closeness to this one, which comes first."""
        distances = self.distances_from(photo)
        distances[photo] = -1
        return np.argsort(distances, kind="stable")


class DescriptorSpace(Space):
    """Euclidean distances between descriptors, (photos, 1, values).

    Given (photos, 2, values), each photo and its flip, mirror images are one view: two photos are as near
    as the better of their two pairings. `photos` picks and orders the descriptors without copying them.
    """

    def __init__(self, descriptors: Array, photos: Array) -> None:
        self.descriptors, self.photos = descriptors, photos

    def __len__(self) -> int:
        return len(self.photos)

    def subset(self, photos: Array) -> Space:
        if photos.max() < REFERENCES:
            return KnownSpace(self.among_references).subset(photos)
        return DescriptorSpace(self.descriptors, self.photos[photos])

    def squared(self, rows: Array, columns: Array) -> Array:
        (even, odd, lengths), (other_even, other_odd, other_lengths) = self._parts(rows), self._parts(columns)
        squared = even @ other_even.T
        if odd.size:
            squared += np.abs(odd @ other_odd.T)
        squared *= -2
        squared += lengths[:, None]
        squared += other_lengths
        return np.maximum(squared, 0, out=squared)

    @cached_property
    def _origin(self) -> Array:
        """Products about a point among the photos lose fewer digits."""
        return self.descriptors[self.photos[:64]].mean(axis=(0, 1), dtype=np.float32)

    def _parts(self, photos: Array) -> tuple[Array, Array, Array]:
        """The part of each descriptor that a flip keeps, the part that it negates, and the squared length."""
        values = single(self.descriptors[self.photos[photos]])
        values -= self._origin
        even, odd = values[:, 0], values[:, 0, :0]
        if values.shape[1] == 2:
            even, odd = (values[:, 0] + values[:, 1]) / 2, (values[:, 0] - values[:, 1]) / 2
        return even, odd, np.vecdot(even, even) + np.vecdot(odd, odd)


class KnownSpace(Space):
    """A square matrix of squared distances."""

    def __init__(self, matrix: Array) -> None:
        self.matrix = matrix

    def __len__(self) -> int:
        return len(self.matrix)

    def subset(self, photos: Array) -> Space:
        return KnownSpace(self.squared(photos, photos))

    def squared(self, rows: Array, columns: Array) -> Array:
        return self.matrix.take(rows, axis=0).take(columns, axis=1)
