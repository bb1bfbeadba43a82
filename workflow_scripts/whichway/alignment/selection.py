"""Choosing the start, the symmetry type and the front without true headings (sections 4 and 5).

It stands outside the aligners and learners, and serves any of them.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from whichway.alignment import MINIMUM_PANORAMAS
from whichway.alignment.aligner import Aligner, Panoramas, Placement
from whichway.alignment.anchors import Anchors, anchored
from whichway.alignment.compass import Lesson
from whichway.alignment.evidence import cross_validated_bits
from whichway.alignment.folds import groups_can_part, sites
from whichway.alignment.fronts import fronted, rivals
from whichway.alignment.placement import unplaced
from whichway.alignment.runs import Run, placements, ranked, run_table
from whichway.alignment.verdict import Verdict
from whichway.errors import WhichwayError
from whichway.learners.learner import Learner, Linear
from whichway.symmetry import Symmetry

MOST_FOR_EVIDENCE = 200  # panoramas; more would hardly change the verdict


@dataclass(frozen=True)
class Alignment:
    placement: Placement  # NaN headings for an isotropic place without anchors
    symmetry: Symmetry  # the place's
    compass: Linear | None  # the softmax of its scores is a probability
    compass_symmetry: Symmetry  # for `place` and `point`; anchors leave it no rotations
    evidence: pd.DataFrame  # symmetry, bits, standard_error
    weak: bool  # whether more panoramas might well give another symmetry
    rivals: list[Placement]  # other fronts that score about as well
    mirror: bool = True  # for `place`: whether the compass may flip an image to fit


def try_starts(
    panoramas: Panoramas,
    aligner: Aligner,
    symmetries: Sequence[Symmetry],
    starts: Iterable[int],
) -> pd.DataFrame:
    """The runs from a batch of starts. Batches concatenate to the same table however they are cut."""
    _check(panoramas)
    return run_table(panoramas, aligner, symmetries, starts)


def select(
    panoramas: Panoramas,
    aligner: Aligner,
    learner: Learner,
    symmetries: Sequence[Symmetry],
    runs: pd.DataFrame,
    anchors: Anchors | None = None,
) -> Alignment:
    """The best of the `runs` of `try_starts`, under the best of the symmetries."""
    _check(panoramas)
    best_first = {
        each: ranked(panoramas, each, placements(runs, each)) for each in symmetries if not each.isotropic
    }
    verdict = _verdict(panoramas, aligner, symmetries, best_first)
    symmetry, others = verdict.symmetry, []
    findings = verdict.table(), verdict.weak
    best = None if symmetry.isotropic else best_first[symmetry][0].placement
    if anchors:
        lesson = anchored(panoramas, anchors, symmetry, best)
    elif best is None:
        return Alignment(unplaced(len(panoramas)), symmetry, None, symmetry, *findings, [], False)
    else:
        front = fronted(panoramas, best, symmetry)
        lesson = Lesson(front, symmetry, panoramas.mirror)
        alike = {each: found for each, found in best_first.items() if verdict.allows(each)}
        others = rivals(panoramas, front, symmetry, alike)
    compass, placement = lesson.calibrated(panoramas, learner)
    if anchors:
        placement.confidence[anchors.pinned] = 1
    return Alignment(placement, symmetry, compass, lesson.symmetry, *findings, others, lesson.mirror)


def _verdict(
    panoramas: Panoramas,
    aligner: Aligner,
    symmetries: Sequence[Symmetry],
    best_first: Mapping[Symmetry, list[Run]],
) -> Verdict:
    chosen = np.sort(panoramas.typical_sample(MOST_FOR_EVIDENCE))
    sample = panoramas.among(chosen) if len(chosen) < len(panoramas) else panoramas
    position = {index: new for new, index in enumerate(chosen)}
    starts = {
        symmetry: [position[run.start] for run in runs if run.start in position]
        for symmetry, runs in best_first.items()
    }
    bits = cross_validated_bits(sample, aligner, starts)
    bits = {each: bits.get(each, np.zeros(len(sample))) for each in symmetries}
    return Verdict(bits, sites(sample), groups_can_part(sample))


def _check(panoramas: Panoramas) -> None:
    if len(panoramas) < MINIMUM_PANORAMAS:
        raise WhichwayError(
            f"Aligning takes at least {MINIMUM_PANORAMAS} panoramas of a place, not {len(panoramas)}."
        )
