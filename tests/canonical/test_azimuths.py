"""Azimuths from planted cues and layouts, and what follows from them."""

import numpy as np
import pytest

from whichway.angles import wrap_deg
from whichway.canonical import facing as module
from whichway.canonical.balance import Strata
from whichway.canonical.coverage import coverage, gaps, suggested_type
from whichway.canonical.facing import Cues, Layouts, facing
from whichway.canonical.strays import strays
from whichway.config.objects import wording
from whichway.config.schema import ObjectWords


def planted(azimuths_deg, noise=0.012):
    """Words that err by about 20°, and layouts that know the azimuth but not its zero."""
    random, angles = np.random.default_rng(0), np.radians(azimuths_deg)
    clean = 0.04 * np.array([np.cos(angles), np.sin(angles) / 0.8, np.sin(angles) ** 2])
    waves = np.exp(1j * np.stack([angles, -angles], axis=1)[..., None] * [1, 2, 3])
    layouts = np.dstack([waves.real, waves.imag]) @ random.standard_normal((6, 64))
    layouts += 0.5 * random.standard_normal((len(angles), 1, 64))
    layouts /= np.linalg.norm(layouts, axis=-1, keepdims=True)
    cues = Cues(*clean + noise * random.standard_normal(clean.shape))
    return cues, Layouts(layouts.astype(np.float16), np.arange(len(angles)), len(angles))


def spread(count, low_deg=-180, high_deg=180):
    return wrap_deg(
        np.random.default_rng(1).permutation(np.linspace(low_deg, high_deg, count, endpoint=False))
    )


@pytest.mark.parametrize("teachers", [1024, 120])
def test_similar_photos_correct_the_words(monkeypatch, teachers):
    monkeypatch.setattr(module, "TEACHERS", teachers)
    monkeypatch.setattr(module, "BLOCK", 70)
    cues, layouts = planted(true_deg := spread(300))
    alone_deg = np.degrees(np.arctan2(0.8 * cues.rightward, cues.frontward))
    errors_deg = np.abs(wrap_deg([facing(cues, layouts)[0], alone_deg] - true_deg))
    assert errors_deg[0, 120:].mean() < 0.6 * errors_deg[1].mean()


def test_views_that_a_collection_lacks_are_not_invented():
    found_deg, _ = facing(*planted(spread(200, -50, 50)))
    assert np.abs(found_deg).max() < 80
    (gap,) = gaps(found_deg).itertuples()
    assert gap.finding == "missing"
    assert "rear facing right, rear, rear facing left" in gap.views


def test_faint_words_give_low_confidence():
    cues, layouts = planted(spread(100))
    strong, faint = (facing(Cues(*np.multiply(cues, gain)), layouts)[1].mean() for gain in (1, 0.05))
    assert strong > 0.8 > 0.4 > faint


@pytest.mark.parametrize("count", [1, 2])
def test_one_photo_needs_no_other(count):
    assert facing(*planted(np.full(count, 90.0), noise=0))[0] == pytest.approx(90, abs=3)


@pytest.mark.parametrize("middle_deg", range(-165, 181, 15))
def test_any_missing_quarter_is_named(middle_deg):
    (gap,) = gaps(spread(270, middle_deg + 45, middle_deg + 315)).itertuples()
    assert np.abs(wrap_deg([gap.from_deg - middle_deg + 45, gap.to_deg - middle_deg - 45])).max() <= 5
    assert (gap.finding, gap.photos) == ("missing", 0)


def test_a_few_photos_make_a_view_rare():
    assert gaps(spread(200)).empty
    azimuths_deg = np.append(spread(200, -150, 150), [179, -178])
    assert gaps(azimuths_deg)[["views", "finding", "photos"]].to_numpy().tolist() == [["rear", "rare", 2]]
    assert coverage(azimuths_deg).query("finding != 'present'").view.tolist() == ["rear"]


def test_gaps_never_overlap():
    counts = []
    for random in map(np.random.default_rng, range(30)):
        found = gaps(wrap_deg(np.degrees(random.vonmises(0, 1.5, 60))))
        covered = (np.arange(360)[:, None] - found.from_deg.to_numpy()) % 360 < (
            (found.to_deg - found.from_deg) % 360
        ).to_numpy()
        assert covered.sum(axis=1).max() <= 1
        counts.append(len(found))
    assert max(counts) > 1


@pytest.mark.parametrize(
    ("azimuths_deg", "name"),
    [([80, -95, 10], "side"), ([170, -175], "rear"), ([0, 45, 90], ""), ([np.nan, np.nan, 0], "other")],
)
def test_a_type_is_suggested_only_for_a_majority(azimuths_deg, name):
    assert suggested_type(np.array(azimuths_deg, float)) == name


def test_a_stray_is_set_apart_and_a_rare_view_is_not():
    layouts = planted(np.append(spread(97, -40, 40), [180, 0, 0]))[1]
    fit, rivals = np.full(100, 0.06), np.full(100, 0.07)  # as for watches, which are all close-ups
    layouts.descriptors[97] = 0.95 * layouts.descriptors[0] + 0.3 * layouts.descriptors[97]
    rivals[98], fit[99], rivals[99] = 0.12, 0.0, 0.0
    assert list(np.flatnonzero(strays(fit, rivals, layouts, least_cosine=0.04))) == [98, 99]


def test_views_take_turns_and_weigh_the_same():
    azimuths_deg = np.array([*[0.0] * 10, 90, 91, 180, np.nan])
    strata = Strata.by_azimuth(azimuths_deg, np.arange(14.0))
    assert list(strata.chosen(6)) == [9, 12, 11, 8, 10, 7]
    assert sorted(strata.chosen(99)) == list(range(13))
    assert np.add.reduceat(strata.weights(), [0, 10, 12, 13]) == pytest.approx([13 / 3] * 3 + [0])


@pytest.mark.parametrize(
    ("category", "name", "is_round"),
    [
        ("012.Grand_piano", "a grand piano", False),
        ("wine-bottles", "a wine bottles", True),
        ("apple", "an apple", True),
        ("teapot", "a teapot", False),
        ("007", "a 007", False),
    ],
)
def test_a_folders_name_gives_the_words(category, name, is_round):
    found = wording(category, ObjectWords())
    assert (found.name, found.named_round) == ([name], is_round)
    assert not wording(category, ObjectWords(front="a label")).named_round
