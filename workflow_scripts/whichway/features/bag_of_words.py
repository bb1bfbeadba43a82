"""The base of HOG2x2, dense SIFT, self-similarity and textons: a spatial pyramid of visual words."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from whichway.errors import WhichwayError
from whichway.features.extractor import Extractor, Picture
from whichway.features.pyramid import count_in_tiles, mirror_pyramid, pyramid
from whichway.features.vocabulary import label_count, learn_words, mirrored_words, nearest_words, share_ties
from whichway.io.arrays import Array, Arrays, Image

SAMPLES_PER_WORD = 100


@dataclass(frozen=True)
class BagOfWords(Extractor):
    """A pyramid of 21 histograms of `words` bins."""

    words: int = 300

    def __post_init__(self) -> None:
        if not isinstance(self.words, int) or self.words < 2 or self.words % 2:
            raise WhichwayError(
                f"Words come in mirror pairs: make `words` even and positive, not {self.words!r}."
            )

    @abstractmethod
    def grids(self, picture: Picture) -> list[Array]:
        """Local descriptors: for each size of patch a grid, (rows, columns, values), in float32."""

    @abstractmethod
    def mirror(self, descriptors: Array) -> Array:
        """The descriptors, (n, values), of the same patches flipped left to right: a signed permutation."""

    def fit(self, images: Sequence[Image], seed: int) -> Arrays:
        rng = np.random.default_rng(seed)
        each = -(-SAMPLES_PER_WORD * self.words // len(images))
        samples = []
        for image in images:
            descriptors = np.vstack([grid.reshape(-1, grid.shape[2]) for grid in self.grids(Picture(image))])
            samples.append(rng.choice(descriptors, min(each, len(descriptors)), replace=False))
        return {"words": learn_words(np.vstack(samples), self.words, self.mirror, seed)}

    def labels(self, picture: Picture, learned: Arrays) -> list[Array]:
        """The grids with each descriptor replaced by its label from `nearest_words`."""
        words = learned["words"]
        return picture.shared(
            (self, words.tobytes()),
            lambda: [nearest_words(grid, words, self.mirror) for grid in self.grids(picture)],
        )

    def describe(self, picture: Picture, learned: Arrays) -> Array:
        counts = [count_in_tiles(grid, label_count(self.words)) for grid in self.labels(picture, learned)]
        return pyramid(share_ties(np.sum(counts, axis=0)))

    def describe_mirror(self, picture: Picture, learned: Arrays, described: Array) -> Array:
        return mirror_pyramid(described, mirrored_words(self.words))
