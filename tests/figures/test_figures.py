import numpy as np
import pandas as pd
import PIL.Image
import pytest

from whichway.angles import yaws_deg
from whichway.report.figures.averages import axis_lines
from whichway.report.figures.charts import draw_accuracies
from whichway.report.figures.dials import polar_histogram, score_compass
from whichway.report.figures.drawing import BLUE, RED, blank, text
from whichway.report.figures.prediction import prediction_picture
from whichway.report.figures.viewpoints import most_typical
from whichway.symmetry import ASYMMETRIC, TWO_AXES


def bearing_deg(marked):
    """Of the marked pixels' centre, clockwise from the top of a square."""
    down, right = np.argwhere(marked).mean(axis=0) - len(marked) / 2
    return np.degrees(np.arctan2(right, -down))


@pytest.mark.parametrize("heading_deg", [60, -120])
def test_dials_have_the_front_at_the_top_and_turn_clockwise(heading_deg):
    histogram = polar_histogram(np.array([heading_deg + 10, heading_deg - 10]), 12, 200, "#00ff00")
    assert bearing_deg((histogram == (0, 255, 0)).all(axis=2)) == pytest.approx(heading_deg, abs=2)
    compass = score_compass(5 * np.cos(np.radians(yaws_deg(72) - heading_deg)), heading_deg, 200).astype(int)
    assert bearing_deg(compass[..., 0] > compass[..., 2] + 20) == pytest.approx(heading_deg, abs=3)


@pytest.mark.parametrize(("scores", "heading_deg", "yaw_deg"), [(np.zeros(12), 90.0, 90), (None, np.nan, 0)])
def test_a_photo_is_pasted_at_its_heading_on_both_panoramas(scores, heading_deg, yaw_deg):
    photo = np.full((90, 120, 3), (0, 255, 0), np.uint8)
    picture = prediction_picture(photo, "room", scores, heading_deg, blank(256, 128, 0), blank(512, 256, 0))
    horizon = (picture[len(picture) // 2] == (0, 255, 0)).all(axis=1)
    for panorama in (horizon[-1036:-524], horizon[-512:]):
        assert np.flatnonzero(panorama).mean() / 512 * 360 - 180 == pytest.approx(yaw_deg, abs=1)


def test_axes_follow_the_front():
    assert axis_lines(ASYMMETRIC) == []
    assert axis_lines(TWO_AXES, 45) == [(0.625, RED), (0.125, RED), (0.875, BLUE), (0.375, BLUE)]


def test_typical_images_are_photos_first_and_fill_equivalent_viewpoints_only_without_labels():
    images = pd.DataFrame(
        [
            ("sure view", "views", 0, 0, False, 1.0),
            ("photo", "photos", 5, 5, False, 0.2),
            ("flipped", "photos", 90, 90, True, 0.5),
            ("second guess", "photos", np.nan, 30, False, 0.4),
            ("first guess", "photos", np.nan, 30, False, 0.6),
        ],
        columns=["path", "test_set", "true_deg", "direction_deg", "mirrored", "confidence"],
    ).assign(place_probability=1)
    chosen = {viewpoint: row.path for viewpoint, row in most_typical(images, TWO_AXES, 12).items()}
    assert chosen == {0: "photo", 1: "first guess", 7: "second guess", 9: "flipped"}


def test_a_long_name_is_cut_to_its_width():
    assert np.array_equal(text("m" * 500, 100), text("m" * 50, 100))
    assert text("m" * 500, 100).min() < 100


def test_a_name_that_would_be_bad_mathematics_is_drawn_as_text(tmp_path):
    row = {
        "method": "m",
        "test_set": "views",
        "category": r"$\x_$",
        "symmetry": "I",
        "accuracy": 1,
        "chosen": True,
    }
    draw_accuracies(tmp_path / "chart.png", pd.DataFrame([row]), 12)
    assert (np.asarray(PIL.Image.open(tmp_path / "chart.png").convert("RGB")) == (11, 110, 138)).all(
        axis=2
    ).sum() > 5000


def test_names_in_other_scripts_are_not_drawn_as_boxes():
    assert not np.array_equal(text("寝室", 100), text("台所", 100))
