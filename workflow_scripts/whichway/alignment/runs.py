"""An aligner's runs from many starts, as a table that jobs can pass on, and their ranking (section 4)."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import pandas as pd

from whichway.alignment.agreement import Agreement
from whichway.alignment.aligner import Aligner, Panoramas, Placement
from whichway.symmetry import Symmetry

COLUMNS = {
    "start": "int64",
    "symmetry": "str",
    "panorama": "int64",
    "heading_deg": "float64",
    "mirrored": "bool",
    "confidence": "float64",
}


class Run(NamedTuple):
    start: int
    placement: Placement
    score: float  # leave-one-panorama-out agreement; comparable only under one symmetry


def run_table(
    panoramas: Panoramas, aligner: Aligner, symmetries: Sequence[Symmetry], starts: Iterable[int]
) -> pd.DataFrame:
    """A row for each start, symmetry and panorama. An isotropic place needs no run."""
    rows = []
    for start in starts:
        for symmetry in symmetries:
            if not symmetry.isotropic:
                run = aligner.align(panoramas, symmetry, start)
                placed = zip(run.heading_deg, run.mirrored, run.confidence, strict=True)
                rows += [(start, symmetry.name, index, *values) for index, values in enumerate(placed)]
    return pd.DataFrame(rows, columns=list(COLUMNS)).astype(COLUMNS)


def placements(table: pd.DataFrame, symmetry: Symmetry) -> dict[int, Placement]:
    """One symmetry's runs in the table, by start."""
    runs = table[table.symmetry == symmetry.name].sort_values("panorama")
    starts = runs.start.to_numpy()
    columns = [runs[name].to_numpy() for name in ("heading_deg", "mirrored", "confidence")]
    return {start: Placement(*(each[starts == start] for each in columns)) for start in sorted(set(starts))}


def ranked(panoramas: Panoramas, symmetry: Symmetry, by_start: dict[int, Placement]) -> list[Run]:
    """Best first: by how well a ridge regression on all the other panoramas predicts each one's place."""
    agreement = Agreement.of(panoramas, symmetry)
    runs = [Run(start, placement, agreement.score(placement)) for start, placement in by_start.items()]
    return sorted(runs, key=lambda run: -run.score)
