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
DIM = 32  # a mean grey
# For each of the measures: against photos, and against parts of a circle, which have poles of their own.
SPHERE_WEIGHTS = np.array(
    [
        [-27.24, 2.11, 6.81, 9.57, -7.81, 4.56, -2.35, 1.8, -1.56, -1.21, -3.24, 1.19],
        [-6.78, 2.04, 8.07, 9.4, -9.68, 0.94, -1.99, -0.1, -1.23, -1.58, -1.73, 0.48],
    ]
)
BAND_WEIGHTS = np.array(
    [
        [-9.13, 0.44, 3.05, 9.94, -5.5, 1.63, -0.96, -0.21, -1.8, 0.03, 0.18, 0.47],
        [3.03, -0.61, 4.1, 10.22, -7.28, 0.06, -2.14, -0.05, -0.67, -0.49, 2.03, -0.09],
    ]
)


def wrapping_odds(image: Image, has_poles: bool) -> float:
    """The log odds that an image is a full circle: a whole sphere if `has_poles`, or else a band."""
    return float(min((SPHERE_WEIGHTS if has_poles else BAND_WEIGHTS) @ measures(image)))


def measures(image: Image) -> Array:
    """A constant, how dark the image is, six measures of the seam, and four of the poles."""
    grey = cv2.resize(cv2.cvtColor(image, cv2.COLOR_RGB2GRAY), SMALL, interpolation=cv2.INTER_AREA)
    mean, deviation = (each.item() for each in cv2.meanStdDev(grey))
    scale = CONTRAST / max(deviation, 2)
    darkness = max(0, math.log(DIM / (mean + 1)))  # noise then hides the detail
    return np.array([1, darkness, *_seam(grey, scale), *_poles(grey, scale)])


def _seam(grey: Array, scale: float) -> tuple[float, ...]:
    """How well detail continues across the seam, at best a row higher or lower, and beside the seam.

    Then how much detail there is, and how much greater the step in brightness is than those beside it:
    on average, and in the quarter of the rows where it is least.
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
    steps = np.log1p(cv2.absdiff(columns[1:], columns[:-1]))
    gaps = ((steps[1] - (steps[0] + steps[2]) / 2).reshape(4, -1).sum(axis=1) * 4 / len(grey)).tolist()
    return across, max(across, shifted), (before + after) / 2, math.log(amount), sum(gaps) / 4, min(gaps)


def _poles(grey: Array, scale: float) -> tuple[float, ...]:
    """A pole is one point drawn out into an even row, and all near it is stretched sideways.

    Gives how uneven each pole is, the evener first, since a logo may hide one; how little the less stretched
    one is stretched; and how far their brightnesses differ, which on a plain backdrop they do not.
    """

    def along(rows: Array, step: int) -> float:
        return _change(rows[:, step:], rows[:, :-step]) * scale

    horizon = along(grey[48:-48], 4) + 0.3
    unevenness = sorted(math.log((along(row, 4) + 0.3) / horizon) for row in (grey[:1], grey[-1:]))
    unstretched = max(
        (along(cap, 2) + 0.2) / (_change(cap[2:], cap[:-2]) * scale + 0.2) for cap in (grey[:12], grey[-12:])
    )
    apart = abs(cv2.mean(grey[:1])[0] - cv2.mean(grey[-1:])[0]) * scale
    return *unevenness, math.log(unstretched), math.log1p(apart)


def _change(one: Array, other: Array) -> float:
    return cv2.norm(one, other, cv2.NORM_L1) / one.size
