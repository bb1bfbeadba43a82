import io
import json
import shutil

import numpy as np
import pandas as pd
import PIL.Image
import pytest

import whichway
from whichway.angles import direction_deg
from whichway.features.extractor import Picture
from whichway.features.tiny import Tiny
from whichway.symmetry import SYMMETRIES
from workflow.runs import QUICK, contents, headings
from workflow.runs import whichway as run

COLUMNS = "path,kind,place,place_probability,"
COLUMNS += "heading_deg,other_headings_deg,mirrored,confidence,symmetry,nearest_place"


@pytest.fixture
def model(trained, tmp_path):
    return shutil.copytree(trained / "quick/model", tmp_path / "moved")


def test_the_model_holds_no_path_into_its_run(trained, panoramas):
    for content in contents(trained / "quick/model").values():
        assert str(trained.parent).encode() not in content
        assert str(panoramas).encode() not in content


def test_the_command_and_the_function_agree_with_the_workflow(model, trained, panoramas):
    printed = pd.read_csv(
        io.StringIO(run("predict", model, panoramas / "street", "--place", "street").stdout)
    )
    returned = whichway.load(model).predict(panoramas / "street", place="street")
    assert ",".join(printed) == ",".join(returned) == COLUMNS
    assert set(printed.kind) == {"panorama"}
    assert list(printed.heading_deg) == pytest.approx(list(returned.heading_deg), abs=1e-3)
    assert printed.heading_deg[5] == pytest.approx(headings(trained).heading_deg[5], abs=1e-2)


def test_a_view_of_a_training_panorama_faces_where_the_conventions_say(model, trained, panoramas):
    known = headings(trained).iloc[6]
    found = whichway.load(model).predict(whichway.views(panoramas / known.path), place="theatre")
    expected = direction_deg(np.arange(12) * 30, known.heading_deg, known.mirrored)
    assert set(found.kind) == {"photo"}
    assert np.median(SYMMETRIES[known.symmetry].error_deg(found.heading_deg, expected)) < 20


def test_a_strange_photo_is_unknown_and_has_no_heading(model):
    found = whichway.load(model).predict(np.full((90, 120, 3), (255, 0, 255), np.uint8)).iloc[0]
    assert found.place == "unknown"
    assert found.nearest_place in ("street", "theatre")
    assert np.isnan(found.heading_deg)


def test_pictures_stay_in_their_folder_and_a_broken_photo_is_named(model, panoramas, tmp_path):
    (tmp_path / "here").mkdir()
    PIL.Image.fromarray(whichway.views(panoramas / "street/0000.jpg")[0]).save(tmp_path / "view.jpg")
    (tmp_path / "broken.jpg").write_text("no picture")
    done = run("predict", model, "../view.jpg", "../broken.jpg", "--pictures", "drawn", cwd=tmp_path / "here")
    assert "Left out ../broken.jpg: not an image" in done.stderr
    assert list(contents(tmp_path / "here")) == ["drawn/_/view.jpg.whichway.png"]


def test_a_newer_or_missing_model_is_a_clear_error(model, trained, panoramas):
    manifest = json.loads((model / "model.json").read_text())
    (model / "model.json").write_text(json.dumps(manifest | {"format": 99}))
    assert "newer whichway" in run("predict", model, panoramas, fails=True).stderr
    assert "quick/model?" in run("predict", trained, panoramas, fails=True).stderr


def test_a_model_cannot_name_code_to_run(model, panoramas, tmp_path):
    manifest = json.loads((model / "model.json").read_text())
    manifest["extractors"]["tiny"] = {"use": "os:mkdir", "options": {"path": str(tmp_path / "made")}}
    (model / "model.json").write_text(json.dumps(manifest))
    with pytest.raises(whichway.WhichwayError, match="not a subclass"):
        whichway.load(model).predict(panoramas)
    assert not (tmp_path / "made").exists()


def test_exported_panoramas_face_the_front_and_new_ones_move_no_heading(trained, panoramas, out):
    shutil.copytree(trained, out)
    run("export", out)
    model = whichway.load(out / "quick/model")
    turned = model.predict(out / "quick/export/panoramas/theatre", place="theatre")
    assert SYMMETRIES[turned.symmetry[0]].error_deg(turned.heading_deg, 0).mean() < 15
    assert len(contents(out / "quick/export/thumbnails")) == 12

    run("export", out, panoramas / "street", "--viewer", "pannellum")
    assert (out / "quick/export/tour/panoramas/0000.jpg").exists()
    assert (out / "quick/export/pannellum.json").exists()
    assert headings(out).equals(headings(trained))


def test_align_gives_what_the_workflow_gives(trained, panoramas):
    arrays = [np.asarray(PIL.Image.open(panoramas / f"street/{number:04d}.jpg")) for number in range(5)]
    found = whichway.align(arrays, "quick", config={"definitions": {"quick": QUICK}})
    assert list(found) == list(headings(trained))
    assert list(found.heading_deg) == pytest.approx(list(headings(trained).heading_deg[:5]), abs=0.1)


@pytest.mark.parametrize("aligner", ["incremental", "joint"])
def test_align_kernel_undoes_known_rolls(aligner):
    random = np.random.default_rng(0)
    place, rolls = random.normal(size=(2, 12, 20)), np.array([0, 3, 7, 11])
    views = np.array([[np.roll(place[0], roll, 0), np.roll(place[1], -roll, 0)] for roll in rolls])
    kernel = np.einsum("pavd,qbwd->pavqbw", views, views) / 20
    found = whichway.align_kernel(kernel, aligner)
    assert SYMMETRIES["I"].error_deg(found.heading_deg - found.heading_deg[0], rolls * 30).max() < 3
    assert list(whichway.align_kernel(kernel * 2.0**-20, aligner).heading_deg) == list(found.heading_deg)
    with pytest.raises(whichway.WhichwayError, match="shape"):
        whichway.align_kernel(kernel[0])
    with pytest.raises(whichway.WhichwayError, match="not a distance"):
        whichway.align_kernel(-kernel)


def test_align_features_gives_what_align_gives_and_keeps_a_pin(panoramas):
    def both_images(file):
        cut = whichway.views(file)
        return [
            [Tiny().describe(Picture(view), {}) for view in each]
            for each in (cut, cut[-np.arange(12), :, ::-1])
        ]

    own = np.array([both_images(file) for file in sorted((panoramas / "theatre").iterdir())])
    config = {"definitions": {"quick": QUICK}}
    found, expected = (
        whichway.align_features(own, "quick", config=config),
        whichway.align(panoramas / "theatre", "quick", config=config),
    )
    assert list(found.path) == list(range(6))
    assert list(found.symmetry) == list(expected.symmetry)
    assert SYMMETRIES["I"].error_deg(found.heading_deg, expected.heading_deg).max() < 2
    assert whichway.align_features(own, pins={4: -70}, groups="aabbcc").heading_deg[4] == -70
    with pytest.raises(whichway.WhichwayError, match="shape"):
        whichway.align_features(own[:, 0])
