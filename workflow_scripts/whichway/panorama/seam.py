"""How likely an untagged image is to wrap around, as a panorama does and a photo does not.

A few measures of its seam and its poles are weighed by logistic regression.
`python benchmarks/seam_weights.py DATA` fits the weights.
"""

import math

import cv2
import numpy as np

from whichway.io.arrays import Array, Image

SMALL = (256, 128)  # small enough that a stitching error of a few pixels is no gap
CONTRAST = 50  # the standard deviation of grey to which every image is scaled, so that darkness is no matter
# For each of the measures: against photos, and against parts of a circle, which have poles of their own.
SPHERE_WEIGHTS = np.array(
    [
        [-24.21, 8.15, 9.27, -8.72, 4.24, -1.19, -2.02, -3.32, 1.05],
        [-6.55, 9.55, 7.09, -10.97, 1.38, -2.07, -1.64, -3.15, 0.5],
    ]
)
BAND_WEIGHTS = np.array(
    [
        [-7.09, 2.33, 11.14, -5.59, 1.48, -1.05, -0.96, -0.23, 0.36],
        [3.39, 3.75, 11.02, -7.45, 0.0, -2.09, -0.1, 1.47, 0.13],
    ]
)


def wrapping_odds(image: Image, has_poles: bool) -> float:
    """The log odds that an image is a full circle: a whole sphere if `has_poles`, or else a band."""
    return float(min((SPHERE_WEIGHTS if has_poles else BAND_WEIGHTS) @ measures(image)))


def measures(image: Image) -> Array:
    """A constant, five measures of the seam, and three of the poles."""
    grey = cv2.resize(cv2.cvtColor(image, cv2.COLOR_RGB2GRAY), SMALL, interpolation=cv2.INTER_AREA)
    deviation = _spread(grey)[1]
    scale = CONTRAST / max(deviation, 2)
    return np.array([1, *_seam(grey, scale), *_poles(grey, scale, deviation)])


def _seam(grey: Array, scale: float) -> tuple[float, ...]:
    """How well detail continues across the seam, at best a row higher or lower, and beside the seam.

    Then how much detail there is, and how much greater the step in brightness is than those beside it.
    """
    columns = grey.T[[-2, -1, 0, 1]].astype(np.float32)
    ratio = (cv2.mean(columns[2])[0] + 1) / (cv2.mean(columns[1])[0] + 1)
    gain = math.sqrt(min(max(ratio, 0.5), 2))  # evens out a step in exposure
    columns[:2] *= scale * gain
    columns[2:] *= scale / gain
    detail = np.tanh((columns[:, 2:] - columns[:, :-2]) / 8)  # saturates, so that one horizon cannot decide
    products = (detail @ detail.T).tolist()
    lengths = [math.sqrt(products[k][k] + 0.3) for k in range(4)]
    before, across, after = (products[k][k + 1] / lengths[k] / lengths[k + 1] for k in range(3))
    amount = lengths[1] * lengths[2]
    shifted = max(detail[1, 1:] @ detail[2, :-1], detail[1, :-1] @ detail[2, 1:]) / amount
    steps = np.log1p(cv2.absdiff(columns[1:], columns[:-1])).sum(axis=1).tolist()
    gap = (steps[1] - (steps[0] + steps[2]) / 2) / len(grey)
    return across, max(across, shifted), (before + after) / 2, math.log(amount), gap


def _poles(grey: Array, scale: float, deviation: float) -> tuple[float, ...]:
    """A pole is one point drawn out into an even row, and all near it is stretched sideways.

    Gives how uneven the evener pole is, since a logo may hide one; how little the less stretched one is
    stretched; and how far their brightnesses differ, which on a plain backdrop they do not.
    """
    (top, top_deviation), (bottom, bottom_deviation) = _spread(grey[:1]), _spread(grey[-1:])
    unevenness = (min(top_deviation, bottom_deviation) * scale + 1) / (deviation * scale + 1)
    unstretched = max(
        (_change(cap[:, 2:], cap[:, :-2]) * scale + 0.2) / (_change(cap[2:], cap[:-2]) * scale + 0.2)
        for cap in (grey[:12], grey[-12:])
    )
    return math.log(unevenness), math.log(unstretched), math.log1p(abs(top - bottom) * scale)


def _spread(grey: Array) -> tuple[float, float]:
    mean, deviation = cv2.meanStdDev(grey)
    return mean.item(), deviation.item()


def _change(one: Array, other: Array) -> float:
    return cv2.norm(one, other, cv2.NORM_L1) / one.size
