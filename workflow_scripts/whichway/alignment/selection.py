"""Choosing the start, the symmetry type and the front without true headings (sections 4 and 5).

It stands outside the aligners and learners, and serves any of them.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from whichway.alignment import MINIMUM_PANORAMAS
from whichway.alignment.aligner import Aligner, Headings, Panoramas
from whichway.alignment.anchors import Anchors, anchored
from whichway.alignment.compass import PseudoLabels
from whichway.alignment.evidence import cross_validated_bits
from whichway.alignment.folds import groups_can_part, sites
from whichway.alignment.fronts import rivals, turned_to_front
from whichway.alignment.headings import no_headings
from whichway.alignment.runs import Run, ranked, runs_by_start
from whichway.alignment.verdict import Verdict
from whichway.config.methods import Search
from whichway.config.registry import ALIGNERS, LEARNERS, build
from whichway.errors import WhichwayError
from whichway.learners.learner import Linear
from whichway.symmetry import SYMMETRIES, Symmetry

MOST_FOR_EVIDENCE = 200  # panoramas; more would hardly change the verdict
RUN_COLUMNS = {
    "start": "int64",
    "symmetry": "str",
    "panorama": "int64",
    "heading_deg": "float64",
    "mirrored": "bool",
    "confidence": "float64",
}


@dataclass(frozen=True)
class Alignment:
    headings: Headings  # NaN headings for an isotropic place without anchors
    symmetry: Symmetry  # the place's
    compass: Linear | None  # the softmax of its scores is a probability
    compass_symmetry: Symmetry  # the compass's own: anchors leave it no rotations
    evidence: pd.DataFrame  # symmetry, bits, standard_error
    weak: bool  # whether more panoramas might well give another symmetry
    rivals: list[Headings]  # other fronts that score about as well
    mirror: bool = True  # whether the compass may flip an image to fit


def try_starts(panoramas: Panoramas, search: Search, which: slice = slice(None)) -> pd.DataFrame:
    """Run the aligner from `which` of its starts. Returns a row for each start, symmetry and panorama.

    The tables of consecutive slices concatenate to the table of all the starts.
    """
    _check(panoramas)
    aligner, rows = build(ALIGNERS, search.aligner), []
    for start in aligner.starts(panoramas)[which]:
        for symmetry in _candidates(search):
            if not symmetry.isotropic:
                found = zip(*vars(aligner.align(panoramas, symmetry, start)).values(), strict=True)
                rows += [(start, symmetry.name, index, *values) for index, values in enumerate(found)]
    return pd.DataFrame(rows, columns=list(RUN_COLUMNS)).astype(RUN_COLUMNS)


def select(
    panoramas: Panoramas, search: Search, runs: pd.DataFrame, anchors: Anchors | None = None
) -> Alignment:
    """Choose the symmetry and the best of the `runs` of `try_starts`, and train a compass on its headings."""
    _check(panoramas)
    aligner, learner = build(ALIGNERS, search.aligner), build(LEARNERS, search.learner)
    symmetries = _candidates(search)
    best_first = {
        each: ranked(panoramas, each, runs_by_start(runs, each)) for each in symmetries if not each.isotropic
    }
    verdict = _verdict(panoramas, aligner, symmetries, best_first)
    symmetry, others = verdict.symmetry, []
    findings = verdict.table(), verdict.weak
    best = None if symmetry.isotropic else best_first[symmetry][0].headings
    if anchors:
        labels = anchored(panoramas, anchors, symmetry, best)
    elif best is None:
        return Alignment(no_headings(len(panoramas)), symmetry, None, symmetry, *findings, [], False)
    else:
        front = turned_to_front(panoramas, best, symmetry)
        labels = PseudoLabels(front, symmetry, panoramas.mirror)
        alike = {each: found for each, found in best_first.items() if verdict.allows(each)}
        others = rivals(panoramas, front, symmetry, alike)
    compass, headings = labels.calibrated(panoramas, learner)
    if anchors:
        headings.confidence[anchors.pinned] = 1
    return Alignment(headings, symmetry, compass, labels.symmetry, *findings, others, labels.mirror)


def _candidates(search: Search) -> list[Symmetry]:
    return [each for name, each in SYMMETRIES.items() if search.symmetry in ("auto", name)]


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
