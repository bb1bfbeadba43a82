"""Choosing the start, the symmetry type and the front without true headings (sections 4 and 5).

It stands outside the aligners and learners, and serves any of them.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np
import pandas as pd

from whichway.alignment import MINIMUM_PANORAMAS
from whichway.alignment.aligner import Aligner, Headings, Panoramas
from whichway.alignment.compass import PseudoLabels
from whichway.alignment.evidence import Evidence, cross_validate
from whichway.alignment.folds import groups_can_part, sites
from whichway.alignment.fronts import rivals, same_front, turned_to_front
from whichway.alignment.headings import no_headings
from whichway.alignment.hints import Hints
from whichway.alignment.prior import centred
from whichway.alignment.runs import Run, ranked, runs_by_start
from whichway.alignment.steering import FEWEST_TO_TEACH, Steered, passed_over, steer
from whichway.alignment.verdict import Verdict
from whichway.alignment.walls import gather_on_walls, squared
from whichway.config.methods import Search
from whichway.config.registry import ALIGNERS, LEARNERS, build
from whichway.errors import WhichwayError
from whichway.io.arrays import Array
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
    aligner, learner = build(ALIGNERS, search.aligner), build(LEARNERS, search.learner)
    symmetries = _candidates(search)
    best_first = {
        each: ranked(panoramas, each, runs_by_start(runs, each)) for each in symmetries if not each.isotropic
    }
    judged = np.sort(panoramas.typical_sample(MOST_FOR_EVIDENCE))
    verdict, evidence = _verdict(panoramas, judged, aligner, symmetries, best_first)
    symmetry, fronts = verdict.symmetry, _fronts(panoramas, verdict, best_first)
    findings = verdict.table(), verdict.weak
    if hints:
        steered = steer(panoramas, hints, symmetry, fronts)
    elif fronts:
        steered = Steered(PseudoLabels(fronts[0], symmetry, panoramas.mirror), kept=True)
    else:
        return Alignment(no_headings(len(panoramas)), symmetry, *findings)

    labels, hints = steered.labels, hints or Hints()
    on_walls = _on_walls(panoramas, labels.headings, hints)
    if on_walls:
        labels = replace(labels, headings=hints.imposed(squared(labels.headings, panoramas.walls_deg)))
    compass, headings = labels.calibrated(panoramas, learner)
    certainty = _certainty(fronts[0].heading_deg[judged], verdict, evidence) if steered.kept else 1.0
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
    )


def _fronts(
    panoramas: Panoramas, verdict: Verdict, best_first: Mapping[Symmetry, list[Run]]
) -> list[Headings]:
    """The front that the panoramas choose for themselves, then its rivals. An isotropic place has none."""
    if (symmetry := verdict.symmetry).isotropic:
        return []
    front = turned_to_front(panoramas, best_first[symmetry][0].headings, symmetry)
    if not symmetry.reflects:
        front = centred(panoramas, front)
    alike = {each: found for each, found in best_first.items() if verdict.allows(each)}
    return [front, *rivals(panoramas, front, symmetry, alike)]


def _certainty(heading_deg: Array, verdict: Verdict, evidence: Mapping[Symmetry, Evidence]) -> float:
    """The probability that other panoramas of the same place would have led to the same front."""
    certainty, chances = 0.0, verdict.chances()
    for symmetry, found in evidence.items():
        modulo = max(symmetry, verdict.symmetry, key=lambda each: each.turns)
        kept = np.isfinite(found.fronts_deg)
        same = [
            same_front(heading_deg[rows], fold[rows], modulo)
            for fold, rows in zip(found.fronts_deg, kept, strict=True)
        ]
        certainty += chances[symmetry] * float(np.mean(same))
    return certainty


def _on_walls(panoramas: Panoramas, headings: Headings, hints: Hints) -> bool:
    """Whether the fronts gather on the walls' normals. Enough pins show it better than the headings found."""
    if panoramas.walls_deg is None:
        return False
    rows = hints.pinned if len(hints.pins) >= FEWEST_TO_TEACH else np.arange(len(panoramas))
    return gather_on_walls(headings.heading_deg[rows], panoramas.walls_deg[rows])


def _candidates(search: Search) -> list[Symmetry]:
    return [each for name, each in SYMMETRIES.items() if search.symmetry in ("auto", name)]


def _verdict(
    panoramas: Panoramas,
    judged: Array,
    aligner: Aligner,
    symmetries: Sequence[Symmetry],
    best_first: Mapping[Symmetry, list[Run]],
) -> tuple[Verdict, dict[Symmetry, Evidence]]:
    sample = panoramas.among(judged) if len(judged) < len(panoramas) else panoramas
    position = {index: new for new, index in enumerate(judged)}
    starts = {
        symmetry: [position[run.start] for run in runs if run.start in position]
        for symmetry, runs in best_first.items()
    }
    evidence = cross_validate(sample, aligner, starts)
    bits = {each: evidence[each].bits if each in evidence else np.zeros(len(sample)) for each in symmetries}
    return Verdict(bits, sites(sample), groups_can_part(sample)), evidence


def _check(panoramas: Panoramas) -> None:
    if len(panoramas) < MINIMUM_PANORAMAS:
        raise WhichwayError(
            f"Aligning takes at least {MINIMUM_PANORAMAS} panoramas of a place, not {len(panoramas)}."
        )
