"""The average of a category's aligned panoramas, as in the figures of Xiao et al. 2012."""

from collections.abc import Iterable

import numpy as np

from whichway.errors import WhichwayError
from whichway.io.arrays import Image


def average(panoramas: Iterable[Image]) -> Image:
    """The mean of panoramas of one size, holding one at a time."""
    total, count = np.zeros((), np.uint32), 0
    for panorama in panoramas:
        total, count = total + panorama, count + 1
    if not count:
        raise WhichwayError("There are no panoramas to average.")
    return np.rint(total / count).astype(np.uint8)
