"""Section 4's hard constraint: a panorama is turned as a whole, by whole views, and perhaps flipped."""

import numpy as np

from whichway.alignment.aligner import Headings, Panoramas
from whichway.alignment.headings import no_headings
from whichway.angles import yaws_deg
from whichway.errors import WhichwayError
from whichway.io.arrays import Array
from whichway.symmetry import Symmetry


class Shifts:
    """The poses that a panorama can take, and the viewpoint class that each gives to each of its views.

    Pose s has the front at view s; pose `classes + s` is the same, flipped. Under a symmetry with axes
    both mirror images of a panorama take part, so flipping it changes nothing and is not offered.
    """

    def __init__(self, panoramas: Panoramas, symmetry: Symmetry) -> None:
        self._symmetry = symmetry
        self.views, self.classes = panoramas.views, symmetry.classes(panoramas.views)
        if self.views % max(symmetry.turns, 1):
            raise WhichwayError(
                f"Type {symmetry.name} needs a multiple of {symmetry.turns} views, not {self.views}."
            )
        # An axis through class a pairs class c with class 2a - c, so half the classes name every axis.
        self.axes = self.classes // np.gcd(2, self.classes) if symmetry.reflects else 1
        self.poses = self.classes * (2 if panoramas.mirror and not symmetry.reflects else 1)
        poses = np.arange(self.poses)
        self._flipped, self._front = np.divmod(poses, self.classes)

        # Which of its 2 x views images each pose trains on, and as which class: (poses, images).
        images = np.arange(2 * self.views).reshape(2, -1)
        self._images = (
            np.tile(images.ravel(), (self.poses, 1)) if symmetry.reflects else images[self._flipped]
        )
        mirrored, view = np.divmod(self._images, self.views)
        labels = (view - np.where(mirrored, -1, 1) * self._front[:, None]) % self.classes
        self._labels = np.stack([labels[self.turned(poses, axis)] for axis in range(self.axes)])
        self._votes = np.zeros((self.classes, images.size, self.poses), np.float32)
        self._votes[labels, self._images, poses[:, None]] = 1

    def turned(self, poses: Array, steps: int) -> Array:
        """The same poses with the front `steps` views further right."""
        return self._flipped[poses] * self.classes + (self._front[poses] + steps) % self.classes

    def examples(self, chosen: Array, poses: Array) -> tuple[Array, Array]:
        """The rows that panoramas so posed train on, and their classes under each axis, (axes, rows)."""
        rows = chosen[:, None] * 2 * self.views + self._images[poses]
        return rows.ravel(), self._labels[:, poses].reshape(self.axes, -1)

    def scores(self, values: Array) -> Array:
        """From each class's value for each row, their sum under each pose: (panoramas, poses)."""
        return (values.reshape(self.classes, -1, 2 * self.views) @ self._votes).sum(axis=0)

    def headings(self, scores: Array) -> Headings:
        """Each panorama's best pose. Its confidence is the softmax of the scores, and is not calibrated."""
        if self._symmetry.isotropic:
            return no_headings(len(scores))
        poses = scores.argmax(axis=1)
        confidence = 1 / np.exp(scores - scores.max(axis=1, keepdims=True)).sum(axis=1, dtype=float)
        return Headings(yaws_deg(self.views)[self._front[poses]], self._flipped[poses] == 1, confidence)


def spread(count: int, most: int) -> Array:
    """All the numbers below `count`, or `most` of them, evenly spaced."""
    taken = min(count, most)
    return np.arange(taken) * count // taken
