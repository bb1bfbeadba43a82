"""The truth, the test images, and what the saved model says of them.

The table of test images has test_set (views or photos), path, root, content, category, group, yaw_deg (of a
view) and true_deg: how far right of the front the camera was really turned.
"""

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from whichway.angles import direction_deg, mirrored_views, yaws_deg
from whichway.evaluation.comparison import AUTOMATIC, PHOTOS, VIEWS
from whichway.evaluation.truth import LabelsFile, read_truth
from whichway.io.arrays import Descriptors
from whichway.io.labels import Label
from whichway.io.tables import read_tables, write_table
from whichway.kernels.basis import take
from whichway.model.judgement import judge_photos
from whichway.model.storage import StoredModel
from whichway.stages.cache import FeatureCache

PANORAMAS_AT_ONCE = 32
IMAGE_COLUMNS = ["test_set", "path", "root", "content", "category", "group", "yaw_deg", "true_deg"]
FOUND_COLUMNS = ["alignment", "place", "heading_deg", "mirrored", "confidence", "place_probability"]


def gather_truth(
    panoramas: Path,
    photos: list[Path],
    examples: list[Path],
    labels: LabelsFile | None,
    photo_labels: LabelsFile | None,
    pinned: list[str],
    anchored: list[str],
    views: int,
    truth: Path,
    images: Path,
    results: Path,
) -> None:
    table = _with_truth(usable([panoramas]), read_truth(labels, results))
    write_table(truth, table.assign(pinned=table.path.isin(pinned), anchored=table.category.isin(anchored)))

    cut = table[table.split == "test"].merge(pd.DataFrame({"yaw_deg": yaws_deg(views)}), how="cross")
    tests = [
        cut.assign(test_set=VIEWS, true_deg=direction_deg(cut.yaw_deg.to_numpy(), cut.true_deg.to_numpy()))
    ]
    if photos:
        shots = _with_truth(
            usable(photos).sort_values(["content", "path"]), read_truth(photo_labels, results)
        )
        seen = usable(examples).content if examples else []  # these took part in training
        shots = shots[shots.category.isin(table.category) & ~shots.content.isin(seen)]
        true_deg = direction_deg(shots.true_deg.to_numpy(), 0, shots.true_mirrored.to_numpy())
        groups = pd.factorize(shots.true_group.fillna(shots.content))[0]
        tests.append(shots.assign(test_set=PHOTOS, true_deg=true_deg, group=groups, yaw_deg=np.nan))
    write_table(images, pd.concat(tests)[IMAGE_COLUMNS])


def apply_model(model: Path, images: Path, predicted: Path, results: Path) -> None:
    """Each test image's likeliest place, and its heading given its true place, by the code of `predict`."""
    stored = StoredModel(model)

    def judge(rows: pd.DataFrame, descriptors: Descriptors) -> Iterator[pd.DataFrame]:
        judged = judge_photos(stored, descriptors).set_index(rows.index)
        places = judged.likeliest_place.copy()
        if (wrong := (places != rows.category).to_numpy()).any():
            again = judge_photos(stored, take(descriptors, wrong), list(rows.category[wrong]))
            judged = pd.concat([judged[~wrong], again.set_index(rows.index[wrong])])
        found = judged[["heading_deg", "mirrored", "confidence", "place_probability"]]
        yield rows.join(found).assign(alignment=AUTOMATIC, place=places)

    write_table(
        predicted, judged_in_batches(pd.read_parquet(images), FeatureCache(results, stored.encoder), judge)
    )


def judged_in_batches(
    images: pd.DataFrame,
    cache: FeatureCache,
    judge: Callable[[pd.DataFrame, Descriptors], Iterator[pd.DataFrame]],
) -> pd.DataFrame:
    """All that `judge` yields for batches of test images and their descriptors, (images, 2, values)."""
    size = PANORAMAS_AT_ONCE * cache.encoder.encoding.views.count
    parts: list[pd.DataFrame] = []
    for _, rows in images.groupby("test_set", sort=False):
        for start in range(0, len(rows), size):
            batch = rows[start : start + size]
            parts += judge(batch, describe_tests(batch, cache))
    return pd.concat(parts) if parts else images.reindex(columns=[*IMAGE_COLUMNS, *FOUND_COLUMNS])


def describe_tests(images: pd.DataFrame, cache: FeatureCache) -> Descriptors:
    """(images, 2, values): each beside its flip. Give it photos only, or all the views of some panoramas."""
    if images.test_set.iloc[0] == PHOTOS:
        return cache.photos(images)
    views = cache.encoder.encoding.views.count
    beside_flip = np.array([0, 1]), np.stack([np.arange(views), mirrored_views(views)], axis=1)
    described = cache.panoramas(images[::views], part=beside_flip)
    return {feature: values.reshape(len(images), 2, -1) for feature, values in described.items()}


def usable(tables: list[Path]) -> pd.DataFrame:
    table = read_tables(tables)
    return table[table.reason == ""]


def _with_truth(table: pd.DataFrame, labels: dict[str, Label]) -> pd.DataFrame:
    known = [labels.get(path, Label()) for path in table.path]
    return table.assign(
        true_deg=np.array([label.heading_deg for label in known], float),
        true_mirrored=np.array([label.mirrored for label in known], bool),
        true_group=pd.array([label.group for label in known], "string"),
    )
