from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from planted import planted
from smooth_places import RANK, VIEWS, look, panoramas_of, rooms, with_mirrors
from whichway.alignment import MINIMUM_PANORAMAS, survey
from whichway.alignment.folds import folds
from whichway.alignment.headings import panorama_headings, photo_headings
from whichway.alignment.hints import Hints
from whichway.alignment.selection import select, try_starts
from whichway.alignment.verdict import Verdict
from whichway.angles import direction_deg, turned_heading_deg, yaws_deg
from whichway.config.methods import Part, Search
from whichway.errors import WhichwayError
from whichway.symmetry import ASYMMETRIC, ISOTROPIC, ONE_AXIS, SYMMETRIES, TWO_AXES

ALL = list(SYMMETRIES.values())
MODERN = Search(Part("joint", {"max_starts": 4}), Part("ridge"), "auto", True)
PAPER = Search(Part("incremental", {"max_starts": 2}), Part("svm"), "auto", True)
each_symmetry = pytest.mark.parametrize("symmetry", ALL, ids=list(SYMMETRIES))
apart_deg = ASYMMETRIC.error_deg


def aligned(panoramas, hints=None, symmetries=ALL, method=MODERN):
    search = replace(method, symmetry="auto" if symmetries == ALL else symmetries[0].name)
    return select(panoramas, search, try_starts(panoramas, search), hints)


def predicted(alignment, panoramas):
    scores = alignment.compass.scores(panoramas.similarity.coordinates[panoramas.rows])
    return panorama_headings(scores, alignment.labels.symmetry, alignment.labels.mirror)


@each_symmetry
def test_the_type_and_the_most_recognisable_front_are_found(symmetry):
    vectors, true_deg, _ = rooms(symmetry, 24)
    panoramas = panoramas_of(vectors)
    found = aligned(panoramas)

    assert (found.symmetry, found.weak) == (symmetry, False)
    assert found.evidence.symmetry.tolist() == list(SYMMETRIES)
    if symmetry.isotropic:
        assert found.compass is None
        assert np.isnan(found.headings.heading_deg).all()
        assert (
            found.evidence.bits.max() < 0.05
        )  # labels set with the held-out panoramas' help would give more
    else:
        assert symmetry.error_deg(found.headings.heading_deg, true_deg).max() < 8
        again = predicted(found, panoramas)
        assert symmetry.error_deg(again.heading_deg, found.headings.heading_deg).mean() < 1.5
        np.testing.assert_array_equal(again.mirrored, found.headings.mirrored)


@pytest.mark.parametrize("symmetry", ALL[:3], ids=list(SYMMETRIES)[:3])
def test_the_paper_s_aligner_and_svm_are_served_alike(symmetry):
    panoramas, true_deg, _ = planted(symmetry, 12)
    found = aligned(panoramas, method=PAPER)
    assert found.symmetry == symmetry
    assert symmetry.error_deg(predicted(found, panoramas).heading_deg, found.headings.heading_deg).max() == 0

    pinned = aligned(panoramas, Hints(dict(enumerate(true_deg[:3]))), [symmetry], PAPER)
    assert symmetry.error_deg(pinned.headings.heading_deg, true_deg).max() < 10
    assert symmetry.error_deg(predicted(pinned, panoramas).heading_deg, true_deg).max() == 0


def test_flips_that_only_refine_whole_steps_are_no_handedness():
    assert aligned(panoramas_of(rooms(ONE_AXIS, 16, noise=0.2)[0]), method=PAPER).symmetry == ONE_AXIS


def test_batches_of_starts_concatenate_to_one_table():
    panoramas = panoramas_of(rooms(ONE_AXIS, 6)[0])
    batches = [try_starts(panoramas, MODERN, starts) for starts in np.s_[:1, 1:1, 1:]]
    pd.testing.assert_frame_equal(pd.concat(batches, ignore_index=True), try_starts(panoramas, MODERN))


