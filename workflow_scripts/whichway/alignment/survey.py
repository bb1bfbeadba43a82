"""What the panoramas say by themselves: the place's symmetry, its front, and how sure that is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from whichway.alignment.aligner import Aligner, Headings, Panoramas
from whichway.alignment.evidence import Evidence, cross_validate
from whichway.alignment.folds import groups_can_part, sites
from whichway.alignment.fronts import naming_chance, rivals, same_front, turned_to_front
from whichway.alignment.prior import centred
from whichway.alignment.runs import ranked, runs_by_start
from whichway.alignment.verdict import Verdict
from whichway.io.arrays import Array
from whichway.symmetry import Symmetry

MOST_FOR_EVIDENCE = 200  # panoramas; more would hardly change the verdict


@dataclass(frozen=True)
class Survey:
    verdict: Verdict
    fronts: list[Headings]  # the front, then its rivals; none for an isotropic place
    certainty: float  # the probability that other panoramas of the place would have led to the same front


def survey(
    panoramas: Panoramas, aligner: Aligner, symmetries: Sequence[Symmetry], runs: pd.DataFrame
) -> Survey:
    """Choose among the `symmetries`, and among the `runs` of `try_starts`."""
    best_first = {
        each: ranked(panoramas, each, runs_by_start(runs, each)) for each in symmetries if not each.isotropic
    }
    judged = np.sort(panoramas.typical_sample(MOST_FOR_EVIDENCE))
    sample = panoramas.among(judged) if len(judged) < len(panoramas) else panoramas
    position = {index: new for new, index in enumerate(judged)}
    starts = {
        symmetry: [position[run.start] for run in found if run.start in position]
        for symmetry, found in best_first.items()
    }
    evidence = cross_validate(sample, aligner, starts)
    bits = {each: evidence[each].bits if each in evidence else np.zeros(len(sample)) for each in symmetries}
    verdict = Verdict(bits, sites(sample), groups_can_part(sample))
    if (symmetry := verdict.symmetry).isotropic:
        return Survey(verdict, [], 0.0)

    front = turned_to_front(panoramas, best_first[symmetry][0].headings, symmetry)
    named = Headings(*(values[judged] for values in vars(front).values()))
    certainty = min(
        _folds_chance(named.heading_deg, verdict, evidence), naming_chance(sample, named, symmetry)
    )
    if not symmetry.reflects:
        front = centred(panoramas, front)
    alike = {each: found for each, found in best_first.items() if verdict.allows(each)}
    return Survey(verdict, [front, *rivals(panoramas, front, symmetry, alike)], certainty)


def _folds_chance(heading_deg: Array, verdict: Verdict, evidence: Mapping[Symmetry, Evidence]) -> float:
    """The share of the folds that found this front for themselves, over the types by their chances."""
    certainty, chances = 0.0, verdict.chances()
    for symmetry, found in evidence.items():
        modulo = max(symmetry, verdict.symmetry, key=lambda each: each.turns)
        folds = zip(found.fronts_deg, np.isfinite(found.fronts_deg), strict=True)
        same = [same_front(heading_deg[kept], fold_deg[kept], modulo) for fold_deg, kept in folds]
        certainty += chances[symmetry] * float(np.mean(same))
    return certainty
