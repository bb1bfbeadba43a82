"""A method's settings, turned into the arguments of the search for an alignment."""

import pandas as pd

from whichway.alignment.aligner import Aligner, Panoramas, Placement
from whichway.alignment.anchors import Anchors
from whichway.alignment.selection import Alignment, select, try_starts
from whichway.config.methods import Search
from whichway.config.registry import ALIGNERS, LEARNERS, build
from whichway.learners.learner import Learner
from whichway.symmetry import SYMMETRIES, Symmetry


def run_starts(panoramas: Panoramas, search: Search, which: slice = slice(None)) -> pd.DataFrame:
    aligner, _, symmetries = _parts(search)
    return try_starts(panoramas, aligner, symmetries, aligner.starts(panoramas)[which])


def choose(panoramas: Panoramas, search: Search, runs: pd.DataFrame, anchors: Anchors) -> Alignment:
    anchored = anchors.pins or anchors.examples is not None
    return select(panoramas, *_parts(search), runs, anchors if anchored else None)


def placement_table(placement: Placement, symmetry: Symmetry) -> pd.DataFrame:
    """The last four columns of headings.csv."""
    return pd.DataFrame(vars(placement)).assign(symmetry=symmetry.name)


def _parts(search: Search) -> tuple[Aligner, Learner, list[Symmetry]]:
    symmetries = [each for name, each in SYMMETRIES.items() if search.symmetry in ("auto", name)]
    return build(ALIGNERS, search.aligner), build(LEARNERS, search.learner), symmetries
