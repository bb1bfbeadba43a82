import numpy as np
import pytest

from smooth_places import VIEWS, panoramas_of, rooms
from whichway.alignment.agreement import PENALTY, Agreement, belief_in
from whichway.alignment.joint import Joint
from whichway.angles import yaws_deg
from whichway.errors import WhichwayError
from whichway.evaluation.oracle import continuous_oracle
from whichway.symmetry import ASYMMETRIC, ONE_AXIS, TWO_AXES


@pytest.mark.parametrize("symmetry", [ASYMMETRIC, ONE_AXIS, TWO_AXES])
def test_planted_headings_are_found_more_finely_than_the_views_lie(symmetry):
    vectors, true_deg, true_mirrored = rooms(symmetry, 20)
    exact, explicit = (
        Joint().align(panoramas_of(vectors, explicit=each), symmetry, 0) for each in (False, True)
    )

    oracle = continuous_oracle(exact.heading_deg, exact.mirrored, true_deg, true_mirrored, symmetry)
    assert symmetry.error_deg(oracle.headings_deg(exact.heading_deg, exact.mirrored), true_deg).max() < 4
    np.testing.assert_array_equal(exact.mirrored ^ oracle.reflected, true_mirrored)
    assert symmetry.error_deg(exact.heading_deg, explicit.heading_deg).max() < 0.1
    if symmetry.reflects:
        assert min(TWO_AXES.error_deg(oracle.offset_deg, symmetry.axes_deg)) < 2


def test_nothing_is_flipped_without_leave():
    vectors, *_ = rooms(ASYMMETRIC, 12)
    assert not Joint().align(panoramas_of(vectors, mirror=False), ASYMMETRIC, 0).mirrored.any()


def test_agreement_is_what_a_ridge_regression_takes_from_the_other_panoramas():
    vectors, heading_deg, _ = rooms(ONE_AXIS, 6)
    heading_deg = np.round(heading_deg / 5) * 5
    agreement = Agreement.of(panoramas_of(vectors), ONE_AXIS)

    expected = np.zeros((6, 2))
    for order, weight in enumerate(agreement.weights, start=1):
        wave = np.exp(-1j * order * np.radians(yaws_deg(VIEWS))) / VIEWS**0.5
        coefficients = (wave @ vectors).reshape(12, -1)
        gram = coefficients @ coefficients.conj().T
        hat = gram @ np.linalg.inv(gram + PENALTY * gram.diagonal().mean() * 6**0.5 * np.eye(12))
        labels = np.exp(-1j * order * np.radians(np.outer(heading_deg, [1, -1]))).ravel()
        from_others = (hat * (1 - np.kron(np.eye(6), np.ones((2, 2))))) @ labels
        expected += weight * (labels.conj() * from_others).real.reshape(6, 2)

    belief = belief_in(heading_deg)
    np.testing.assert_allclose((agreement.fit(belief) * belief).sum(axis=2), expected, atol=1e-4)


def test_bad_starts_are_explained():
    with pytest.raises(WhichwayError, match="at least 1"):
        Joint(max_starts=0)
    with pytest.raises(WhichwayError, match="0 to 3"):
        Joint().align(panoramas_of(rooms(ONE_AXIS, 4)[0]), ONE_AXIS, 4)
