"""The viewpoint classifier of found headings, calibrated on panoramas that it did not learn from."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from whichway.alignment.aligner import Headings, Panoramas
from whichway.alignment.folds import folds
from whichway.alignment.headings import confidence_in, log_softmax, panorama_headings
from whichway.angles import nearest_viewpoints
from whichway.io.arrays import Array
from whichway.learners.learner import Learner, Linear
from whichway.symmetry import Symmetry

JUDGED = 200  # panoramas whose views set the scale
OWN_WEIGHT = 0.3  # beside a more symmetric compass, which is more exact; it need only break that one's ties


@dataclass(frozen=True)
class PseudoLabels:
    """Found headings as training labels, with the symmetry under which a compass learns from them."""

    headings: Headings
    symmetry: Symmetry
    mirror: bool  # whether an image may be flipped to fit
    also: Symmetry | None = None  # a higher symmetry, whose compass is added

    def compass(self, panoramas: Panoramas, learner: Learner, chosen: Array) -> Linear:
        def fit(symmetry: Symmetry) -> Linear:
            rows, directions_deg = self.headings.examples(panoramas, symmetry, chosen)
            return learner.fit_directions(
                panoramas.similarity, rows, directions_deg, symmetry, panoramas.views
            )

        if self.also is None:
            return fit(self.symmetry)
        own, other = fit(self.symmetry), fit(self.also)
        return Linear(OWN_WEIGHT * own.weights + other.weights, OWN_WEIGHT * own.bias + other.bias)

    def calibrated(self, panoramas: Panoramas, learner: Learner) -> tuple[Linear, Headings]:
        """A compass whose softmax is a probability, and the headings with held-out confidences.

        Of the headings that rotations exchange, each panorama gets the one that the compass would give it.
        """
        compass = self.compass(panoramas, learner, np.arange(len(panoramas)))
        scores = np.empty((*panoramas.rows.shape, len(compass.bias)), np.float32)
        for kept, held in folds(panoramas):
            unseen = panoramas.similarity.coordinates[panoramas.rows[held].ravel()]
            scores[held] = self.compass(panoramas, learner, kept).scores(unseen).reshape(scores[held].shape)

        judged = panoramas.typical_sample(JUDGED)
        rows, directions_deg = self.headings.examples(panoramas, self.symmetry, judged)
        scale = _likeliest_scale(scores.reshape(-1, len(compass.bias))[rows], directions_deg)
        confidence = confidence_in(self.headings.heading_deg, scale * scores, self.symmetry, self.mirror)
        calibrated = Linear(scale * compass.weights, scale * compass.bias)
        seen = calibrated.scores(panoramas.similarity.coordinates).reshape(scores.shape)
        again_deg = panorama_headings(seen, self.symmetry, self.mirror).heading_deg
        heading_deg = self.symmetry.nearest_equivalent_deg(self.headings.heading_deg, again_deg)
        return calibrated, replace(self.headings, heading_deg=heading_deg, confidence=confidence)


def unit_scale(scores: Array) -> float:
    """The factor that gives a compass's scores a standard deviation of 1 round the circle."""
    return 1 / max(float(scores.std(axis=-1).mean()), 1e-3)


def best_scale(scale: float, merit: Callable[[float], float]) -> float:
    """The scale with the most merit, from a 15th of this one to 15 times it, to within 5%."""
    best = merit(scale)
    for step in (4**0.5 ** np.arange(5)).tolist():
        best, scale = max((best, scale), *((merit(other), other) for other in (scale / step, scale * step)))
    return scale


def _likeliest_scale(scores: Array, directions_deg: Array) -> float:
    right = np.arange(len(scores)), nearest_viewpoints(directions_deg, scores.shape[1])
    return best_scale(unit_scale(scores), lambda scale: log_softmax(scale * scores)[right].mean())
