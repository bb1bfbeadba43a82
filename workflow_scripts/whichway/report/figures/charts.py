"""Figures 9 and 10 of Xiao et al. 2012: how the aligner behaves, and what each symmetry type is worth."""

from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from whichway.evaluation.metrics import chance_accuracy
from whichway.io.files import atomic
from whichway.report.figures.drawing import INK, SOFT
from whichway.symmetry import SYMMETRIES

COLOURS = dict(zip(SYMMETRIES, ("#0b6e8a", "#e08a1e", "#b5432a", "#a9afb8"), strict=True))
STYLE: dict[Any, Any] = {
    "axes.edgecolor": SOFT,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 11,
    "legend.fontsize": 9,
    "legend.frameon": False,
    "text.parse_math": False,  # a dollar sign in a category's name is text
}


@matplotlib.rc_context(STYLE)
def draw_behaviour(path: Path, place: str, curves: pd.DataFrame, errors: pd.DataFrame, views: int) -> None:
    """Figure 9.

    `curves` has panel (strategy or symmetry), name, iteration and accuracy; `errors` symmetry and error_deg.
    """
    figure = Figure(figsize=(13, 4), layout="constrained")
    figure.suptitle(place, x=0.005, ha="left")
    left, middle, right = figure.subfigures(1, 3, squeeze=False)[0]
    strategies, symmetries = left.subplots(), middle.subplots()
    styles = [(INK, "-"), ("#7a5bb5", "--"), ("#2b7a45", "-.")]
    by_strategy = curves[curves.panel == "strategy"].groupby("name", sort=False)
    for (name, curve), (colour, dashes) in zip(by_strategy, styles, strict=False):
        strategies.plot(curve.iteration, curve.accuracy, dashes, color=colour, label=name)
    for name, curve in curves[curves.panel == "symmetry"].groupby("name"):
        symmetries.plot(curve.iteration, curve.accuracy, color=COLOURS[name], label=f"Type {name}")
    for axes, title in ((strategies, "(a) Training strategies"), (symmetries, "(b) Symmetry types")):
        axes.set(title=title, xlabel="iteration", ylabel="accuracy on test views")
        axes.set_ylim(0, min(1, 1.3 * curves.accuracy.max()))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        _mark_chance(axes, views)
        axes.legend(loc="upper left", ncols=2)
    _draw_deviations(
        right.subplots(errors.symmetry.nunique(), sharex=True, sharey=True, squeeze=False)[:, 0],
        errors,
        views,
    )
    _save(path, figure)


@matplotlib.rc_context(STYLE)
def draw_accuracies(path: Path, table: pd.DataFrame, views: int) -> None:
    """Figure 10. `table`: method, test_set, category, symmetry, accuracy, and chosen (the type found)."""
    panels = table.groupby(["method", "test_set"], sort=False)
    methods, test_sets = list(table.method.unique()), list(table.test_set.unique())
    categories = sorted(table.category.unique())
    width = max(8, np.clip(0.6 * len(categories), 5.5, 30) * len(test_sets))  # the legend takes 8
    figure = Figure(figsize=(width, 0.4 + 3.2 * len(methods)), layout="constrained")
    grid = figure.subplots(len(methods), len(test_sets), sharey=True, squeeze=False)
    for (method, test_set), rows in panels:
        axes = grid[methods.index(method), test_sets.index(test_set)]
        x = rows.category.map(categories.index) + 0.2 * (rows.symmetry.map(list(SYMMETRIES).index) - 1.5)
        for name, bars in rows.groupby("symmetry"):
            axes.bar(x[bars.index], bars.accuracy, 0.19, color=COLOURS[name], label=f"Type {name}")
        axes.plot(
            x[rows.chosen],
            rows.accuracy[rows.chosen] + 0.04,
            "v",
            color=INK,
            label="discovered",
            clip_on=False,
        )
        axes.set(title=f"{method}, on {test_set}", ylim=(0, 1.05), xlim=(-0.6, len(categories) - 0.4))
        axes.set_xticks(
            range(len(categories)),
            [name[:24] for name in categories],
            rotation=25,
            ha="right",
            rotation_mode="anchor",
        )
        _mark_chance(axes, views)
    for axes in grid[:, 0]:
        axes.set_ylabel("viewpoint accuracy")
    figure.legend(*grid[0, 0].get_legend_handles_labels(), loc="outside upper center", ncols=6)
    _save(path, figure)


def _draw_deviations(panels: list[Axes], errors: pd.DataFrame, views: int) -> None:
    edges_deg = (np.arange(views // 2 + 2) - 0.5) * 360 / views
    for axes, (name, rows) in zip(panels, errors.groupby("symmetry"), strict=True):
        shares = np.full(len(rows), 1 / len(rows))
        axes.hist(rows.error_deg, list(edges_deg), weights=shares, rwidth=0.9, color=COLOURS[name])
        axes.text(0.5, 0.95, f"Type {name}", ha="center", va="top", transform=axes.transAxes)
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    panels[0].set_title("(c) Deviation from the truth")
    panels[-1].set(xlabel="degrees", xticks=range(0, 181, 30))


def _mark_chance(axes: Axes, views: int) -> None:
    axes.axhline(chance_accuracy(views=views), color=SOFT, linestyle=":", linewidth=1, label="chance")
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))


def _save(path: Path, figure: Figure) -> None:
    with atomic(path) as scratch:
        figure.savefig(scratch, dpi=140)
