"""One category's modes, and its controls: each a folder of tables and collages, empty without photos."""

from pathlib import Path

import pandas as pd

from whichway.canonical.samples import collage
from whichway.canonical.survey import survey
from whichway.config.modes import Describing, ModeSearch
from whichway.evaluation.controls import FIRST_MODE, WHOLE, Controls
from whichway.io.tables import write_table
from whichway.io.verdicts import View, read_views
from whichway.io.writing import write_image
from whichway.stages.objects import Objects, listed_paths


def find_modes(
    samples: list[Path], describing: Describing, search: ModeSearch, seed: int, found: Path, results: Path
) -> None:
    found.mkdir(parents=True, exist_ok=True)
    objects = Objects(results, describing)
    if not (collection := objects.collection(samples)):
        return
    surveyed = survey(collection, search, seed)
    for name in ("modes", "images", "summary"):
        write_table(found / f"{name}.parquet", getattr(surveyed, name))
    for name, shown in surveyed.collages.items():
        _draw(found / f"{name}.jpg", objects, collection.samples.loc[shown])


def run_controls(
    samples: list[Path],
    describing: Describing,
    search: ModeSearch,
    views: dict[str, View] | Path,
    trials: int,
    seed: int,
    found: Path,
    results: Path,
) -> None:
    found.mkdir(parents=True, exist_ok=True)
    objects = Objects(results, describing)
    if not (collection := objects.collection(samples)):
        return
    if isinstance(views, Path):
        views = read_views(results / views, listed_paths(results / views))
    whole = objects.collection(samples, whole=True)
    controls = Controls(collection, search, views, whole)
    write_table(found / "validation.parquet", controls.validation())
    write_table(found / "sources.parquet", controls.sources())
    write_table(found / "trials.parquet", controls.trials(trials, seed))
    for row, (finder, pick) in enumerate(controls.picks.items()):
        shown = collection.samples.loc[pick.collage]
        if finder == WHOLE and whole:
            shown = whole.samples.set_index("path", drop=False).loc[shown.path]
        if finder != FIRST_MODE:
            _draw(found / f"{row}.jpg", objects, shown)


def _draw(file: Path, objects: Objects, shown: pd.DataFrame) -> None:
    write_image(file, collage([objects.image(sample) for sample in shown.itertuples()]))
