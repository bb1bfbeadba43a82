"""An aligner's runs from many starts, ranked without true headings (section 4)."""

from typing import NamedTuple

import pandas as pd

from whichway.alignment.agreement import Agreement
from whichway.alignment.aligner import Headings, Panoramas
from whichway.symmetry import Symmetry


class Run(NamedTuple):
    start: int
    headings: Headings
    score: float  # leave-one-panorama-out agreement; comparable only under one symmetry


def runs_by_start(table: pd.DataFrame, symmetry: Symmetry) -> dict[int, Headings]:
    """One symmetry's runs in the table, by start."""
    runs = table[table.symmetry == symmetry.name].sort_values("panorama")
    starts = runs.start.to_numpy()
    columns = [runs[name].to_numpy() for name in ("heading_deg", "mirrored", "confidence")]
    return {start: Headings(*(each[starts == start] for each in columns)) for start in sorted(set(starts))}


def ranked(panoramas: Panoramas, symmetry: Symmetry, by_start: dict[int, Headings]) -> list[Run]:
    """Best first: by how well a ridge regression on all the other panoramas predicts each one's heading."""
    agreement = Agreement.of(panoramas, symmetry)
    runs = [Run(start, headings, agreement.score(headings)) for start, headings in by_start.items()]
    return sorted(runs, key=lambda run: -run.score)
