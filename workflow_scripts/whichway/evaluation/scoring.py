"""Scoring found headings against the truth, row by row, in each of three ways (section 8.1).

`aligned` tables have a row for each training panorama of one method: category, group, heading_deg, mirrored,
symmetry, true_deg, true_mirrored, reference_deg, pinned, and whether its category is anchored. `predicted`
tables have a row for each test image: category, group, true_deg, and the place, heading_deg and mirrored that
a model gave it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from whichway.evaluation import metrics
from whichway.evaluation.oracle import Oracle, continuous_oracle, rotation_oracle, strict_oracle
from whichway.io.arrays import Array
from whichway.symmetry import ASYMMETRIC, SYMMETRIES, Symmetry


@dataclass(frozen=True)
class Scoring:
    name: str
    title: str
    meaning: str
    continuous: bool  # whether the oracle may turn by any angle, or only by whole steps
    modulo_symmetry: bool


PAPER = Scoring(
    "paper",
    "Whole steps",
    "As in the paper, an oracle turns each place's found front onto the true one by the best of the views' "
    "equal steps. A street seen backwards is wrong.",
    continuous=False,
    modulo_symmetry=False,
)
STRICT = Scoring(
    "strict",
    "Any angle",
    "An oracle turns each place's found front onto the true one, by any angle. "
    "A street seen backwards is wrong.",
    continuous=True,
    modulo_symmetry=False,
)
SYMMETRIC = Scoring(
    "symmetric",
    "Modulo symmetry",
    "The oracle may turn by any angle. Where the first method found two axes, backwards counts as right.",
    continuous=True,
    modulo_symmetry=True,
)
SCORINGS = (PAPER, STRICT, SYMMETRIC)


@dataclass(frozen=True)
class Scorer:
    scoring: Scoring
    symmetries: Mapping[str, Symmetry]  # by category, the same for every method that is compared
    views: int

    def modulo(self, category: str) -> Symmetry:
        """The symmetry modulo which errors are taken. Type IV counts as I, or every heading is right."""
        symmetry = self.symmetries.get(category, ASYMMETRIC)
        return symmetry if self.scoring.modulo_symmetry and not symmetry.isotropic else ASYMMETRIC

    def oracles(self, aligned: pd.DataFrame) -> dict[str, Oracle]:
        """One for each category whose found front can be related to the true one."""
        related = aligned[aligned.anchored | aligned.true_deg.notna() | aligned.reference_deg.notna()]
        oracles = {}
        for category, rows in related.groupby("category"):
            found = ASYMMETRIC if rows.anchored.any() else SYMMETRIES[rows.symmetry.iloc[0]]
            period_deg = found.period_deg or 360.0
            oracles[category] = replace(self._oracle(rows, self.modulo(category)), period_deg=period_deg)
        return oracles

    def panoramas(self, aligned: pd.DataFrame) -> pd.DataFrame:
        """The panoramas that have a true heading and no pin, with their scores."""
        oracles = self.oracles(aligned)
        rows = aligned[aligned.true_deg.notna() & ~aligned.pinned]
        found_deg = [
            oracles[row.category].headings_deg(row.heading_deg, row.mirrored) for row in rows.itertuples()
        ]
        return self._scored(rows.assign(found_deg=np.array(found_deg, float)))

    def images(self, predicted: pd.DataFrame, oracles: Mapping[str, Oracle]) -> pd.DataFrame:
        """The test images that have a true heading and an oracle, with their scores.

        What counts is the camera's real turn from the front, so an image that was read flipped is turned
        back. Which of a layout's two mirror images a model took for the original then makes no difference.
        """
        rows = predicted[predicted.true_deg.notna() & predicted.category.isin(oracles)]
        return self._scored(rows.assign(found_deg=turns_deg(rows, oracles)))

    def _oracle(self, rows: pd.DataFrame, modulo: Symmetry) -> Oracle:
        if rows.anchored.any() and rows.reference_deg.isna().all():
            return Oracle()
        true_deg = rows.true_deg.fillna(rows.reference_deg)
        headings = rows.heading_deg.to_numpy(), rows.mirrored.to_numpy(), true_deg.to_numpy()
        if not self.scoring.continuous:
            return rotation_oracle(*headings, modulo, self.views)
        if modulo.turns == 1:
            return strict_oracle(*headings, rows.true_mirrored.to_numpy(), self.views)
        return continuous_oracle(*headings, rows.true_mirrored.to_numpy(), modulo)

    def _scored(self, rows: pd.DataFrame) -> pd.DataFrame:
        hit, error_deg, chance_hit, chance_error_deg = np.empty((4, len(rows)))
        for category, members in rows.groupby("category").indices.items():
            symmetry = self.modulo(category)
            found_deg, true_deg = rows[["found_deg", "true_deg"]].to_numpy(float)[members].T
            hit[members] = metrics.hits(found_deg, true_deg, symmetry, self.views)
            error_deg[members] = metrics.errors_deg(found_deg, true_deg, symmetry)
            chance_hit[members] = metrics.chance_accuracy(symmetry, self.views)
            chance_error_deg[members] = metrics.chance_error_deg(symmetry)
        chance = {"chance_hit": chance_hit, "chance_error_deg": chance_error_deg}
        return rows.assign(hit=hit, error_deg=error_deg, **chance)


def turns_deg(predicted: pd.DataFrame, oracles: Mapping[str, Oracle]) -> Array:
    """`Oracle.turns_deg` of each image. A category without an oracle keeps its found front."""
    found_deg = np.empty(len(predicted))
    for category, members in predicted.groupby("category").indices.items():
        rows, oracle = predicted.iloc[members], oracles.get(category, Oracle())
        found_deg[members] = oracle.turns_deg(rows.heading_deg.to_numpy(float), rows.mirrored.to_numpy(bool))
    return found_deg
