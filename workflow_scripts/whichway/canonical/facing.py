"""Which way each object faces, with no labels: words say it of each photo, and similar photos correct them.

The words have an absolute scale, and photos learn only from others that look like them. So a collection
that lacks some views is not stretched round the circle.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from whichway.alignment.headings import peak_deg, softmax
from whichway.angles import wrap_deg, yaws_deg
from whichway.io.arrays import Array, single

AZIMUTHS_DEG = yaws_deg(72)
ORDERS = np.array([1, 2])  # of the harmonics: the first tells the ends apart, the second an end from a side
TEACHERS, BLOCK = 1024, 1024  # photos
SINE_GAIN = 0.8  # a half shows more of its end than a whole photo does
SIDE_WEIGHT, HALF_SIDE_ON = 1 / 8, 0.5  # for the words of the side; and their score at 45°
SYMMETRIC, SYMMETRY_WEIGHT = 0.35, 1.25  # a layout nearer than this to its mirror image is seen end-on
PENALTY, ROUNDS = 0.2, 4  # of the ridge regression, beside the kernel's diagonal of 1
AGREEMENT, COMPANY = 1.5, 100  # the other photos' weight beside the words' 1; half of it among so many
SHARPNESS = 160.0  # turns the scores, in cosines, into log-probabilities
NEAR_DEG = 22.5  # a confidence is the probability of lying this near


class Cues(NamedTuple):
    """For each photo, differences of cosines with words."""

    frontward: Array  # the front less the back
    rightward: Array  # the same in the object's right half, less that in its left half
    side_on: Array  # the side less the two ends

    @classmethod
    def of(cls, halves: Array, front: Array, back: Array, side: Array) -> "Cues":
        """`halves` is (photos, 3, width), from `Halves`."""
        whole, left, right = (halves @ (front - back)).T
        return cls(whole, right - left, halves[:, 0] @ (side - (front + back) / 2))


class Layouts:
    """Cosines between shuffled photos' `PartLayout`s, (photos, 2, values): each one's and its flip's."""

    def __init__(self, descriptors: Array, photos: Array, fit_to_teach: int) -> None:
        """`photos` orders the descriptors, with those that are fit to teach first."""
        self.descriptors, self.photos, self.teachers = descriptors, photos, min(fit_to_teach, TEACHERS)

    def to_teachers(self) -> Iterator[tuple[slice, Array, Array]]:
        """Blocks of photos, the teachers first, with their cosines to the teachers and to those mirrored."""
        for start in [0, *range(self.teachers, len(self.photos), BLOCK)]:
            rows = slice(start, start + BLOCK if start else self.teachers)
            even, odd = (
                own @ theirs.T for own, theirs in zip(self._parts(rows), self._teachers, strict=True)
            )
            yield rows, even + odd, even - odd

    def asymmetry(self, rows: slice) -> Array:
        """1 less the cosine with its own flip."""
        return 2 * np.square(self._parts(rows)[1]).sum(axis=1)

    @cached_property
    def _teachers(self) -> tuple[Array, Array]:
        return self._parts(slice(self.teachers))

    def _parts(self, rows: slice) -> tuple[Array, Array]:
        own, flipped = single(self.descriptors[self.photos[rows]]).swapaxes(0, 1)
        return (own + flipped) / 2, (own - flipped) / 2


def facing(cues: Cues, layouts: Layouts) -> tuple[Array, Array]:
    """Each photo's azimuth in degrees, and the probability that it is right within NEAR_DEG."""
    # The words' strength does not depend on which views there are, so dividing by it invents none.
    strength = max(float(np.sqrt(np.mean((cues.frontward**2 + cues.rightward**2)[: layouts.teachers]))), 1e-6)
    weight = AGREEMENT * layouts.teachers / (layouts.teachers + COMPANY)
    found = []
    for rows, direct, mirrored in layouts.to_teachers():
        prior = _by_words(Cues(*(cue[rows] / strength for cue in cues)), layouts.asymmetry(rows))
        if rows.start == 0:
            teachers = _Teachers(direct, mirrored)
            harmonics = prior + weight * teachers.agree(prior, weight)
        else:
            harmonics = prior + weight * teachers.predict(direct, mirrored)
        found.append(_curves(harmonics) / (1 + weight))
    curves = np.vstack(found)
    azimuth_deg = peak_deg(curves)
    near = np.abs(wrap_deg(AZIMUTHS_DEG - azimuth_deg[:, None])) <= NEAR_DEG
    return azimuth_deg, (softmax(SHARPNESS * strength * curves) * near).sum(axis=1)


def _by_words(cues: Cues, asymmetry: Array) -> Array:
    """(photos, ORDERS): the complex harmonics of each photo's own score for every azimuth."""
    end_on = SIDE_WEIGHT * (HALF_SIDE_ON - cues.side_on)
    end_on += SYMMETRY_WEIGHT * np.maximum(SYMMETRIC - asymmetry, 0)
    return np.column_stack([cues.frontward + 1j * SINE_GAIN * cues.rightward, end_on])


class _Teachers:
    """Kernel ridge regression from layouts to harmonics of the azimuth.

    A flip keeps a cosine and negates a sine, so each has a kernel of its own.
    """

    def __init__(self, direct: Array, mirrored: Array) -> None:
        self.width = max(float(np.mean(1 - direct)), 1e-3)
        kernels = self._kernels(direct, mirrored)
        self.inverses = np.linalg.inv(kernels.astype(float) + PENALTY * np.eye(len(direct)))

    def agree(self, prior: Array, weight: float) -> Array:
        """Settle the teachers' azimuths. Returns what all the others predict for each."""
        others = np.zeros_like(prior)
        for _ in range(ROUNDS):
            angles = np.radians(peak_deg(_curves(prior + weight * others)))[:, None] * ORDERS
            targets = np.array([np.cos(angles), np.sin(angles)])
            self.coefficients = self.inverses @ targets
            cosines, sines = targets - self.coefficients / self.inverses.diagonal(0, 1, 2)[..., None]
            others = cosines + 1j * sines
        return others

    def predict(self, direct: Array, mirrored: Array) -> Array:
        cosines, sines = self._kernels(direct, mirrored) @ self.coefficients
        return cosines + 1j * sines

    def _kernels(self, direct: Array, mirrored: Array) -> Array:
        same, flipped = (np.exp(np.minimum(each - 1, 0) / self.width) for each in (direct, mirrored))
        return np.array([same + flipped, same - flipped]) / 2


def _curves(harmonics: Array) -> Array:
    return (harmonics @ np.exp(-1j * ORDERS[:, None] * np.radians(AZIMUTHS_DEG))).real