def test_order_group_numbers_and_rolls_change_nothing():
    vectors, groups = rooms(ASYMMETRIC, 16, noise=1.5)[0], np.arange(16) // 2
    random = np.random.default_rng(1)
    order, steps = random.permutation(16), random.integers(VIEWS, size=16)
    rolled = with_mirrors(np.array([np.roll(vectors[i, 0], steps[i], axis=0) for i in order]) * RANK**0.5)

    first, second = (
        aligned(panoramas_of(vectors, groups)),
        aligned(panoramas_of(rolled, 70 - 3 * groups[order])),
    )

    assert (
        apart_deg(second.headings.heading_deg, (first.headings.heading_deg + 30 * steps)[order]).max() < 0.01
    )
    np.testing.assert_array_equal(second.headings.mirrored, first.headings.mirrored[order])
    np.testing.assert_allclose(second.evidence.bits, first.evidence.bits, atol=0.01)


def test_a_large_category_is_judged_on_a_sample(monkeypatch):
    monkeypatch.setattr(survey, "MOST_FOR_EVIDENCE", 14)
    vectors, true_deg, _ = rooms(TWO_AXES, 60)
    found = aligned(panoramas_of(vectors, explicit=True))
    assert found.symmetry == TWO_AXES
    assert TWO_AXES.error_deg(found.headings.heading_deg, true_deg).max() < 4


def test_two_things_at_unrelated_angles_are_rival_fronts():
    (one, one_deg, _), other_deg = rooms(ONE_AXIS, 30), np.random.default_rng(5).uniform(-180, 180, 30)
    vectors = one + with_mirrors(look(ONE_AXIS, direction_deg(yaws_deg(VIEWS), other_deg[:, None]), place=1))
    method = replace(MODERN, aligner=Part("joint"))
    found = aligned(panoramas_of(vectors), symmetries=[ONE_AXIS], method=method)
    fronts = [found.headings, *found.rivals]

    assert len(fronts) == 2
    for true_deg in (one_deg, other_deg):
        assert min(apart_deg(front.heading_deg, true_deg).mean() for front in fronts) < 6
    pins = Hints(dict(enumerate(fronts[1].heading_deg[:5])))
    chosen = aligned(panoramas_of(vectors), pins, [ONE_AXIS], method=method)
    assert apart_deg(chosen.headings.heading_deg, fronts[1].heading_deg).mean() < 3
    (way_back,) = chosen.passed_over
    assert apart_deg(way_back.heading_deg, fronts[0].heading_deg).mean() < 3


@pytest.mark.parametrize("turn_deg", [0, 50, 180])
@pytest.mark.parametrize("symmetry", ALL[:3], ids=list(SYMMETRIES)[:3])
def test_pins_stay_and_the_others_follow_on_an_axis_or_off_it(symmetry, turn_deg):
    vectors, heading_deg, mirrored = rooms(symmetry, 16)
    panoramas, wanted_deg = panoramas_of(vectors), turned_heading_deg(heading_deg, mirrored, turn_deg)
    pins = {index: round(wanted_deg[index], 1) for index in (1, 4, 7, 9, 12)}
    found = aligned(panoramas, Hints(pins), [symmetry])

    assert found.headings.heading_deg[list(pins)].tolist() == list(pins.values())
    assert (found.headings.confidence[list(pins)] == 1).all()
    assert symmetry.error_deg(found.headings.heading_deg, wanted_deg).mean() < 5
    assert len(set(found.headings.mirrored ^ mirrored)) == 1
    assert (found.symmetry, found.labels.symmetry.turns, found.rivals) == (symmetry, 1, [])
    assert symmetry.error_deg(predicted(found, panoramas).heading_deg, wanted_deg).mean() < 5


@pytest.mark.parametrize("explicit", [False, True])
def test_examples_of_the_back_make_it_the_front(explicit):
    vectors, heading_deg, _ = rooms(ONE_AXIS, 16)
    photos = look(ONE_AXIS, np.array([165.0, 175, -160])) / RANK**0.5
    examples = np.stack([photos, photos[:, ::-1]], axis=1)
    examples = examples if explicit else examples @ vectors.reshape(-1, RANK).T
    found = aligned(panoramas_of(vectors, explicit=explicit), Hints(examples=examples), [ONE_AXIS])
    assert apart_deg(found.headings.heading_deg, heading_deg + 180).max() < 5


def test_hints_give_an_isotropic_place_headings():
    found = aligned(panoramas_of(rooms(ISOTROPIC, 14)[0]), Hints({2: 190.0}))
    assert found.symmetry == ISOTROPIC
    assert found.headings.heading_deg[2] == -170
    assert np.isfinite(found.headings.heading_deg).all()


