import numpy as np
import pytest

from whichway.evaluation.metrics import chance_accuracy, chance_error_deg, errors_deg, estimate, hits
from whichway.symmetry import ASYMMETRIC, ONE_AXIS, TWO_AXES


def test_errors_go_the_short_way_round():
    assert errors_deg([170, 10, -90], [-170, 40, 90]).tolist() == [20, 30, 180]


def test_a_street_seen_backwards_is_wrong_only_in_the_strict_figures():
    found, true = [175, 10, 100], [0, 0, 0]
    assert hits(found, true).tolist() == [0, 1, 0]
    assert hits(found, true, TWO_AXES).tolist() == [1, 1, 0]
    assert errors_deg(found, true, TWO_AXES).tolist() == [5, 10, 80]


def test_a_hit_lies_within_half_a_step():
    assert hits([15, 15.1, -15], 0).tolist() == [1, 0, 1]
    assert hits([44, 46], 0, views=4).tolist() == [1, 0]


def test_a_missing_heading_scores_as_a_guess():
    assert errors_deg([np.nan, 5], 0).tolist() == [90, 5]
    assert hits([np.nan, 5], 0).tolist() == [1 / 12, 1]


@pytest.mark.parametrize(
    ("symmetry", "accuracy", "error_deg"),
    [(ASYMMETRIC, 1 / 12, 90), (ONE_AXIS, 1 / 12, 90), (TWO_AXES, 1 / 6, 45)],
)
def test_random_headings_score_at_chance(symmetry, accuracy, error_deg):
    found, true = np.random.default_rng(0).uniform(-180, 180, (2, 50_000))
    assert (chance_accuracy(symmetry), chance_error_deg(symmetry)) == (accuracy, error_deg)
    assert hits(found, true, symmetry).mean() == pytest.approx(accuracy, abs=0.005)
    assert errors_deg(found, true, symmetry).mean() == pytest.approx(error_deg, abs=1)


def test_every_category_weighs_the_same():
    assert estimate([1, 1, 1, 0], categories=["a", "a", "a", "b"]).value == 0.5


def test_the_interval_is_that_of_a_binomial_share():
    found = estimate([0, 1] * 200)
    assert (found.low, found.high) == pytest.approx((0.5 - 1.96 * 0.025, 0.5 + 1.96 * 0.025), abs=0.008)


def test_copies_within_a_group_do_not_narrow_the_interval():
    values = np.random.default_rng(0).integers(2, size=30)
    assert estimate(np.repeat(values, 12), groups=np.repeat(np.arange(30), 12)) == estimate(values)


def test_a_single_site_does_not_give_an_interval_of_no_width():
    found = estimate([0, 1] * 10, groups=["one site"] * 20)
    assert found.low < 0.35 < 0.65 < found.high
