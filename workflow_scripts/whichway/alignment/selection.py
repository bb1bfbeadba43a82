"""Choosing the start and the symmetry type by cross-validation, without true headings (sections 4, 5)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from whichway.alignment.aligner import Aligner, Panoramas, Placement
from whichway.alignment.anchors import Anchors, anchored
from whichway.alignment.evidence import held_out_bits
from whichway.alignment.placement import unplaced
from whichway.arrays import Array
from whichway.errors import WhichwayError
from whichway.learners.learner import Learner, Linear
from whichway.symmetry import ONE_AXIS, Symmetry

__all__ = ["MINIMUM_PANORAMAS", "Alignment", "Anchors", "select", "try_starts"]

MINIMUM_PANORAMAS = 3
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
    placement: Placement
    symmetry: Symmetry
    compass: Linear | None
    compass_symmetry: Symmetry
    evidence: pd.DataFrame
    weak: bool
    rivals: list[Placement]


def try_starts(
    panoramas: Panoramas,
    aligner: Aligner,
    learner: Learner,
    symmetries: Sequence[Symmetry],
    starts: Iterable[int],
) -> pd.DataFrame:
    """A row for each start, symmetry and panorama."""
    rows = []
    for start in starts:
        for symmetry in symmetries:
            if not symmetry.isotropic:
                run = aligner.align(panoramas, symmetry, start)
                placed = zip(run.heading_deg, run.mirrored, run.confidence, strict=True)
                rows += [(start, symmetry.name, index, *values) for index, values in enumerate(placed)]
    return pd.DataFrame(rows, columns=list(RUN_COLUMNS)).astype(RUN_COLUMNS)


def select(
    panoramas: Panoramas,
    aligner: Aligner,
    learner: Learner,
    symmetries: Sequence[Symmetry],
    runs: pd.DataFrame,
    anchors: Anchors | None = None,
) -> Alignment:
    count = len(panoramas)
    if count < MINIMUM_PANORAMAS:
        raise WhichwayError(f"Aligning needs at least {MINIMUM_PANORAMAS} panoramas, and there are {count}.")
    everyone = np.arange(count)

    def compass(placement: Placement, symmetry: Symmetry, chosen: Array) -> Linear:
        examples = placement.examples(panoramas, symmetry, chosen)
        return learner.fit_directions(panoramas.similarity, *examples, symmetry, panoramas.views)

    def judge(placement: Placement, symmetry: Symmetry) -> tuple[Array, float]:
        scores = [
            compass(placement, symmetry, everyone[everyone % 3 != fold]).scores(
                panoramas.similarity.coordinates[panoramas.rows[fold::3]]
            )
            for fold in range(3)
        ]
        return held_out_bits(np.concatenate(scores), symmetry, panoramas.mirror)

    placements, rows = {}, []
    for symmetry in symmetries:
        placements[symmetry], bits = unplaced(count), np.zeros(count)
        if not symmetry.isotropic:
            run = runs[runs.symmetry == symmetry.name].head(count)
            placements[symmetry] = Placement(*(run[name].to_numpy() for name in list(RUN_COLUMNS)[3:]))
            bits = judge(placements[symmetry], symmetry)[0]
        rows.append((symmetry.name, bits.mean(), bits.std() / np.sqrt(count)))
    evidence = pd.DataFrame(rows, columns=["symmetry", "bits", "standard_error"])
    symmetry = symmetries[np.flatnonzero(evidence.bits >= evidence.bits.max() - 0.25)[-1]]
    placement, used = (
        (anchored(panoramas, anchors), ONE_AXIS) if anchors else (placements[symmetry], symmetry)
    )
    if used.isotropic:
        return Alignment(placement, symmetry, None, used, evidence, count < 20, [])
    scale, fitted = judge(placement, used)[1], compass(placement, used, everyone)
    calibrated = Linear(fitted.weights * scale, fitted.bias * scale)
    return Alignment(placement, symmetry, calibrated, used, evidence, count < 20, [])
