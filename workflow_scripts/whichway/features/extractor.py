"""The interface behind which every feature stands."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from whichway.features.memo import Memoized
from whichway.io.arrays import Array, Arrays, Image


@dataclass
class Picture(Memoized):
    """An image of any size, with the work on it that several features share."""

    rgb: Image

    @cached_property
    def mirror(self) -> "Picture":
        return Picture(np.ascontiguousarray(self.rgb[:, ::-1]))


class Extractor(ABC):
    """A frozen dataclass of options. Its values are stored as float16, so keep them in that range."""

    def fit(self, images: Sequence[Image], seed: int) -> Arrays:
        """Learn what `describe` needs, such as a vocabulary, from training images."""
        return {}

    @abstractmethod
    def describe(self, picture: Picture, learned: Arrays) -> Array:
        """A vector whose length does not depend on the picture."""

    def describe_mirror(self, picture: Picture, learned: Arrays, described: Array) -> Array:
        """The vector of the flipped picture. Override this where it is a permutation of `described`."""
        return self.describe(picture.mirror, learned)