def test_confidences_are_probabilities():
    vectors, true_deg, _ = rooms(ONE_AXIS, 40, noise=3)
    found = aligned(panoramas_of(vectors, explicit=True), Hints(dict(enumerate(true_deg[:3]))), [ONE_AXIS])
    photos, heading_deg, _ = rooms(ONE_AXIS, 200, noise=3, seed=1)

    pointed = photo_headings(found.compass.scores(photos[:, 0].reshape(-1, 1, RANK)), ONE_AXIS)
    found_deg, confidence = pointed.heading_deg, pointed.confidence

    hits = apart_deg(found_deg, direction_deg(yaws_deg(VIEWS), heading_deg[:, None]).ravel()) <= 15
    assert 0.2 < hits.mean() < 0.8
    assert confidence.mean() == pytest.approx(hits.mean(), abs=0.1)


def test_a_panorama_of_another_place_is_the_least_confident():
    vectors = np.concatenate([rooms(ONE_AXIS, 15)[0], rooms(ISOTROPIC, 1)[0]])
    assert aligned(panoramas_of(vectors), symmetries=[ONE_AXIS]).headings.confidence.argmin() == 15


@pytest.mark.parametrize("method", [MODERN, PAPER], ids=["modern", "paper"])
@pytest.mark.parametrize("explicit", [False, True])
@pytest.mark.parametrize("kind", ["few", "identical", "blank", "zero"])
def test_the_least_input_keeps_its_headings_and_is_called_weak(kind, explicit, method):
    vectors = rooms(ONE_AXIS, MINIMUM_PANORAMAS)[0]
    vectors = {
        "few": vectors,
        "identical": vectors[[0, 0, 0]],
        "blank": 0 * vectors + 0.1,
        "zero": 0 * vectors,
    }[kind]
    for hints in (None, Hints({0: 10.0})):
        found = aligned(panoramas_of(vectors, np.zeros(3, int), explicit), hints, method=method)
        assert found.weak
        assert found.symmetry.turns == 1
        assert np.isfinite(found.headings.heading_deg).all()
        assert ((found.headings.confidence >= 0) & (found.headings.confidence <= 1)).all()


def test_bad_input_is_explained():
    vectors = rooms(ONE_AXIS, 4)[0]
    with pytest.raises(WhichwayError, match="at least 3 panoramas"):
        aligned(panoramas_of(vectors[:2]))
    with pytest.raises(WhichwayError, match="panorama 4"):
        aligned(panoramas_of(vectors), Hints({4: 0.0}))
    with pytest.raises(WhichwayError, match="needs a heading"):
        Hints({0: np.nan})


def test_folds_keep_groups_together_and_hold_each_panorama_out_once():
    groups = np.array([5, 5, 5, 5, 1, 1, 8, 8, 2, 3, 3, 9])
    parts = folds(panoramas_of(rooms(ONE_AXIS, 12)[0], groups))
    assert sorted(np.concatenate([held for _, held in parts])) == list(range(12))
    assert not any(set(groups[kept]) & set(groups[held]) for kept, held in parts)


@pytest.mark.parametrize(
    ("means", "spread", "count", "expected", "weak"),
    [
        ((1.0, 0.95, 0.5), 0.0, 40, "II", False),
        ((1.5, 1.0, 0.5), 0.0, 40, "I", False),
        ((1.5, 1.0, 0.5), 3.0, 40, "II", True),  # an axis stands until it is refuted
        ((1.0, 1.0, 0.95), 0.0, 40, "III", False),
        ((0.5, 0.5, 0.4), 1.0, 40, "II", True),  # a rotation must be shown
        ((1.5, 1.5, 1.4), 1.0, 40, "III", False),  # unless it keeps nearly all of many bits
        ((0.1, 0.2, 0.1), 0.0, 40, "IV", False),
        ((0.0, 0.0, 0.0), 0.0, 8, "II", True),
    ],
)
def test_ties_go_to_the_higher_symmetry(means, spread, count, expected, weak):
    bits = {symmetry: np.full(count, mean) for symmetry, mean in zip(ALL, (*means, 0), strict=True)}
    bits[ONE_AXIS] += spread * (-1) ** np.arange(count)
    verdict = Verdict(bits, np.arange(count), independent=True)
    assert (verdict.symmetry.name, verdict.weak) == (expected, weak)
