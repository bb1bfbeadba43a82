"""The interface of every feature."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from whichway.features.memo import Memoized
from whichway.io.arrays import Array, Arrays, Image


@dataclass
class Picture(Memoized):
    """An RGB image of any size. It keeps intermediate results, so that features can share them."""

    rgb: Image

    @cached_property
    def mirror(self) -> "Picture":
        return Picture(np.ascontiguousarray(self.rgb[:, ::-1]))


class Extractor(ABC):
    """Turns a picture into a descriptor, which is stored as float16. A subclass is a dataclass of options."""

    def fit(self, images: Sequence[Image], seed: int) -> Arrays:
        """Learn what `describe` needs, such as a vocabulary, from training images."""
        return {}

    @abstractmethod
    def describe(self, picture: Picture, learned: Arrays) -> Array:
        """The picture's descriptor: a vector of a fixed length. `learned` is what `fit` returned."""

    def describe_mirror(self, picture: Picture, learned: Arrays, described: Array) -> Array:
        """The flipped picture's descriptor. Override this if it is a permutation of `described`."""
        return self.describe(picture.mirror, learned)

    @property
    def mirror_loss(self) -> float:
        """How many times more faintly a compass scores `describe_mirror` than the flipped picture itself."""
        return 1.0

    def cells(self, described: Array) -> Array | None:
        """Descriptors (..., values) as a grid over the picture, (..., rows, 3 columns, channels), if they
        hold one. Hints then find a thing wherever it stands (alignment/detector.py)."""
        return None
