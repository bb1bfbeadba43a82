import numpy as np
import pytest

from whichway.alignment.headings import panorama_headings, photo_headings
from whichway.angles import direction_deg, yaws_deg
from whichway.symmetry import ASYMMETRIC, ISOTROPIC, ONE_AXIS, TWO_AXES


def bumps(directions_deg, outputs=72, turns=1, height=8):
    return height * np.cos(turns * np.radians(yaws_deg(outputs) - np.asarray(directions_deg)[..., None]))


def panorama_scores(heading_deg, heights=(8, 8)):
    images = [
        bumps(direction_deg(yaws_deg(12), sign * heading_deg), height=h)
        for sign, h in zip((1, -1), heights, strict=True)
    ]
    return np.array([images])


def test_a_fine_compass_is_interpolated_and_a_coarse_one_is_not():
    assert photo_headings(bumps([-178.7])[:, None], ASYMMETRIC).heading_deg == pytest.approx(-178.7, abs=0.01)
    assert photo_headings(bumps([41.0], outputs=12)[:, None], ASYMMETRIC).heading_deg == 30


def test_equivalent_headings_share_one_confidence():
    found = photo_headings(bumps([120.0], turns=2, height=50)[:, None], TWO_AXES)
    heading_deg, confidence = found.heading_deg, found.confidence
    assert heading_deg == pytest.approx(-60)
    assert confidence > 0.99


@pytest.mark.parametrize("outputs", [12, 72])
def test_a_flat_compass_is_as_confident_as_chance(outputs):
    assert photo_headings(np.zeros((1, 1, outputs)), ONE_AXIS).confidence == pytest.approx(1 / 12)


@pytest.mark.parametrize(
    ("symmetry", "mirror", "mirrored"),
    [(ASYMMETRIC, True, True), (ASYMMETRIC, False, False), (ONE_AXIS, True, False)],
)
def test_a_heading_is_the_original_file_s_whichever_image_fits(symmetry, mirror, mirrored):
    placed = panorama_headings(panorama_scores(47.0, heights=(4, 8)), symmetry, mirror)
    assert placed.heading_deg == pytest.approx(47, abs=0.05)
    assert placed.mirrored.tolist() == [mirrored]


def test_an_isotropic_place_has_no_heading():
    assert np.isnan(panorama_headings(panorama_scores(0.0), ISOTROPIC, True).heading_deg).all()
    assert np.isnan(photo_headings(bumps([0.0])[:, None], ISOTROPIC).heading_deg).all()
