from dataclasses import replace

import numpy as np
import pytest

import plain_svc
from planted import planted
from whichway.alignment.incremental import Incremental
from whichway.alignment.pairwise import Pairwise
from whichway.angles import direction_deg, yaws_deg
from whichway.errors import WhichwayError
from whichway.kernels.similarity import Similarity
from whichway.symmetry import ASYMMETRIC, ISOTROPIC, ONE_AXIS, TWO_AXES

every_type = pytest.mark.parametrize("symmetry", [ASYMMETRIC, ONE_AXIS, TWO_AXES], ids=lambda each: each.name)
both_aligners = pytest.mark.parametrize(
    "aligner", [Incremental(), Pairwise()], ids=["incremental", "pairwise"]
)


def assert_recovered(placement, symmetry, heading_deg, mirrored):
    """One turn, and perhaps one flip, takes every found front to the true one. With axes, it lies on one."""
    offsets_deg = direction_deg(placement.heading_deg, heading_deg, mirrored)
    assert not symmetry.error_deg(offsets_deg, offsets_deg[0]).any()
    assert len(set(placement.mirrored ^ mirrored)) == 1
    assert ((placement.confidence > 0) & (placement.confidence <= 1)).all()
    if symmetry.reflects:
        assert offsets_deg[0] % 180 in symmetry.axes_deg
        assert not placement.mirrored.any()


@both_aligners
@every_type
@pytest.mark.parametrize(("views", "explicit"), [(12, False), (12, True), (8, False), (10, False)])
def test_planted_headings_flips_and_axes_are_recovered(aligner, symmetry, views, explicit):
    panoramas, *truth = planted(symmetry, 10, views=views, explicit=explicit)
    for start in aligner.starts(panoramas):
        assert_recovered(aligner.align(panoramas, symmetry, start), symmetry, *truth)


@every_type
@pytest.mark.parametrize("invariant", [True, False])
def test_every_round_is_that_of_the_plain_loop_on_svc(symmetry, invariant):
    panoramas, *_ = planted(symmetry, 8, noise=1.5)
    if not invariant:
        marks = np.random.default_rng(0).normal(scale=0.05, size=(len(panoramas.similarity), 30))
        panoramas = replace(
            panoramas, similarity=Similarity(panoramas.similarity.coordinates + marks @ marks.T)
        )
    rounds = Incremental(tolerance=1e-4).rounds(panoramas, symmetry, 3)
    for ours, (in_use, *_, fronts, flipped) in zip(
        rounds, plain_svc.rounds(panoramas, symmetry, 3), strict=True
    ):
        assert ours.in_use.tolist() == in_use
        np.testing.assert_array_equal(ours.placement.heading_deg, yaws_deg(12)[fronts])
        np.testing.assert_array_equal(ours.placement.mirrored, flipped)


def test_panoramas_in_use_are_placed_again():
    panoramas, *truth = planted(ASYMMETRIC, 20, flips=False)
    aligner = Incremental(order="all_at_once", cost=0.01)  # too soft to memorise its random start
    first, *_, last = aligner.rounds(replace(panoramas, mirror=False), ASYMMETRIC, 0)
    assert len(first.in_use) == 20
    assert (first.placement.heading_deg != last.placement.heading_deg).any()
    assert_recovered(last.placement, ASYMMETRIC, *truth)


def test_a_later_round_corrects_the_axis_that_the_start_suggested():
    panoramas, heading_deg, mirrored = planted(ONE_AXIS, 12, noise=2.5, seed=28)
    first, *_, last = Incremental().rounds(panoramas, ONE_AXIS, 0)
    assert (first.placement.heading_deg[0] - heading_deg[0]) % 180 != 0
    assert_recovered(last.placement, ONE_AXIS, heading_deg, mirrored)


