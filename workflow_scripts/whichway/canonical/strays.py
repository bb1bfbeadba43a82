"""Photos that do not show the whole object: logos, details, interiors and other things."""

import numpy as np

from whichway.canonical.facing import Layouts
from whichway.io.arrays import Array

NEIGHBOURS = 0.15  # of the collection
LAYOUT_WEIGHT = 0.25  # low, since a rare view has an odd layout too
MARGIN = 0.033  # in cosines


def strays(fit: Array, rivals: Array, layouts: Layouts, least_cosine: float) -> Array:
    """Whether each photo is one. `fit` and `rivals` are its best cosines with the object and with the others.

    Each is judged beside the typical photo, since any watch is a close-up and few cars are.
    """
    likeness = np.concatenate(
        [np.quantile(np.maximum(*pair), 1 - NEIGHBOURS, axis=1) for _, *pair in layouts.to_teachers()]
    )
    doubt = sum(each - np.median(each) for each in (rivals - fit, -LAYOUT_WEIGHT * likeness))
    return (doubt > MARGIN) | (fit < least_cosine / 2)
