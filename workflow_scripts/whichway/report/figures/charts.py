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
from whichway.report.figures.fonts import drawable
from whichway.symmetry import SYMMETRIES

COLOURS = dict(zip(SYMMETRIES, ("#0b6e8a", "#e08a1e", "#b5432a", "#a9afb8"), strict=True))
CHANCE_LINE: dict[str, Any] = {"color": SOFT, "linestyle": ":", "linewidth": 1, "label": "chance"}
MOST_INCHES = 200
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
    shown, font = drawable(place)
    figure.suptitle(shown, x=0.005, ha="left", font=font)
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
        axes.axhline(chance_accuracy(views=views), **CHANCE_LINE)
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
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
    # The places run down the page, so any number of them stays readable at one width.
    height = 0.5 + len(methods) * (0.9 + 0.55 * len(categories))
    figure = Figure(figsize=(9, min(height, MOST_INCHES)), layout="constrained")
    grid = figure.subplots(len(methods), len(test_sets), sharey=True, squeeze=False)
    for (method, test_set), rows in panels:
        axes = grid[methods.index(method), test_sets.index(test_set)]
        y = rows.category.map(categories.index) + 0.2 * (rows.symmetry.map(list(SYMMETRIES).index) - 1.5)
        for name, bars in rows.groupby("symmetry"):
            axes.barh(y[bars.index], bars.accuracy, 0.19, color=COLOURS[name], label=f"Type {name}")
        marks = rows.accuracy[rows.chosen] + 0.03, y[rows.chosen]
        axes.plot(*marks, "<", color=INK, label="discovered", clip_on=False)
        axes.axvline(chance_accuracy(views=views), **CHANCE_LINE)
        axes.set(title=f"{method}, on {test_set}", xlabel="viewpoint accuracy")
        axes.set(xlim=(0, 1.05), ylim=(len(categories) - 0.4, -0.6))
        axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    names, fonts = zip(*(drawable(name[:24]) for name in categories), strict=True)
    for axes in grid[:, 0]:
        axes.set_yticks(range(len(categories)), names)
        for label, font in zip(axes.get_yticklabels(), fonts, strict=True):
            label.set_fontproperties(font)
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


def _save(path: Path, figure: Figure) -> None:
    with atomic(path) as scratch:
        figure.savefig(scratch, dpi=140)
