"""The truth, the test images, and what the saved model says of them.

The table of test images has test_set (views or photos), path, root, content, category, group, yaw_deg (of a
view), true_deg (how far right of the front the camera was really turned), and a view's panorama's tilt.
"""

from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from whichway.angles import direction_deg, mirrored_views, yaws_deg
from whichway.evaluation.comparison import AUTOMATIC, PHOTOS, VIEWS
from whichway.evaluation.references import tied
from whichway.evaluation.truth import LabelsFile, read_truth
from whichway.io.arrays import Descriptors
from whichway.io.feature_tables import Features
from whichway.io.labels import Label
from whichway.kernels.basis import take
from whichway.model.judgement import judge_photos
from whichway.model.storage import StoredModel

PANORAMAS_AT_ONCE = 32
IMAGE_COLUMNS = ["test_set", "path", "root", "content", "category", "group", "yaw_deg", "true_deg"]
IMAGE_COLUMNS += ["pitch_deg", "roll_deg", "levelled"]
FOUND_COLUMNS = ["alignment", "place", "heading_deg", "mirrored", "confidence", "place_probability"]


class Truth(NamedTuple):
    truth: pd.DataFrame  # usable panoramas: true_deg, true_mirrored, reference_deg, pinned and anchored
    images: pd.DataFrame  # the test images


def truth(
    panoramas: pd.DataFrame,
    photos: pd.DataFrame,
    examples: pd.DataFrame,
    labels: LabelsFile | None,
    photo_labels: LabelsFile | None,
    pinned: list[str],
    anchored: list[str],
    views: int,
) -> Truth:
    """Join the true headings to the panoramas, and list the test images."""
    table = _with_truth(panoramas[panoramas.reason == ""], read_truth(labels))
    cut = table[table.split == "test"].merge(pd.DataFrame({"yaw_deg": yaws_deg(views)}), how="cross")
    tests = [
        cut.assign(test_set=VIEWS, true_deg=direction_deg(cut.yaw_deg.to_numpy(), cut.true_deg.to_numpy()))
    ]
    if len(photos):
        shots = photos[photos.reason == ""].sort_values(["content", "path"])
        shots = _with_truth(shots, read_truth(photo_labels))
        seen = examples.get("content", [])  # these took part in training
        shots = shots[shots.category.isin(table.category) & ~shots.content.isin(seen)]
        table, shots = tied(table, shots)
        true_deg = direction_deg(shots.true_deg.to_numpy(), 0, shots.true_mirrored.to_numpy())
        groups = pd.factorize(shots.true_group.fillna(shots.content))[0]
        tests.append(shots.assign(test_set=PHOTOS, true_deg=true_deg, group=groups, yaw_deg=np.nan))
    table = table.assign(pinned=table.path.isin(pinned), anchored=table.category.isin(anchored))
    return Truth(table, pd.concat(tests)[IMAGE_COLUMNS])


def test_model(images: pd.DataFrame, features: Features, model: StoredModel) -> pd.DataFrame:
    """Each test image's likeliest place, and its heading given its true place, by the code of `predict`."""

    def predict(rows: pd.DataFrame, descriptors: Descriptors) -> Iterator[pd.DataFrame]:
        own_views = bool((rows.test_set == VIEWS).all())
        judged = judge_photos(model, descriptors, own_views=own_views).set_index(rows.index)
        places = judged.likeliest_place.copy()
        if (wrong := (places != rows.category).to_numpy()).any():
            again = judge_photos(model, take(descriptors, wrong), list(rows.category[wrong]), own_views)
            judged = pd.concat([judged[~wrong], again.set_index(rows.index[wrong])])
        found = judged[["heading_deg", "mirrored", "confidence", "place_probability"]]
        yield rows.join(found).assign(alignment=AUTOMATIC, place=places)

    return predicted_in_batches(images, features, model.terms, predict)


def predicted_in_batches(
    images: pd.DataFrame,
    features: Features,
    names: Collection[str],
    predict: Callable[[pd.DataFrame, Descriptors], Iterator[pd.DataFrame]],
) -> pd.DataFrame:
    """All that `predict` yields for batches of test images and their descriptors, (images, 2, values)."""
    size = PANORAMAS_AT_ONCE * (images.yaw_deg.nunique() or 1)
    parts: list[pd.DataFrame] = []
    for _, rows in images.groupby("test_set", sort=False):
        for start in range(0, len(rows), size):
            batch = rows.iloc[start : start + size]
            parts += predict(batch, descriptors_of(batch, features, names))
    return pd.concat(parts) if parts else images.reindex(columns=[*IMAGE_COLUMNS, *FOUND_COLUMNS])


def descriptors_of(images: pd.DataFrame, features: Features, names: Collection[str]) -> Descriptors:
    """(images, 2, values): each beside its flip. Give it photos only, or all the views of some panoramas."""
    if images.test_set.iloc[0] == PHOTOS:
        return features.descriptors(images.content, names)
    views = images.yaw_deg.nunique()
    beside_flip = np.array([0, 1]), np.stack([np.arange(views), mirrored_views(views)], axis=1)
    described = features.descriptors(images.content.iloc[::views], names, beside_flip)
    return {feature: values.reshape(len(images), 2, -1) for feature, values in described.items()}


def _with_truth(table: pd.DataFrame, labels: dict[str, Label]) -> pd.DataFrame:
    known = [labels.get(path, Label()) for path in table.path]
    return table.assign(
        true_deg=np.array([label.heading_deg for label in known], float),
        true_mirrored=np.array([label.mirrored for label in known], bool),
        true_group=pd.array([label.group for label in known], "string"),
        reference_path=pd.array([label.reference_path for label in known], "string"),
        reference_deg=np.array([label.reference_deg for label in known], float),
    )
