import numpy as np
import pytest

from whichway.angles import direction_deg, yaws_deg
from whichway.evaluation.metrics import errors_deg, hits
from whichway.evaluation.oracle import Oracle, continuous_oracle, rotation_oracle, strict_oracle
from whichway.symmetry import TWO_AXES


def test_the_continuous_offset_is_the_median_and_ignores_an_outlier():
    # The truth lies 40, 41, 43, 44 and 160 degrees to the right.
    assert continuous_oracle([0, 100, 170, -50, 0], False, [40, 141, -147, -6, 160]) == Oracle(43)


def test_the_paper_s_oracle_turns_in_whole_steps():
    assert rotation_oracle([0, 100, 170], False, [40, 141, -147]) == Oracle(30)
    assert rotation_oracle([0, 100, 170], False, [50, 151, -137], views=4) == Oracle(90)


def test_the_paper_s_oracle_puts_accuracy_before_deviation():
    assert rotation_oracle([0] * 5, False, [0, 0, 60, 90, 120]) == Oracle(0)


@pytest.mark.parametrize("fit", [continuous_oracle, rotation_oracle])
def test_the_offset_changes_sign_for_a_mirrored_panorama(fit):
    found, mirrored, true = [10, 10, 100], [False, True, False], [70, -50, 160]
    assert fit(found, mirrored, true).headings_deg(found, mirrored).tolist() == true


@pytest.mark.parametrize("fit", [continuous_oracle, rotation_oracle])
def test_of_two_offsets_that_a_symmetry_makes_equal_the_strictly_better_one_wins(fit):
    assert fit([0, 0, 0], False, [-150, -150, 30], symmetry=TWO_AXES).offset_deg == -150
    assert fit([0, 0, 0], False, [-150, 30, 30], symmetry=TWO_AXES).offset_deg == 30


def test_views_of_a_layout_found_as_its_mirror_image_come_out_right():
    true, true_mirrored = np.array([20.0, -100, 75]), np.array([False, True, False])
    found, mirrored = true + np.array([50, -50, 50]), ~true_mirrored
    oracle = continuous_oracle(found, mirrored, true, true_mirrored)
    assert oracle == Oracle(50, reflected=True)
    yaws = yaws_deg(12)[:, None]
    mapped = oracle.directions_deg(direction_deg(yaws, found, mirrored))
    assert errors_deg(mapped, direction_deg(yaws, true, true_mirrored)).max() < 1e-9


@pytest.mark.parametrize("fit", [continuous_oracle, rotation_oracle])
def test_panoramas_without_a_heading_take_no_part(fit):
    assert fit([0, np.nan, 5], False, [30, 0, np.nan]) == Oracle(30)
    assert fit([np.nan], False, [30]) == Oracle()


@pytest.mark.parametrize("fit", [continuous_oracle, rotation_oracle, strict_oracle])
def test_no_oracle_lifts_random_headings_above_chance(fit):
    random = np.random.default_rng(0)
    found, true = random.uniform(-180, 180, (2, 2000))
    mirrored = random.random(2000) < 0.5
    mapped = fit(found, mirrored, true).headings_deg(found, mirrored)
    assert hits(mapped, true).mean() == pytest.approx(1 / 12, abs=0.02)
    assert errors_deg(mapped, true).mean() == pytest.approx(90, abs=4)


def test_the_strict_oracle_centres_streets_of_which_half_face_backwards():
    true = [-12, -3, 0, 3, 12, 170, 178, 180, -178, -170]
    assert hits(strict_oracle([0] * 10, False, true).offset_deg, true).mean() == 0.5


def test_the_strict_oracle_does_not_join_opposite_walls_of_a_room():
    assert strict_oracle([0] * 7, False, [0, 0, 0, 90, 90, -90, -90]) == Oracle(0)
