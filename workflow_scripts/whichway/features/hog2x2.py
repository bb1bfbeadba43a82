"""HOG2x2 (Xiao et al. 2010): words made of 2 x 2 neighbouring HOG cells."""

from dataclasses import dataclass

import numpy as np

from whichway.features.bag_of_words import BagOfWords
from whichway.features.extractor import Picture
from whichway.features.hog_cells import MIRRORED_VALUES, VALUES, check_cell, hog
from whichway.features.scaling import colour
from whichway.io.arrays import Array


@dataclass(frozen=True)
class Hog2x2(BagOfWords):
    cell: int = 4  # pixels

    def __post_init__(self) -> None:
        super().__post_init__()
        check_cell(self.cell)

    def grids(self, picture: Picture) -> list[Array]:
        cells = hog(colour(picture), self.cell)
        return [np.dstack([cells[:-1, :-1], cells[:-1, 1:], cells[1:, :-1], cells[1:, 1:]])]

    def mirror(self, descriptors: Array) -> Array:
        return descriptors.reshape(-1, 2, 2, VALUES)[:, :, ::-1, MIRRORED_VALUES].reshape(descriptors.shape)
