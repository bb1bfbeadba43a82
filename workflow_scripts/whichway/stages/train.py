"""Training the place classifier (Xiao et al. 2012, section 3), and gathering the model."""

from pathlib import Path

import numpy as np
import pandas as pd

from whichway.config.methods import Comparison, Encoding, Part
from whichway.config.registry import LEARNERS, build
from whichway.io.array_files import read_arrays
from whichway.io.arrays import Arrays
from whichway.io.feature_tables import Features
from whichway.model.classifier import LANDMARKS
from whichway.model.encoder import Encoder
from whichway.model.place import PlaceClassifier, busiest
from whichway.model.storage import TrainedPlace, write_model
from whichway.model.viewpoint import Viewpoint
from whichway.panorama.averaging import average
from whichway.panorama.turning import turn
from whichway.stages.features import Vocabularies
from whichway.stages.inspect import Previews
from whichway.stages.split import training

THRESHOLD_PANORAMAS = 100


def place_classifier(
    panoramas: pd.DataFrame,
    features: Features,
    comparison: Comparison,
    learner: Part,
    photo_learner: Part,
    busy_by: str | None,
) -> Arrays:
    """Learn each view's category from the training panoramas. Its outputs are the categories by name."""
    table = training(panoramas)
    descriptors = features.descriptors(table.content, comparison.terms, part=0)
    places = pd.factorize(table.category, sort=True)[0]
    groups = table.group.to_numpy()
    photos = (build(LEARNERS, photo_learner), busiest(descriptors[busy_by], places)) if busy_by else None
    return PlaceClassifier.fit(
        descriptors, places, groups, build(LEARNERS, learner), comparison, photos
    ).arrays()


def train(
    panoramas: pd.DataFrame,
    previews: Previews,
    vocabularies: Vocabularies,
    classifier: Path,
    aligned: list[pd.DataFrame],
    viewpoints: list[Path],
    photo_compasses: list[Path],
    profiles: list[Path],
    lenses: Features,
    encoding: Encoding,
    comparison: Comparison,
    level: bool,
    model: Path,
) -> None:
    """Write the folder `model`, from the place classifier and each category's headings and viewpoint."""
    table, tables, places = training(panoramas)[["path", "content"]], [], []
    for found, viewpoint, for_photos, profile in zip(
        aligned, viewpoints, photo_compasses, profiles, strict=True
    ):
        if len(own := table.merge(found, on="path")):
            rows = own.fillna({"heading_deg": 0}).itertuples()
            mean = average(turn(previews.image(row.content), row.heading_deg, row.mirrored) for row in rows)
            arrays = read_arrays(viewpoint, without=LANDMARKS)
            flips = bool(arrays) and Viewpoint.from_arrays(arrays, comparison.terms).flips
            places.append(
                TrainedPlace(own.category[0], own.symmetry[0], flips, viewpoint, for_photos, profile, mean)
            )
            tables.append(own)
    places.sort(key=lambda each: each.name)
    table = table.merge(pd.concat(tables), on=["path", "content"], how="left")
    table["preview"] = [previews[content] for content in table.content]
    least = _least_photo_familiarity(
        training(panoramas), lenses, classifier, comparison, encoding.views.count
    )
    write_model(
        model, Encoder(encoding, vocabularies), comparison.terms, classifier, places, table, level, least
    )


def _least_photo_familiarity(
    table: pd.DataFrame, lenses: Features, classifier: Path, comparison: Comparison, views: int
) -> float | None:
    """Photos look less like the panoramas' own views than those do, so views through lenses set their bar."""
    seen = table.content.isin(
        [content for each in lenses.tables for content in each.column("content")]
    ).to_numpy()
    if not seen.any():
        return None
    sites = pd.factorize(table.group if table.group.nunique() > 1 else table.content)[0]
    sample = np.flatnonzero(seen)[:THRESHOLD_PANORAMAS]
    descriptors = lenses.descriptors(table.content.iloc[sample], comparison.terms, part=0)
    trained = PlaceClassifier.from_arrays(read_arrays(classifier), comparison.terms)
    return trained.threshold(descriptors, sites[sample], sites[trained.rows // views])
