"""Freshly trained models against the truth of the rendered places, and Table 2 against plain arithmetic."""

import numpy as np
import pandas as pd
import pytest

import whichway
from whichway.demo.places import render_panorama
from whichway.model.encoder import stack
from whichway.model.judgement import judge_photos
from workflow.runs import headings
from workflow.runs import whichway as run

PERIOD_DEG = {"street": 180, "theatre": 360}


def errors_deg(found_deg, true_deg, period_deg=360):
    return np.abs((np.asarray(found_deg) - true_deg + period_deg / 2) % period_deg - period_deg / 2)


@pytest.fixture(scope="module")
def truth(panoramas):
    table = pd.read_csv(panoramas.with_name("labels.csv"))
    return table.assign(category=table.path.str.split("/").str[0])


@pytest.fixture(scope="module")
def study(panoramas, truth, tmp_path_factory):
    """A run of `modern`. One pin a place fixes its front, so that no oracle stands before the truth."""
    folder = tmp_path_factory.mktemp("study")
    truth.groupby("category").head(1)[["path", "heading_deg"]].to_csv(folder / "pins.csv", index=False)
    (folder / "settings.yaml").write_text("{methods: [modern], baselines: []}")
    options = "--labels", panoramas.with_name("labels.csv"), "--configfile", folder / "settings.yaml"
    run("reproduce", panoramas, "-o", folder / "out", "--pins", folder / "pins.csv", *options)
    return folder / "out"


@pytest.fixture(scope="module")
def views(study, panoramas, truth):
    """What `predict` says of each held-out view, given its place, beside the direction that it really has."""
    model, tables = whichway.load(study / "modern/model"), []
    for row in truth[truth.split == "test"].itertuples():
        found = model.predict(whichway.views(panoramas / row.path), place=row.category)
        tables.append(found.assign(true_deg=30 * np.arange(12) - row.heading_deg))
    table = pd.concat(tables, ignore_index=True)
    return table.assign(turn_deg=np.where(table.mirrored, -table.heading_deg, table.heading_deg))


def test_a_model_names_the_places_that_it_was_trained_on(trained, panoramas, truth):
    rows = truth[truth.split == "train"]
    found = whichway.load(trained / "quick/model").predict([panoramas / path for path in rows.path])
    assert list(found.place) == list(rows.category)


def test_modern_names_the_place_of_unseen_views(views):
    assert (views.place_probability > 0.5).mean() > 0.9


@pytest.mark.parametrize("place", PERIOD_DEG)
def test_modern_finds_the_true_headings(study, truth, views, place):
    found = truth[truth.category == place].merge(headings(study, "modern"), on="path", suffixes=("_true", ""))
    assert len(found) == 6
    assert errors_deg(found.heading_deg, found.heading_deg_true, PERIOD_DEG[place]).mean() < 10
    unseen = views[views.place == place]
    assert np.median(errors_deg(unseen.turn_deg, unseen.true_deg, PERIOD_DEG[place])) < 20


@pytest.mark.parametrize(("place", "symmetry"), [("theatre", "II"), ("hotel_room", "I")])
def test_modern_tells_a_true_handedness_from_that_of_its_descriptors(place, symmetry):
    rendered = [render_panorama(place, seed, width=512) for seed in range(16)]
    all_one_way = [np.ascontiguousarray(image[:, ::-1]) if flip else image for image, _, flip, _ in rendered]
    assert set(whichway.align(all_one_way).symmetry) == {symmetry}


def test_table_2_holds_the_scores_of_the_models_predictions(study, panoramas, truth):
    model, tables = whichway.load(study / "modern/model"), []
    for row in truth[truth.split == "test"].itertuples():  # the method's own views, which are wide
        cut = model.encoder.views(model.encoder.read_panorama(panoramas / row.path))
        found = judge_photos(model, stack(list(map(model.encoder.photo, cut))), [row.category] * 12, True)
        tables.append(found.assign(true_deg=30 * np.arange(12) - row.heading_deg))
    views = pd.concat(tables, ignore_index=True)
    views["turn_deg"] = np.where(views.mirrored, -views.heading_deg, views.heading_deg)
    table = pd.read_csv(study / "tables/testing.csv").query("scoring == 'strict' and test_set == 'views'")
    rows = table.set_index(table.alignment.fillna("chance"))
    error_deg, named = errors_deg(views.turn_deg, views.true_deg), views.place_probability > 0.5
    hit = error_deg <= 15
    assert list(rows.images) == [24] * 4
    assert list(rows.loc["automatic", ["place", "view", "both", "deviation_deg"]]) == pytest.approx(
        [named.mean(), hit.mean(), (named & hit).mean(), error_deg.mean()], rel=0.02
    )
    assert list(rows.loc["chance", ["place", "view", "both", "deviation_deg"]]) == pytest.approx(
        [1 / 2, 1 / 12, 1 / 24, 90], rel=1e-4
    )
    manual = rows.loc[["manual_one_stage", "manual_two_stage"]]
    assert (manual.place > 0.9).all()
    assert (manual.view > 3 / 12).all()