def test_a_random_order_is_seeded_by_the_start_and_is_not_the_greedy_one():
    panoramas, *_ = planted(ASYMMETRIC, 10)
    greedy, random, again = (
        list(Incremental(order=order).rounds(panoramas, ASYMMETRIC, 4))[-1].in_use.tolist()
        for order in ("greedy", "random", "random")
    )
    assert greedy != random == again
    assert random[0] == 4
    assert sorted(random) == list(range(10))


@both_aligners
def test_nothing_is_flipped_where_that_is_forbidden(aligner):
    panoramas, *_ = planted(ASYMMETRIC, 10)
    assert aligner.align(panoramas, ASYMMETRIC, 0).mirrored.any()
    assert not aligner.align(replace(panoramas, mirror=False), ASYMMETRIC, 0).mirrored.any()


@every_type
def test_a_run_does_not_depend_on_the_runs_before_it(symmetry):
    (fresh, *_), (used, *_) = (planted(symmetry, 10, noise=3) for _ in range(2))
    Incremental().align(used, ONE_AXIS, 1)
    one, other = (list(Incremental().rounds(each, symmetry, 5))[-1] for each in (fresh, used))
    np.testing.assert_array_equal(one.scores, other.scores)


def test_every_panorama_is_a_start_up_to_the_cap():
    panoramas, *_ = planted(ASYMMETRIC, 9)
    assert Incremental().starts(panoramas) == list(range(9))
    assert Incremental(max_starts=3).starts(panoramas) == [0, 3, 6]


@every_type
@pytest.mark.parametrize("explicit", [False, True])
def test_a_large_category_is_placed_by_a_run_on_a_sample(symmetry, explicit):
    panoramas, *truth = planted(symmetry, 20, explicit=explicit)
    aligner = Incremental(max_panoramas=5)
    assert aligner.starts(panoramas) == [0, 4, 8, 12, 16]
    assert_recovered(aligner.align(panoramas, symmetry, 8), symmetry, *truth)


@both_aligners
def test_an_isotropic_place_has_no_headings(aligner):
    assert np.isnan(aligner.align(planted(ASYMMETRIC, 3)[0], ISOTROPIC, 0).heading_deg).all()


@both_aligners
@every_type
def test_blank_panoramas_are_placed_without_confidence(aligner, symmetry):
    blank = replace(planted(symmetry, 4)[0], similarity=Similarity(np.ones((96, 96))))
    assert (aligner.align(blank, symmetry, 0).confidence < 0.2).all()


def test_the_pairwise_baseline_aligns_to_the_centroid_by_squared_differences():
    panoramas, *_ = planted(ASYMMETRIC, 7, noise=4, explicit=True)
    vectors = panoramas.similarity.coordinates[panoramas.rows[:, 0]]
    turned = np.stack([np.roll(vectors, -shift, axis=1) for shift in range(12)], axis=1)
    differences = ((vectors[:, None, None] - turned) ** 2).sum(axis=(3, 4))  # (centroid, panorama, shift)
    centroid = differences.min(axis=2).sum(axis=1).argmin()
    placement = Pairwise(flips=False).align(panoramas, ASYMMETRIC, 0)
    assert centroid != 0
    np.testing.assert_array_equal(placement.heading_deg, yaws_deg(12)[differences[centroid].argmin(axis=1)])


def test_bad_input_is_refused_with_its_cause():
    panoramas, *_ = planted(ASYMMETRIC, 3, views=5)
    with pytest.raises(WhichwayError, match="none of greedy"):
        Incremental(order="best")
    with pytest.raises(WhichwayError, match="at least 1"):
        Incremental(max_starts=0)
    with pytest.raises(WhichwayError, match="0 to 2, not 3"):
        Incremental().align(panoramas, ASYMMETRIC, 3)
    with pytest.raises(WhichwayError, match="multiple of 2 views"):
        Incremental().align(panoramas, TWO_AXES, 0)
    with pytest.raises(WhichwayError, match="NaN"):
        Incremental().align(replace(panoramas, similarity=Similarity(np.full((30, 30), np.nan))), ONE_AXIS, 0)
