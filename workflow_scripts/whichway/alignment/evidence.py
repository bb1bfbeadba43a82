"""How much each symmetry type explains of panoramas that took no part in aligning or learning (section 5).

A held-out panorama has no true heading, but the angles between its views are known. Align it by the views
that do not overlap view v; the probability that the compass gives to v's implied direction, in bits above
uniform, is the score. A place with no axis also claims that v has the same handedness as the others, and
gains or loses by that. An isotropic place scores 0, and all the types are on one scale.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from whichway.alignment.aligner import Aligner, Panoramas
from whichway.alignment.compass import PseudoLabels, best_scale, unit_scale
from whichway.alignment.folds import folds
from whichway.alignment.fronts import turned_to_front
from whichway.alignment.headings import INDEPENDENT_VIEWS, allowed, softmax, votes
from whichway.alignment.runs import ranked
from whichway.angles import mirrored_views, wrap_deg, yaws_deg
from whichway.io.arrays import Array
from whichway.learners.ridge import Ridge
from whichway.symmetry import Symmetry

APART_DEG = 75.0  # views further apart than this share no pixels at the usual field of view
STARTS_PER_FOLD = 3
# One smooth compass judges every type. Whole classes would favour Type I, whose flips can act as half steps.
JUDGE_BLUR_DEG = 30.0
SHARPEST = 1.5  # the most spread of its log-probabilities: sharper, any faint asymmetry would earn a bit


class Evidence(NamedTuple):
    bits: Array  # per view, for each panorama while it was held out
    fronts_deg: Array  # (folds, panoramas): the headings that each fold found for itself; NaN where held out


def cross_validate(
    panoramas: Panoramas, aligner: Aligner, starts: Mapping[Symmetry, Sequence[int]]
) -> dict[Symmetry, Evidence]:
    """Every fold is aligned anew under each symmetry, from the first of its `starts` that the fold holds."""
    scores: dict[Symmetry, list[Array]] = {symmetry: [] for symmetry in starts}
    parts = folds(panoramas)
    fronts_deg = {symmetry: np.full((len(parts), len(panoramas)), np.nan) for symmetry in starts}
    for fold, (kept, held) in enumerate(parts):
        training = panoramas.among(kept)
        coordinates = panoramas.similarity.held_out(
            panoramas.rows[held].ravel(), panoramas.rows[kept].ravel()
        )
        for symmetry, wanted in starts.items():
            inside = [int(np.searchsorted(kept, start)) for start in wanted if start in kept]
            tried = (inside or list(aligner.starts(training)))[:STARTS_PER_FOLD]
            runs = ranked(
                training, symmetry, {each: aligner.align(training, symmetry, each) for each in tried}
            )
            fronts_deg[symmetry][fold, kept] = turned_to_front(
                training, runs[0].headings, symmetry
            ).heading_deg
            labels = PseudoLabels(runs[0].headings, symmetry, panoramas.mirror)
            judge = Ridge(blur_deg=JUDGE_BLUR_DEG * symmetry.turns)
            compass = labels.compass(training, judge, np.arange(len(kept)))
            scores[symmetry].append(compass.scores(coordinates).reshape(len(held), 2, panoramas.views, -1))
    order = np.argsort(np.concatenate([held for _, held in parts]))
    return {
        symmetry: Evidence(
            held_out_bits(np.concatenate(each)[order], symmetry, panoramas), fronts_deg[symmetry]
        )
        for symmetry, each in scores.items()
    }


def held_out_bits(scores: Array, symmetry: Symmetry, panoramas: Panoramas) -> Array:
    """Each panorama's bits per view, from uncalibrated scores (panoramas, 2, views, outputs)."""
    views, outputs = scores.shape[-2:]
    cast = votes(scores - scores.mean(axis=-1, keepdims=True))
    if not symmetry.reflects:  # what approximate mirror images lose in any place is no sign of a handedness
        own_spread, mirrored_spread = cast.std(axis=(0, 2, 3))
        cast[:, 1] *= np.clip(own_spread / max(mirrored_spread, 1e-6), 1, panoramas.mirror_loss)
    cast[:, 1] = cast[:, 1, mirrored_views(views)]  # each view beside its own flip
    apart = np.abs(wrap_deg(yaws_deg(views)[:, None] - yaws_deg(views))) > APART_DEG
    if symmetry.reflects:
        cast[:] = cast.mean(axis=1, keepdims=True)
    others = (INDEPENDENT_VIEWS / views * apart).astype(np.float32) @ allowed(
        cast, symmetry, panoramas.mirror
    )
    flips = others.shape[1]
    own = cast[:, :1] if symmetry.reflects else cast

    def bits(scale: float) -> Array:
        expected = softmax(scale * others, axis=(1, 3)) * softmax(scale * own, axis=(1, 3))[:, :flips]
        return np.log2(own.shape[1] * outputs * expected.sum(axis=(1, 3)) + 1e-9).mean(axis=1)

    unit = unit_scale(own)
    sharpest = SHARPEST * symmetry.turns**0.5 * unit  # a period that is shorter needs a narrower peak
    return bits(min(best_scale(unit, lambda scale: bits(scale).mean()), sharpest))
