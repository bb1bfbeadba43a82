"""Figures 5, 6 and 8: choosing the pictures that each one shows."""

from pathlib import Path

import numpy as np
import pandas as pd

from whichway.config.methods import Views
from whichway.evaluation.comparison import PHOTOS
from whichway.evaluation.oracle import Oracle
from whichway.evaluation.scoring import STRICT, Scorer, turns_deg
from whichway.io.arrays import Image
from whichway.io.decoding import read_photo
from whichway.model.encoder import stack
from whichway.model.judgement import judge_photos
from whichway.model.storage import StoredModel
from whichway.panorama.averaging import average
from whichway.panorama.pose import correction
from whichway.panorama.reading import read_panorama
from whichway.panorama.turning import turn
from whichway.panorama.views import panorama_width, view
from whichway.report.figures.averages import Average, PlaceAverages, average_panoramas
from whichway.report.figures.drawing import SOFT, column, notice, save_picture, text
from whichway.report.figures.explanation import explain
from whichway.report.figures.viewpoints import Typical, most_typical, typical_photos
from whichway.stages.inspect import Previews
from whichway.stages.tables import with_truth
from whichway.symmetry import ASYMMETRIC, SYMMETRIES

MOST_EXAMPLES = 12
NO_TEST_IMAGES = "There is no test image: mark some panoramas `test` in the labels, or give photos."


def figure5(
    truth: pd.DataFrame,
    headings: list[pd.DataFrame],
    predicted: pd.DataFrame,
    method: str,
    views: Views,
    figure: Path,
) -> None:
    """Draw a typical test image for each viewpoint of each place."""
    aligned = with_truth(truth, headings, [method])
    places: dict[str, dict[int, Typical]] = {}
    symmetries = aligned.groupby("category").symmetry.first().map(SYMMETRIES)
    for category, rows in _with_directions(predicted, aligned, views.count).groupby("category"):
        cells = places[f"{category} (Type {symmetries[category].name})"] = {}
        for viewpoint, row in most_typical(rows, symmetries[category], views.count).items():
            image = _test_image(row, views)
            cells[viewpoint] = Typical(image[:, ::-1] if row.mirrored else image, row.test_set != PHOTOS)
    picture = typical_photos(places, views.count, views.fov_deg) if places else notice(NO_TEST_IMAGES)
    save_picture(figure, picture)


def figure6(
    truth: pd.DataFrame,
    headings: list[pd.DataFrame],
    previews: Previews,
    models: list[Path],
    predicted: pd.DataFrame,
    methods: list[str],
    views: int,
    figure: Path,
) -> None:
    """Draw the average panoramas. Where there is truth, the oracle turns each method's to the true front."""
    aligned, scorer = with_truth(truth, headings, methods), Scorer(STRICT, {}, views)
    oracles = {method: scorer.oracles(rows) for method, rows in aligned.groupby("method")}
    stored = dict(zip(methods, map(StoredModel, models), strict=True))
    first = aligned[aligned.method == methods[0]]
    images = _with_directions(predicted, first, views)
    places = []
    for category, rows in first.groupby("category"):
        labelled = rows[rows.true_deg.notna()]
        turned = (turn(previews.image(r.content), r.true_deg, r.true_mirrored) for r in labelled.itertuples())
        shown = [
            Average("by the true headings", average(turned))
            if len(labelled)
            else Average("no true headings", None)
        ]
        for method, model in stored.items():
            oracle, symmetry = oracles[method].get(category, Oracle()), SYMMETRIES[model.symmetries[category]]
            image = turn(model.average(category), oracle.offset_deg, oracle.reflected)
            caption = f"{method}: Type {symmetry.name}, {symmetry.description}"
            axes = ASYMMETRIC if rows.anchored.any() else symmetry  # a user's front need not lie on an axis
            shown.append(Average(caption, image, axes, float(oracle.directions_deg(0))))
        photos = images[(images.category == category) & (images.test_set == PHOTOS)]
        guessed = bool(photos.true_deg.isna().all())
        headings_deg = (photos.direction_deg if guessed else photos.true_deg).dropna().to_numpy()
        places.append(PlaceAverages(category, shown, headings_deg, guessed))
    save_picture(figure, average_panoramas(places, views))


def figure8(
    truth: pd.DataFrame, headings: list[pd.DataFrame], model: StoredModel, images: pd.DataFrame, figure: Path
) -> None:
    """Draw a prediction for a photo of each place, or else a view: the first by content, right or wrong."""
    chosen = images.sort_values(["category", "test_set"], kind="stable").drop_duplicates("category")
    oracles = Scorer(STRICT, {}, model.encoding.views.count).oracles(with_truth(truth, headings, ["model"]))
    rows = []
    for _, image in chosen.head(MOST_EXAMPLES).iterrows():
        photo = _test_image(image, model.encoding.views)
        descriptors, own_views = model.encoder.photo(photo), image.test_set != PHOTOS
        judged = judge_photos(model, stack([descriptors]), own_views=own_views).iloc[0]
        picture = explain(model, photo, descriptors, judged, oracles.get(judged.likeliest_place), own_views)
        known = "" if pd.isna(image.true_deg) else f", truly {image.true_deg:+z.0f}° from its front"
        source = text(f"{image.path}, of the place {image.category}{known}", picture.shape[1], 16, SOFT)
        rows.append(column([picture, source]))
    save_picture(figure, column(rows, gap=16) if rows else notice(NO_TEST_IMAGES))


def _with_directions(predicted: pd.DataFrame, aligned: pd.DataFrame, views: int) -> pd.DataFrame:
    """Adds direction_deg: the truth, or else the prediction, from the true front where that is known."""
    found_deg = turns_deg(predicted, Scorer(STRICT, {}, views).oracles(aligned))
    return predicted.assign(direction_deg=np.where(predicted.true_deg.isna(), found_deg, predicted.true_deg))


def _test_image(row: pd.Series, views: Views) -> Image:
    if row.test_set == PHOTOS:
        return read_photo(row.image, max(views.size))
    panorama = read_panorama(row.image, panorama_width(views.fov_deg, views.size), correction(row))
    return view(panorama, row.yaw_deg, views.fov_deg, views.size)
