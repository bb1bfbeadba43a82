"""Tables 1 and 2 of Xiao et al. 2012, and the same figures for each category.

Accuracies are shares from 0 to 1, averaged over the categories that have truth. Columns that end in `_low`
and `_high` bound a 95% interval.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from whichway.evaluation.metrics import estimate
from whichway.evaluation.oracle import Oracle
from whichway.evaluation.scoring import Scorer
from whichway.symmetry import SYMMETRIES

CHANCE = "chance"
VIEWS, PHOTOS = "views", "photos"  # the two test sets
ONE_STAGE, TWO_STAGE, AUTOMATIC = "manual_one_stage", "manual_two_stage", "automatic"


def alignment_rows(aligned: pd.DataFrame, scorer: Scorer) -> list[dict[str, Any]]:
    """Table 1: a row for each method in `aligned`, and one for chance."""
    rows = []
    for method, its in aligned.groupby("method", sort=False):
        scored = scorer.panoramas(its)
        figures = _figure("accuracy", scored, scored.hit) | _figure("deviation_deg", scored, scored.error_deg)
        rows.append({"method": method, "panoramas": len(scored), **figures})
    chance = {"method": CHANCE, "panoramas": len(scored), "accuracy": _mean(scored, scored.chance_hit)}
    return [*rows, chance | {"deviation_deg": _mean(scored, scored.chance_error_deg)}]


def testing_rows(
    predicted: pd.DataFrame, aligned: pd.DataFrame, scorer: Scorer, places: int
) -> list[dict[str, Any]]:
    """Table 2 for one test set: a row for each method and kind of alignment, and one for chance."""
    rows = []
    for (method, alignment), its in predicted.groupby(["method", "alignment"], sort=False):
        training = aligned[aligned.method == method]
        oracles = scorer.oracles(training) if alignment == AUTOMATIC else _true_fronts(training)
        scored = scorer.images(its, oracles)
        types = scored.category.map(dict(zip(training.category, training.symmetry, strict=True)))
        by_type = {f"deviation_{name}_deg": scored[types == name] for name in SYMMETRIES}
        rows.append(
            {"method": method, "alignment": alignment, "images": len(its), "images_with_heading": len(scored)}
            | _figure("place", its, its.place == its.category)
            | _figure("view", scored, scored.hit)
            | _figure("both", scored, scored.hit * (scored.place == scored.category))
            | _figure("deviation_deg", scored, scored.error_deg)
            | {column: _mean(members, members.error_deg) for column, members in by_type.items()}
        )
    view = _mean(scored, scored.chance_hit)
    chance = {"method": CHANCE, "images": len(its), "images_with_heading": len(scored)}
    chance |= {"place": 1 / places, "view": view, "both": view / places}
    return [*rows, chance | {"deviation_deg": _mean(scored, scored.chance_error_deg)}]


def _true_fronts(training: pd.DataFrame) -> Mapping[str, Oracle]:
    """A model that was trained on true headings needs no mapping."""
    return dict.fromkeys(training.category[training.true_deg.notna()], Oracle())


def _figure(name: str, rows: pd.DataFrame, values: pd.Series) -> dict[str, float]:
    found = estimate(values, rows.category, rows.group)
    stem, unit = name.removesuffix("_deg"), "_deg" * name.endswith("_deg")
    return {name: found.value, f"{stem}_low{unit}": found.low, f"{stem}_high{unit}": found.high}


def _mean(rows: pd.DataFrame, values: pd.Series) -> float:
    return float(values.groupby(rows.category).mean().mean()) if len(rows) else np.nan
