"""Simpler ways to pick a photo, which the paper finds wanting (sections 3 and 3.3)."""

import cv2
import numpy as np

from whichway.canonical.space import Space
from whichway.io.arrays import Image


def nearest_the_mean(space: Space) -> int:
    """The photo nearest to the mean descriptor: it has the least sum of squared distances to the others."""
    return int(np.concatenate([squared.sum(axis=1) for _, squared in space.to_references()]).argmin())


def clutter(image: Image) -> float:
    """The mean strength of edges in the outer eighth of the picture: 0 for a plain background."""
    grey = cv2.resize(cv2.cvtColor(image, cv2.COLOR_RGB2GRAY), (64, 64), interpolation=cv2.INTER_AREA)
    edges = np.hypot(*np.gradient(grey.astype(np.float32)))
    edges[8:-8, 8:-8] = np.nan
    return float(np.nanmean(edges))
