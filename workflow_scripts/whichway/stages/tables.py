"""Tables 1 and 2, and the numbers behind Figure 10. Lists of tables follow the order of `methods`."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from whichway.evaluation.comparison import TWO_STAGE, alignment_rows, testing_rows
from whichway.evaluation.metrics import chance_accuracy
from whichway.evaluation.scoring import SCORINGS, STRICT, Scorer
from whichway.io.tables import stacked
from whichway.report.latex import latex
from whichway.symmetry import ISOTROPIC, SYMMETRIES

FOUND = ["path", "heading_deg", "mirrored", "symmetry"]


class Table1(NamedTuple):
    table: pd.DataFrame
    by_category: pd.DataFrame
    latex: str


class Table2(NamedTuple):
    table: pd.DataFrame
    latex: str


def table1(
    truth: pd.DataFrame, headings: list[pd.DataFrame], methods: list[str], baselines: list[str], views: int
) -> Table1:
    """How well each baseline and method aligned the training panoramas."""
    aligned = with_truth(truth, headings, [*baselines, *methods])
    overall, each = [], []
    for scorer in _scorers(aligned, methods[0], views):
        scoring = {"scoring": scorer.scoring.name}
        overall += [scoring | row for row in alignment_rows(aligned, scorer)]
        for category, rows in aligned[aligned.true_deg.notna()].groupby("category"):
            each += [scoring | {"category": category} | row for row in alignment_rows(rows, scorer)]
    table, by_category = pd.DataFrame(overall), pd.DataFrame(each, columns=["category", *overall[0]])
    return Table1(table, by_category, latex(table, "Aligning the training panoramas"))


def table2(
    truth: pd.DataFrame,
    headings: list[pd.DataFrame],
    automatic: list[pd.DataFrame],
    one_stage: list[pd.DataFrame],
    others: list[pd.DataFrame],
    methods: list[str],
    views: int,
) -> Table2:
    """How well each method, and its manual baselines, found the place and direction of the test images."""
    aligned, found = with_truth(truth, headings, methods), by_method(automatic, methods)
    manual = (
        [by_method(one_stage, methods), _two_stage(found, by_method(others, methods))] if one_stage else []
    )
    predicted = pd.concat([*manual, found], ignore_index=True).astype({"mirrored": bool})
    predicted = predicted.sort_values("method", key=lambda names: names.map(methods.index), kind="stable")
    rows = [
        {"scoring": scorer.scoring.name, "test_set": test_set} | row
        for scorer in _scorers(aligned, methods[0], views)
        for test_set, its in predicted.groupby("test_set", sort=False)
        for row in testing_rows(its, aligned, scorer, aligned.category.nunique())
    ]
    table = pd.DataFrame(rows) if rows else pd.DataFrame(columns=["scoring", "test_set", "method"])
    return Table2(table, latex(table, "Place and direction of single images"))


def symmetry_types(
    truth: pd.DataFrame,
    headings: list[pd.DataFrame],
    automatic: list[pd.DataFrame],
    others: list[pd.DataFrame],
    aligned: list[pd.DataFrame],
    methods: list[str],
    views: int,
) -> pd.DataFrame:
    """The viewpoint accuracy of each category under each type. The chosen type's is that of Table 2."""
    found, types = with_truth(truth, headings, methods), by_method(aligned, methods)
    scorer, accuracies = Scorer(STRICT, {}, views), {}

    def score(method: str, name: str, training: pd.DataFrame, tests: pd.DataFrame) -> None:
        scored = scorer.images(tests[tests.method == method], scorer.oracles(training))
        for (test_set, category), hits in scored.groupby(["test_set", "category"], sort=False).hit:
            accuracies[method, test_set, category, name] = hits.mean()
            accuracies.setdefault((method, test_set, category, ISOTROPIC.name), chance_accuracy(views=views))

    predicted, of_models = by_method(others, methods), by_method(automatic, methods)
    for (method, name), training in types.groupby(["method", "symmetry"], sort=False) if len(types) else []:
        score(method, name, training, predicted[predicted.alignment == name])
    for (method, name), training in found.groupby(["method", "symmetry"], sort=False):
        score(method, name, training, of_models)
    chosen = set(zip(found.method, found.category, found.symmetry, strict=True))
    rows = [(*key, accuracy, (key[0], *key[2:]) in chosen) for key, accuracy in accuracies.items()]
    table = pd.DataFrame(rows, columns=["method", "test_set", "category", "symmetry", "accuracy", "chosen"])
    return table.assign(scoring=STRICT.name)


def by_method(tables: list[pd.DataFrame], methods: list[str]) -> pd.DataFrame:
    """Equally many tables for each method, as one with a column `method`."""
    names = np.repeat(methods, len(tables) // len(methods)).tolist()
    return stacked([table.assign(method=name) for table, name in zip(tables, names, strict=True)])


def with_truth(truth: pd.DataFrame, headings: list[pd.DataFrame], methods: list[str]) -> pd.DataFrame:
    """Each method's training panoramas, with their truth."""
    return by_method(headings, methods)[["method", *FOUND]].merge(truth, on="path")


def _scorers(aligned: pd.DataFrame, method: str, views: int) -> list[Scorer]:
    """All methods are scored modulo the symmetries that this one found, so that they can be compared."""
    names = aligned[aligned.method == method].groupby("category").symmetry.first()
    return [Scorer(scoring, names.map(SYMMETRIES).to_dict(), views) for scoring in SCORINGS]


def _two_stage(automatic: pd.DataFrame, others: pd.DataFrame) -> pd.DataFrame:
    """The finished model's places, which no alignment bears on, with the headings of the manual compasses."""
    key, found = ["method", "test_set", "path", "yaw_deg"], ["heading_deg", "mirrored"]
    places = automatic.assign(alignment=TWO_STAGE)
    if others.empty:
        return places.assign(heading_deg=np.nan)
    return places.drop(columns=found).merge(
        others[others.alignment == TWO_STAGE][key + found], "left", on=key
    )
