"""Scoring found headings against the truth, row by row, in each of three ways (section 8.1).

`aligned` tables have a row for each training panorama of one method: category, group, heading_deg, mirrored,
true_deg, true_mirrored, pinned, and whether its category is anchored. `predicted` tables have a row for each
test image: category, group, true_deg, and the place, heading_deg and mirrored that a model gave it.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from whichway.angles import direction_deg
from whichway.evaluation import metrics
from whichway.evaluation.oracle import Oracle, continuous_oracle, rotation_oracle, strict_oracle
from whichway.symmetry import ASYMMETRIC, Symmetry


@dataclass(frozen=True)
class Scoring:
    name: str
    continuous: bool  # whether the oracle may turn by any angle, or only by whole steps
    modulo_symmetry: bool


PAPER = Scoring("paper", continuous=False, modulo_symmetry=False)
STRICT = Scoring("strict", continuous=True, modulo_symmetry=False)
SYMMETRIC = Scoring("symmetric", continuous=True, modulo_symmetry=True)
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
        related = aligned[aligned.anchored | aligned.true_deg.notna()]
        return {
            category: self._oracle(rows, self.modulo(category))
            for category, rows in related.groupby("category")
        }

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
        offsets_deg = [oracles[category].offset_deg for category in rows.category]
        found_deg = direction_deg(rows.heading_deg.to_numpy(), offsets_deg, rows.mirrored.to_numpy())
        return self._scored(rows.assign(found_deg=found_deg))

    def _oracle(self, rows: pd.DataFrame, modulo: Symmetry) -> Oracle:
        headings = rows.heading_deg.to_numpy(), rows.mirrored.to_numpy(), rows.true_deg.to_numpy()
        if rows.anchored.any():
            return Oracle()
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
