"""The heading of every usable panorama."""

from collections.abc import Iterable
from typing import NamedTuple

import pandas as pd

from whichway.errors import WhichwayError
from whichway.io.feature_tables import Features
from whichway.io.tables import HEADING_COLUMNS
from whichway.model.judgement import find_fronts
from whichway.model.storage import StoredModel
from whichway.panorama.pose import Pose

AT_ONCE = 64  # panoramas


class Oriented(NamedTuple):
    headings: pd.DataFrame  # as headings.csv
    oriented: pd.DataFrame  # with the panoramas' columns, and front_deg: the heading or a typical view
    unaligned: (
        pd.DataFrame
    )  # the sound panoramas of categories that are too small, which `export` still takes


def headings(
    panoramas: pd.DataFrame,
    features: Features,
    aligned: pd.DataFrame,
    model: StoredModel,
    corrections: dict[str, float],
) -> Oriented:
    """Training panoramas keep the headings of their alignment, and the model finds the others'.

    `corrections` are headings by path. They enter only here, so that they move no other.
    """
    require_usable(panoramas, corrections)
    table, trained = panoramas[panoramas.reason == ""], aligned.dropna(subset="heading_deg")
    parts = [trained.assign(front_deg=trained.heading_deg)]
    for category, rest in table[~table.path.isin(trained.path)].groupby("category"):
        for start in range(0, len(rest), AT_ONCE):
            rows = rest.iloc[start : start + AT_ONCE]
            descriptors = features.descriptors(rows.content, model.terms)
            found = find_fronts(model, descriptors, category, rows.walls_deg.to_numpy())
            parts.append(found.assign(path=list(rows.path), category=category)[list(parts[0])])
    everything = pd.concat(parts).merge(table.drop(columns="category"), on="path").sort_values("path")
    everything = corrected(everything, corrections)
    unaligned = panoramas[(panoramas.reason != "") & (panoramas.group >= 0)]
    return Oriented(everything[[*HEADING_COLUMNS, *Pose._fields]], everything, unaligned)


def require_usable(panoramas: pd.DataFrame, pinned: Iterable[str]) -> None:
    for row in panoramas[panoramas.path.isin(pinned) & (panoramas.reason != "")].itertuples():
        raise WhichwayError(f"{row.path} is pinned, but cannot be used: {row.reason}.")


def corrected(table: pd.DataFrame, corrections: dict[str, float]) -> pd.DataFrame:
    """With these headings, by path, in the place of those found."""
    rows, given = table.path.isin(corrections), table.path.map(corrections)
    columns = {name: table[name].astype(float).mask(rows, given) for name in ("heading_deg", "front_deg")}
    return table.assign(**columns, confidence=table.confidence.mask(rows, 1.0))
