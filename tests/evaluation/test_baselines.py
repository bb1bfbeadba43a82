"""The manual baselines, Figure 9's runs and the scene classifier, on places whose views are plain to tell."""

import numpy as np
import pandas as pd
import pytest

from whichway.alignment.aligner import Panoramas
from whichway.alignment.incremental import Incremental
from whichway.angles import direction_deg, mirrored_views, nearest_viewpoints, yaws_deg
from whichway.config.methods import Comparison
from whichway.errors import WhichwayError
from whichway.evaluation.baselines import OneStage, ViewpointBaseline
from whichway.evaluation.behaviour import LearningCurves
from whichway.evaluation.metrics import errors_deg
from whichway.evaluation.scenes import SceneClassifier
from whichway.kernels.basis import Basis, flatten
from whichway.learners.ridge import Ridge
from whichway.learners.svm import Svm

COMPARISON = Comparison({"f": ("rbf", 1.0)}, exact_views=4096, rank=64)
TRUE_DEG = np.array([30.0, -90, 150, 0, 60, -30])
MIRRORED = np.array([False, True, False, True, True, False])


def described(place, true_deg=TRUE_DEG, mirrored=MIRRORED, seed=0):
    """(panoramas, 2, views, values). A place has a look for each viewpoint, and another for its flip."""
    looks = np.random.default_rng(place).normal(size=(2, 12, 40))
    flipped = mirrored[:, None, None] ^ np.array([False, True])[:, None]
    yaws = yaws_deg(12) * np.array([1, -1])[:, None]
    viewpoints = nearest_viewpoints(direction_deg(yaws, true_deg[:, None, None], mirrored[:, None, None]), 12)
    values = looks[flipped.astype(int), viewpoints]
    return (values + 0.1 * np.random.default_rng(seed).normal(size=values.shape)).astype(np.float32)


def held_out(place):
    """Views beside their flips, and how far the camera was really turned."""
    true_deg = np.array([120.0, -60])
    values = described(place, true_deg, np.array([False, True]), seed=1)
    views = np.stack([values[:, 0], values[:, 1, mirrored_views(12)]], axis=2).reshape(24, 2, -1)
    return {"f": views}, direction_deg(yaws_deg(12), true_deg[:, None]).ravel()


def worst_error_deg(found, true_deg):
    return errors_deg(direction_deg(found["heading_deg"], 0, found["mirrored"]), true_deg).max()


@pytest.fixture(scope="module")
def category():
    basis, similarity = Basis.fit(flatten({"f": described(0)}), COMPARISON.terms, 4096, 64)
    views, true_deg = held_out(0)
    return (
        Panoramas(similarity, 12, np.arange(6)),
        basis.coordinates(flatten(views)).reshape(24, 2, -1),
        true_deg,
    )


@pytest.mark.parametrize("learner", [Svm(), Ridge()])
def test_two_stages_learn_both_mirror_images_from_the_labelled_panoramas(category, learner):
    panoramas, coordinates, true_deg = category
    compass = ViewpointBaseline.manual(panoramas, learner, np.append(TRUE_DEG[:5], np.nan), MIRRORED)
    assert worst_error_deg(compass.predict(coordinates), true_deg) < 15


def test_one_stage_names_place_and_viewpoint_at_once():
    training = pd.DataFrame(
        {
            "category": ["room"] * 6 + ["field"] * 6,
            "true_deg": [*TRUE_DEG[:5], *[np.nan] * 7],
            "true_mirrored": [*MIRRORED, *[False] * 6],
        }
    )
    model = OneStage.fit({"f": np.concatenate([described(0), described(1)])}, training, Svm(), COMPARISON)
    assert model.classes.place.value_counts().to_dict() == {"room": 12, "field": 1}
    views, true_deg = held_out(0)
    room = model.predict(views, np.full(24, "room"))
    assert set(room["place"]) == {"room"}
    assert worst_error_deg(room, true_deg) == 0
    field = model.predict(held_out(1)[0], np.full(24, "field"))
    assert set(field["place"]) == {"field"}
    assert np.isnan(field["heading_deg"]).all()


def test_figure_9_rewards_the_right_symmetry_and_the_greedy_order(category):
    panoramas, coordinates, true_deg = category
    curves, errors = LearningCurves(panoramas, TRUE_DEG, coordinates, true_deg, Incremental(), Svm()).tables()
    last = curves[curves.iteration == 6].set_index("name").accuracy
    assert last["greedy"] == last["I"] == 1
    assert last["III"] <= 0.5
    assert last["IV"] == 1 / 12
    first = curves[curves.iteration == 1].set_index("name").accuracy
    assert first["all at once"] < first["greedy"]
    assert errors.groupby("symmetry").error_deg.max()["I"] == 0


def test_scenes_are_seen_at_their_viewpoints_whichever_way_a_panorama_lies():
    upright = described(0, np.zeros(3), np.zeros(3, bool), seed=2)
    photos = np.concatenate([upright[:, :, 0], upright[:, [0, 1], [3, 9]]]).reshape(12, -1)
    classifier = SceneClassifier.fit({"f": photos}, ["stage"] * 6 + ["door"] * 6, Svm(), COMPARISON)
    responses = classifier.responses({"f": described(0)[:, 0]}, TRUE_DEG, MIRRORED)
    assert responses.idxmax().to_dict() == {"stage": 0, "door": 3}
    assert responses.door[3] > 0.5


def test_one_scene_category_is_refused():
    with pytest.raises(WhichwayError, match="at least 2 categories"):
        SceneClassifier.fit({"f": np.eye(3)}, ["sea"] * 3, Svm(), COMPARISON)
