"""Naming the kind of place that each unsorted panorama shows."""

import numpy as np
import pandas as pd

from whichway.config.methods import UNKNOWN
from whichway.config.places import Kind
from whichway.features.windows import parts
from whichway.io.arrays import Arrays
from whichway.io.feature_tables import Features
from whichway.model.naming import chances_among, fits, mean_view, taught_chances
from whichway.stages.split import collect
from whichway.stages.words import looks, vectors, windows_of


def name(
    panoramas: pd.DataFrame,
    features: Features,
    windows: Features,
    captions: Arrays,
    kinds: dict[str, Kind],
    names: dict[str, str],
) -> pd.DataFrame:
    """Gives levelled panoramas their category and place_probability, and the columns of `collect`.

    `names` are the user's, by path. Words name the panoramas that have `windows`, and those teach the others.
    """
    usable = panoramas.reason == ""
    table = panoramas.drop(columns="preview").assign(site="", split=np.where(usable, "train", ""))
    table = collect(table.assign(group=range(len(table))))
    rows = table[table.reason == ""]
    given, seen = rows.path.map(names), rows.content.isin(windows.contents).to_numpy()
    choices = [*kinds, UNKNOWN]
    choices += sorted(set(given.dropna()) - set(choices))

    views = np.array(
        [mean_view(parts(windows_of(windows, c))[0], captions["blank"]) for c in rows.content[seen]]
    )
    phrases = [vectors(captions, kind.place) for kind in kinds.values()]
    fit = fits(views, phrases, float(captions["sharpness"]), float(captions["least_cosine"]))
    chances = np.zeros((len(rows), len(choices)))
    chances[seen, : len(kinds) + 1] = chances_among(fit, views)
    known = given.notna().to_numpy()
    chances[known] = given[known].to_numpy()[:, None] == np.array(choices)
    if (pupils := ~seen & ~known).any():
        theirs = looks(features, rows.content.to_numpy())
        chances[pupils] = taught_chances(theirs[seen], chances[seen], theirs[pupils])
    table.loc[rows.index, "category"] = np.array(choices)[chances.argmax(axis=1)]
    return table.assign(place_probability=pd.Series(chances.max(axis=1), rows.index))
