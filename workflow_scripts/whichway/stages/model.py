"""The place classifier, the model's folder, and the heading of every panorama."""

import shutil
from pathlib import Path

import pandas as pd

from whichway.config.methods import Comparison, Encoding, Part
from whichway.config.registry import LEARNERS, build
from whichway.io.array_files import read_arrays, write_arrays
from whichway.io.tables import HEADING_COLUMNS, write_table
from whichway.model.classifier import LANDMARKS
from whichway.model.judgement import find_fronts
from whichway.model.place import PlaceClassifier
from whichway.model.storage import StoredModel, TrainedPlace, write_model
from whichway.model.viewpoint import Viewpoint
from whichway.panorama.averaging import average
from whichway.panorama.turning import turn
from whichway.stages.alignment import training_rows
from whichway.stages.cache import FeatureCache, open_encoder
from whichway.stages.previews import preview_file, read_preview

JUDGED_AT_ONCE = 64  # panoramas


def fit_place(
    panoramas: Path, encoding: Encoding, comparison: Comparison, learner: Part, place: Path, results: Path
) -> None:
    table = training_rows(panoramas)
    descriptors = FeatureCache.open(results, encoding).panoramas(table, part=0)
    places = pd.factorize(table.category, sort=True)[0]
    fitted = PlaceClassifier.fit(
        descriptors, places, table.group.to_numpy(), build(LEARNERS, learner), comparison
    )
    write_arrays(place, fitted.arrays())


def assemble(
    place: Path,
    headings: list[Path],
    viewpoints: list[Path],
    panoramas: Path,
    encoding: Encoding,
    comparison: Comparison,
    model: Path,
    results: Path,
) -> None:
    training, aligned, places = training_rows(panoramas)[["path", "content"]], [], []
    for file, viewpoint in zip(headings, viewpoints, strict=True):
        if len(table := training.merge(pd.read_parquet(file), on="path")):
            rows = table.fillna({"heading_deg": 0}).itertuples()
            mean = average(
                turn(read_preview(results, row.content), row.heading_deg, row.mirrored) for row in rows
            )
            arrays = read_arrays(viewpoint, without=LANDMARKS)
            flips = bool(arrays) and Viewpoint.from_arrays(arrays, comparison.terms).flips
            places.append(TrainedPlace(table.category[0], table.symmetry[0], flips, viewpoint, mean))
            aligned.append(table)
    places.sort(key=lambda each: each.name)
    training = training.merge(pd.concat(aligned), on=["path", "content"], how="left")
    training["copy"] = [preview_file(results, content) for content in training.content]
    write_model(model, open_encoder(results, encoding), comparison.terms, place, places, training)


def place_all(
    model: Path, aligned: list[Path], panoramas: Path, headings: Path, placed: Path, results: Path
) -> None:
    """Training panoramas keep their alignment; the finished model places the others.

    `placed` adds the table of panoramas' columns, and `front_deg`: the heading or else the most typical view.
    """
    stored, table = StoredModel(model), pd.read_parquet(panoramas)
    table = table[table.reason == ""]
    trained = pd.concat([each for each in map(pd.read_parquet, aligned) if len(each)]).dropna(
        subset="heading_deg"
    )
    parts = [trained.assign(front_deg=trained.heading_deg)]
    cache = FeatureCache(results, stored.encoder)
    for category, rest in table[~table.path.isin(trained.path)].groupby("category"):
        for start in range(0, len(rest), JUDGED_AT_ONCE):
            rows = rest[start : start + JUDGED_AT_ONCE]
            found = find_fronts(stored, cache.panoramas(rows), category)
            parts.append(
                found.assign(path=list(rows.path), category=category)[[*HEADING_COLUMNS, "front_deg"]]
            )
    everything = pd.concat(parts).merge(table.drop(columns="category"), on="path").sort_values("path")
    write_table(placed, everything)
    write_table(headings, everything[HEADING_COLUMNS])
    current = {file.parent for file in aligned}
    for outdated in {each for each in aligned[0].parents[1].iterdir() if each.is_dir()} - current:
        shutil.rmtree(outdated)  # of a category that is gone
