"""One category's modes, and its controls (Mezuman and Weiss 2012). No photos give empty tables."""

from pathlib import Path
from typing import NamedTuple

import pandas as pd

from whichway.canonical.samples import collage
from whichway.canonical.survey import survey
from whichway.config.modes import ModeSearch
from whichway.evaluation.controls import FIRST_MODE, WHOLE, Controls
from whichway.io.feature_tables import Features
from whichway.io.verdicts import View, read_views
from whichway.io.writing import write_image
from whichway.stages.samples import collection, listed_paths, sample_image


class Modes(NamedTuple):
    modes: pd.DataFrame
    images: pd.DataFrame
    summary: pd.DataFrame


class Checks(NamedTuple):
    validation: pd.DataFrame
    sources: pd.DataFrame
    trials: pd.DataFrame


def modes(
    samples: pd.DataFrame, features: Features, search: ModeSearch, seed: int, collages: Path | None = None
) -> Modes:
    """The rows of modes.csv, images.csv and summary.csv. Collages are drawn if a folder is given."""
    if not (found := collection(samples, features)):
        return Modes(*[pd.DataFrame()] * 3)
    surveyed = survey(found, search, seed)
    for name, shown in surveyed.collages.items():
        if collages:
            _draw(collages / f"{name}.jpg", found.samples.loc[shown])
    return Modes(surveyed.modes, surveyed.images, surveyed.summary)


def mode_controls(
    samples: pd.DataFrame,
    features: Features,
    search: ModeSearch,
    views: dict[str, View] | Path,
    trial_count: int,
    seed: int,
    collages: Path,
) -> Checks:
    """The first mode beside simpler picks, and against the true `views`. Collage n is of row n."""
    if not (found := collection(samples, features)):
        return Checks(*[pd.DataFrame()] * 3)
    if isinstance(views, Path):
        views = read_views(views, listed_paths(views))
    whole = collection(samples, features, whole=True)
    controls = Controls(found, search, views, whole)
    for row, (finder, pick) in enumerate(controls.picks.items()):
        shown = found.samples.loc[pick.collage]
        if finder == WHOLE and whole:
            shown = whole.samples.set_index("path", drop=False).loc[shown.path]
        if finder != FIRST_MODE:
            _draw(collages / f"{row}.jpg", shown)
    return Checks(controls.validation(), controls.sources(), controls.trials(trial_count, seed))


def _draw(file: Path, shown: pd.DataFrame) -> None:
    write_image(file, collage([sample_image(sample) for sample in shown.itertuples()]))
