"""Choosing the start, the symmetry type and the front without true headings (sections 4 and 5).

It stands outside the aligners and learners, and serves any of them.
"""

from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np
import pandas as pd

from whichway.alignment import MINIMUM_PANORAMAS
from whichway.alignment.aligner import Headings, Panoramas
from whichway.alignment.compass import PseudoLabels
from whichway.alignment.headings import no_headings
from whichway.alignment.hints import Hints
from whichway.alignment.steering import FEWEST_TO_TEACH, Steered, passed_over, steer
from whichway.alignment.survey import Survey, survey
from whichway.alignment.walls import gather_on_walls, squared
from whichway.config.methods import Search
from whichway.config.registry import ALIGNERS, LEARNERS, build
from whichway.errors import WhichwayError
from whichway.learners.learner import Learner, Linear
from whichway.symmetry import SYMMETRIES, Symmetry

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
    headings: Headings  # NaN headings for an isotropic place without hints
    symmetry: Symmetry  # the place's
    evidence: pd.DataFrame  # symmetry, bits, standard_error
    weak: bool  # whether more panoramas might well give another symmetry
    rivals: list[Headings] = field(default_factory=list)  # other fronts that score about as well
    passed_over: list[Headings] = field(default_factory=list)  # with pins: the fronts that other pins choose
    compass: Linear | None = None  # the softmax of its scores is a probability
    labels: PseudoLabels | None = None  # what it learned from; with hints, their symmetry has no rotations
    front: Literal["kept", "refined", "turned"] = "kept"  # what hints did to the front found without them
    on_walls: bool = False  # whether the fronts face a wall squarely, so that headings were moved onto walls
    certainty: float = 1.0  # the probability of the front itself: a factor of every confidence
    detector_weight: float = 0.0  # what a detector of the front counted for, beside the layout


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


def select(panoramas: Panoramas, search: Search, runs: pd.DataFrame, hints: Hints | None = None) -> Alignment:
    """Choose the symmetry and the best of the `runs` of `try_starts`, and train a compass on its headings."""
    _check(panoramas)
    found = survey(panoramas, build(ALIGNERS, search.aligner), _candidates(search), runs)
    return conclude(panoramas, found, build(LEARNERS, search.learner), hints or Hints())


def conclude(panoramas: Panoramas, found: Survey, learner: Learner, hints: Hints) -> Alignment:
    """The headings, their confidences and the compass, once the hints and the walls have had their say."""
    verdict, symmetry, fronts = found.verdict, found.verdict.symmetry, found.fronts
    findings = verdict.table(), verdict.weak
    if hints:
        steered = steer(panoramas, hints, symmetry, fronts)
    elif fronts:
        steered = Steered(PseudoLabels(fronts[0], symmetry, panoramas.mirror), kept=True)
    else:
        return Alignment(no_headings(len(panoramas)), symmetry, *findings)

    labels, teach = steered.labels, len(hints.pins) >= FEWEST_TO_TEACH and not steered.kept
    rows = hints.pinned if teach else slice(None)  # pins are more exact than the headings found from them
    walls_deg = None if panoramas.walls_deg is None else panoramas.walls_deg[rows]
    if on_walls := gather_on_walls(labels.headings.heading_deg[rows], walls_deg):
        labels = replace(labels, headings=hints.imposed(squared(labels.headings, panoramas.walls_deg)))
    compass, headings = labels.calibrated(panoramas, learner)
    certainty = found.certainty if steered.kept else 1.0
    # The compass knows only the layout, and doubts a thing that stands anywhere; the prior is too sure.
    estimates = np.broadcast_arrays(headings.confidence, *steered.chances)
    confidence = certainty * np.prod(estimates, axis=0) ** (1 / len(estimates))
    confidence[hints.pinned] = 1
    return Alignment(
        replace(headings, confidence=confidence),
        symmetry,
        *findings,
        rivals=[] if hints else fronts[1:],
        passed_over=passed_over(fronts, headings, hints, symmetry),
        compass=compass,
        labels=labels,
        front="turned" if steered.turned else "kept" if steered.kept else "refined",
        on_walls=on_walls,
        certainty=certainty,
        detector_weight=1.0 if steered.kept and not symmetry.reflects else steered.detector_weight,
    )


def _candidates(search: Search) -> list[Symmetry]:
    return [each for name, each in SYMMETRIES.items() if search.symmetry in ("auto", name)]


def _check(panoramas: Panoramas) -> None:
    if len(panoramas) < MINIMUM_PANORAMAS:
        raise WhichwayError(
            f"Aligning takes at least {MINIMUM_PANORAMAS} panoramas of a place, not {len(panoramas)}."
        )
