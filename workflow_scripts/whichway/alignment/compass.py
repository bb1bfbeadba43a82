"""The viewpoint classifier of a placement, calibrated on panoramas that it did not learn from."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from whichway.alignment.aligner import Panoramas, Placement
from whichway.alignment.folds import folds
from whichway.alignment.placement import confidence_in, log_softmax
from whichway.arrays import Array
from whichway.learners.learner import Learner, Linear
from whichway.symmetry import Symmetry

JUDGED = 200  # panoramas whose views set the scale


@dataclass(frozen=True)
class Lesson:
    """A placement, and how a compass is to learn from it and be read."""

    placement: Placement
    symmetry: Symmetry
    mirror: bool  # whether an image may be flipped to fit
    also: Symmetry | None = None  # the scores of a compass that assumes this symmetry are added

    def compass(self, panoramas: Panoramas, learner: Learner, chosen: Array) -> Linear:
        fitted = [
            learner.fit_directions(
                panoramas.similarity, *self.placement.examples(panoramas, each, chosen), each, panoramas.views
            )
            for each in filter(None, (self.symmetry, self.also))
        ]
        return Linear(np.sum([each.weights for each in fitted], 0), np.sum([each.bias for each in fitted], 0))

    def calibrated(self, panoramas: Panoramas, learner: Learner) -> tuple[Linear, Placement]:
        """A compass whose softmax is a probability, and the placement with held-out confidences."""
        compass = self.compass(panoramas, learner, np.arange(len(panoramas)))
        scores = np.empty((*panoramas.rows.shape, len(compass.bias)), np.float32)
        for kept, held in folds(panoramas):
            unseen = panoramas.similarity.coordinates[panoramas.rows[held].ravel()]
            scores[held] = self.compass(panoramas, learner, kept).scores(unseen).reshape(scores[held].shape)

        judged = panoramas.typical_sample(JUDGED)
        rows, directions_deg = self.placement.examples(panoramas, self.symmetry, judged)
        scale = _likeliest_scale(scores.reshape(-1, len(compass.bias))[rows], directions_deg)
        confidence = confidence_in(self.placement.heading_deg, scale * scores, self.symmetry, self.mirror)
        calibrated = Linear(scale * compass.weights, scale * compass.bias)
        return calibrated, replace(self.placement, confidence=confidence)


def best_scale(scores: Array, merit: Callable[[float], float]) -> float:
    """The factor on the scores with the most merit, to within 5%, by a search that halves its step."""
    scale = 1 / max(float(scores.std(axis=-1).mean()), 1e-3)
    best = merit(scale)
    for step in (4**0.5 ** np.arange(5)).tolist():
        best, scale = max((best, scale), *((merit(other), other) for other in (scale / step, scale * step)))
    return scale


def _likeliest_scale(scores: Array, directions_deg: Array) -> float:
    outputs = scores.shape[1]
    right = np.arange(len(scores)), np.floor(directions_deg * outputs / 360 + 0.5).astype(int) % outputs
    return best_scale(scores, lambda scale: log_softmax(scale * scores)[right].mean())
