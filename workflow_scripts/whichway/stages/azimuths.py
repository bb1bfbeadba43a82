"""Which way each of one category's objects faces, and which views it lacks."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from whichway.canonical.coverage import coverage, gaps, view_numbers
from whichway.canonical.facing import Cues, Layouts, facing
from whichway.canonical.strays import strays
from whichway.canonical.survey import distinct
from whichway.config.modes import FOUND, NO_FRONT, UNRECOGNISED
from whichway.config.objects import Wording
from whichway.io.arrays import Array, Arrays, single
from whichway.io.feature_tables import Features
from whichway.stages.samples import draw_collage
from whichway.stages.words import vectors

ROUND_MARGIN = 0.02  # an object is round if such a thing's cosine comes this near to that of its own name
OF_EACH_VIEW, MOST_SET_APART = 4, 24  # photos in a collage


class Azimuths(NamedTuple):
    azimuths: pd.DataFrame  # by `content`: azimuth_deg, azimuth_confidence, set_apart
    objects: pd.DataFrame  # this and the others are the category's rows of the CSV files of their names
    coverage: pd.DataFrame
    gaps: pd.DataFrame


def azimuths(
    samples: pd.DataFrame, features: Features, captions: Arrays, words: Wording, wheel: Path | None = None
) -> Azimuths:
    """`features` has `halves` and `part_layout`. If a folder is given, each view's collage is drawn in it."""
    table = samples[samples.reason == ""].dropna(axis="columns", how="all")
    if table.empty:
        return Azimuths(*[pd.DataFrame()] * 4)
    table = distinct(table)[0].sort_values("content", ignore_index=True)  # a shuffle
    halves = features.descriptors(table.content, ["halves"], part=0)["halves"]
    halves = single(halves).reshape(len(table), 3, -1)
    layouts = features.descriptors(table.content, ["part_layout"])["part_layout"]

    def cosines(phrases: list[str]) -> Array:
        return halves[:, 0] @ vectors(captions, phrases).T

    least = float(captions["least_cosine"])
    sides = np.array(
        [vectors(captions, each).mean(axis=0) for each in (words.front, words.back, words.side, words.top)]
    )
    name_fit = cosines(words.name).max(axis=1)
    fit = np.maximum(name_fit, (halves[:, 0] @ sides.T).max(axis=1))
    round_fit = np.median(cosines(words.round), axis=0).max() if words.round else -1
    table = table.assign(azimuth_deg=np.nan, azimuth_confidence=np.nan, set_apart=False)
    if is_named := np.median(name_fit) >= least:  # "the side of" fits any noun
        everything = Layouts(layouts, np.arange(len(table)), len(table))
        table["set_apart"] = strays(fit, cosines(words.strays).max(axis=1), everything, least)
    is_round = words.named_round or round_fit >= max(least, np.median(fit) - ROUND_MARGIN)
    finding = NO_FRONT if is_round else FOUND if is_named else UNRECOGNISED

    shown, category = ~table.set_apart.to_numpy(), table.category[0]
    tables = [_of(category, each(np.zeros(1))[:0]) for each in (coverage, gaps)]  # their columns alone
    if finding == FOUND:
        order = np.argsort(~shown, kind="stable")
        azimuth_deg, confidence = facing(
            Cues.of(halves[order], *sides[:3]), Layouts(layouts, order, shown.sum())
        )
        table.loc[order, "azimuth_deg"], table.loc[order, "azimuth_confidence"] = (
            azimuth_deg,
            confidence * shown[order],
        )
        tables = [_of(category, each(azimuth_deg[: shown.sum()])) for each in (coverage, gaps)]
    if wheel:
        _draw(wheel, table)
    own = {
        "words": words.name[0],
        "finding": finding,
        "photos": len(table),
        "set_apart": table.set_apart.sum(),
    }
    columns = ["content", "azimuth_deg", "azimuth_confidence", "set_apart"]
    return Azimuths(table[columns], _of(category, pd.DataFrame([own])), *tables)


def _of(category: str, table: pd.DataFrame) -> pd.DataFrame:
    return table.assign(category=category)[["category", *table]]


def _draw(folder: Path, table: pd.DataFrame) -> None:
    placed = (
        table[~table.set_apart]
        .dropna(subset="azimuth_deg")
        .sort_values("azimuth_confidence", ascending=False)
    )
    for view, rows in placed.groupby(view_numbers(placed.azimuth_deg.to_numpy())):
        draw_collage(folder / f"view{view}.jpg", rows.head(OF_EACH_VIEW), columns=2)
    draw_collage(folder / "set_apart.jpg", table[table.set_apart].head(MOST_SET_APART))
