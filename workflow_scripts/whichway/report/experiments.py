"""The report's headline figures, and its chapters of the paper's tables and figures."""

from collections.abc import Mapping, Sequence
from math import nan
from typing import Any

import pandas as pd

from whichway.evaluation.comparison import AUTOMATIC, CHANCE
from whichway.evaluation.scoring import PAPER, STRICT, SYMMETRIC
from whichway.io.arrays import Image
from whichway.report import published
from whichway.report.page import Section, render
from whichway.report.pictures import jpeg_uri
from whichway.symmetry import SYMMETRIES

FIGURE_BYTES = 4_000_000

Tables = Mapping[str, pd.DataFrame]  # by the stems of their files; those that were not made are absent


def headlines(tables: Tables, methods: Sequence[str]) -> list[dict[str, Any]]:
    """A few strict accuracies, with their intervals, chance and the published figure."""
    asked = []
    if "alignment" in tables:
        asked.append(("Panoramas aligned", tables["alignment"], "accuracy", published.ALIGNMENT["paper"][0]))
    if "testing" in tables and len(testing := tables["testing"]):
        for test_set, rows in testing[testing.alignment.fillna(AUTOMATIC) == AUTOMATIC].groupby(
            "test_set", sort=False
        ):
            theirs = published.TESTING[test_set][AUTOMATIC]
            asked.append((f"Place of {test_set}", rows, "place", theirs["place"]))
            asked.append((f"Direction of {test_set}", rows, "view", theirs["view"]))
    cards = []
    for title, rows, column, figure in asked:
        strict, modulo = (rows[rows.scoring == each.name].set_index("method") for each in (STRICT, SYMMETRIC))
        ours = [
            (method, *strict.loc[method, [column, f"{column}_low", f"{column}_high"]], modulo[column][method])
            for method in methods
            if pd.notna(strict[column][method])
        ]
        chance = strict[column][CHANCE]
        cards += [{"title": title, "ours": ours, "chance": chance, "published": figure}] * bool(ours)
    return cards


def tables_section(tables: Tables, views: int) -> Section:
    records = {name: table.to_dict("records") for name, table in tables.items()}
    body = render(
        "tables.html",
        nan=nan,
        tables=records,
        published=published,
        types=list(SYMMETRIES),
        views=views,
        scorings=[STRICT, PAPER, SYMMETRIC],  # it opens on that of the headlines and the figures
    )
    return Section("tables", "Accuracy", body)


def figures_section(figures: Mapping[str, Image]) -> Section:
    """`figures` are by the stems of their files: figure6, or figure5.<method>."""
    pixels = sum(image.size for image in figures.values())
    shown: dict[str, list[tuple[str, str]]] = {}
    for stem, image in figures.items():
        name, _, method = stem.partition(".")
        shown.setdefault(name, []).append((method, jpeg_uri(image, 85, FIGURE_BYTES * image.size // pixels)))
    return Section("figures", "Figures", render("figures.html", figures=shown))
