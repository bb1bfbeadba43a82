"""The heading of every usable panorama."""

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
    for row in panoramas[panoramas.path.isin(corrections) & (panoramas.reason != "")].itertuples():
        raise WhichwayError(f"{row.path} is pinned, but cannot be used: {row.reason}.")
    table, trained = panoramas[panoramas.reason == ""], aligned.dropna(subset="heading_deg")
    parts = [trained.assign(front_deg=trained.heading_deg)]
    for category, rest in table[~table.path.isin(trained.path)].groupby("category"):
        for start in range(0, len(rest), AT_ONCE):
            rows = rest.iloc[start : start + AT_ONCE]
            descriptors = features.descriptors(rows.content, model.terms)
            found = find_fronts(model, descriptors, category, rows.walls_deg.to_numpy())
            parts.append(found.assign(path=list(rows.path), category=category)[list(parts[0])])
    everything = pd.concat(parts).merge(table.drop(columns="category"), on="path").sort_values("path")
    corrected = everything.path.isin(corrections)
    for column in ("heading_deg", "front_deg"):
        everything[column] = (
            everything[column].astype(float).mask(corrected, everything.path.map(corrections))
        )
    everything["confidence"] = everything.confidence.mask(corrected, 1.0)
    return Oriented(everything[[*HEADING_COLUMNS, *Pose._fields]], everything)
