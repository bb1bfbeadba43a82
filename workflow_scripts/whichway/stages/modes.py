"""One category's modes, and its controls (Mezuman and Weiss 2012). No photos give empty tables."""

from pathlib import Path
from typing import NamedTuple

import pandas as pd

from whichway.canonical.survey import survey
from whichway.config.modes import ModeSearch
from whichway.evaluation.controls import FIRST_MODE, WHOLE, Controls
from whichway.io.feature_tables import Features
from whichway.io.verdicts import View, read_views
from whichway.stages.samples import collection, draw_collage, listed_paths


class Modes(NamedTuple):
    modes: pd.DataFrame
    images: pd.DataFrame
    summary: pd.DataFrame
    chosen: pd.DataFrame


class Checks(NamedTuple):
    validation: pd.DataFrame
    sources: pd.DataFrame
    trials: pd.DataFrame


def modes(
    samples: pd.DataFrame,
    features: Features,
    search: ModeSearch,
    seed: int,
    azimuths: pd.DataFrame | None = None,
    balanced: int | None = None,
    collages: Path | None = None,
) -> Modes:
    """The rows of modes.csv, images.csv, summary.csv and balanced.csv. A folder gets the collages."""
    if not (found := collection(samples, features)):
        return Modes(*[pd.DataFrame()] * 4)
    surveyed = survey(found, search, seed, azimuths, balanced)
    for name, shown in surveyed.collages.items():
        if collages:
            draw_collage(collages / f"{name}.jpg", found.samples.loc[shown])
    return Modes(surveyed.modes, surveyed.images, surveyed.summary, surveyed.chosen)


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
            draw_collage(collages / f"{row}.jpg", shown)
    return Checks(controls.validation(), controls.sources(), controls.trials(trial_count, seed))
