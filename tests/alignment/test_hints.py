from dataclasses import replace

import numpy as np
import pytest

from smooth_places import RANK, VIEWS, look, panoramas_of, rooms, with_mirrors
from whichway.alignment.agreement import HEADINGS
from whichway.alignment.detector import columns_of, standardised
from whichway.alignment.hints import Hints
from whichway.alignment.selection import select, try_starts
from whichway.angles import direction_deg, wrap_deg, yaws_deg
from whichway.config.methods import Part, Search
from whichway.kernels.basis import Basis, flatten
from whichway.model.profile import Profile
from whichway.model.viewpoint import Viewpoint
from whichway.symmetry import ASYMMETRIC, ISOTROPIC, ONE_AXIS, TWO_AXES

apart_deg = ASYMMETRIC.error_deg
THING = np.random.default_rng(7).normal(size=(3, 16))


def aligned(panoramas, hints=None, symmetry="II"):
    search = Search(Part("joint", {"max_starts": 4}), Part("ridge"), symmetry, True)
    return select(panoramas, search, try_starts(panoramas, search), hints)


def furnished(count, seed=0, size=1):
    """Rooms of a faint layout, each with a thing that stands anywhere. Returns them and the things' yaws."""
    random = np.random.default_rng([seed, 1])
    thing_deg = random.uniform(-180, 180, count)
    seen = size * np.exp(-0.5 * (direction_deg(yaws_deg(VIEWS), thing_deg[:, None]) / 20) ** 2)
    columns = 2 + seen[..., None, None] * THING + 0.3 * random.normal(size=(count, VIEWS, *THING.shape))
    panoramas = panoramas_of(rooms(ONE_AXIS, count, noise=3, seed=seed)[0])
    return replace(panoramas, columns=columns.astype(np.float32)), thing_deg


@pytest.mark.parametrize("kind", ["pins", "photos"])
def test_hints_find_a_thing_that_the_layout_does_not(kind):
    panoramas, thing_deg = furnished(20)
    hints = Hints(dict(enumerate(thing_deg[:4]))) if kind == "pins" else Hints(examples=2 + THING[None])
    found = aligned(panoramas, hints)
    assert found.front == "turned"
    assert apart_deg(found.headings.heading_deg, thing_deg).mean() < 8
    assert apart_deg(aligned(panoramas).headings.heading_deg, thing_deg).mean() > 60


@pytest.mark.parametrize("seed", range(3))
def test_a_few_panoramas_do_not_outvote_their_words(seed):
    vectors, front_deg, _ = rooms(ONE_AXIS, 8, noise=2, seed=seed)
    front_deg[:2] += 180  # in two, the thing stands at the other end
    words = np.exp(-0.5 * (direction_deg(yaws_deg(HEADINGS), front_deg[:, None]) / 25) ** 2)
    words = standardised(words - words.mean(axis=1, keepdims=True)).astype(np.float32)
    found = aligned(panoramas_of(vectors), Hints(words=words))
    assert apart_deg(found.headings.heading_deg, front_deg).max() < 30


def test_side_cells_join_the_column_that_they_face():
    cells = np.zeros((1, 12, 1, 3, 1))
    cells[0, 4, 0, 2] = cells[0, 5, 0, 1] = cells[0, 6, 0, 0] = 1
    assert columns_of(cells, 90).ravel().tolist() == (np.arange(12) == 5).tolist()


@pytest.mark.parametrize("count", [1, 2, 5])
def test_pins_on_the_odd_panoramas_move_no_other(count):
    """The odd ones resemble the place only faintly, and backwards."""
    (usual, usual_deg, _), (odd, odd_deg, _) = rooms(ONE_AXIS, 25), rooms(ONE_AXIS, count, seed=1)
    panoramas = panoramas_of(np.concatenate([usual, 0.3 * odd + rooms(ISOTROPIC, count)[0]]))
    found = aligned(panoramas, Hints(dict(enumerate(wrap_deg(odd_deg + 180), start=25))))
    assert found.front == "kept"
    assert apart_deg(found.headings.heading_deg[:25], usual_deg).max() < 8
    assert apart_deg(found.headings.heading_deg[25:], odd_deg + 180).max() < 1e-6


def test_one_pin_on_a_clear_panorama_turns_the_place():
    vectors, true_deg, _ = rooms(ONE_AXIS, 20)
    found = aligned(panoramas_of(vectors), Hints({3: true_deg[3] + 180}))
    assert found.front == "turned"
    assert apart_deg(found.headings.heading_deg, true_deg + 180).mean() < 5


def test_pins_that_agree_refine_the_front():
    vectors, true_deg, _ = rooms(ONE_AXIS, 20, noise=1.5)
    assert aligned(panoramas_of(vectors), Hints(dict(enumerate(true_deg[:5])))).front == "refined"


def test_of_two_axes_the_front_is_the_one_whose_ends_look_alike():
    """The most recognisable direction is a façade, but each façade also has looks of its own."""
    vectors, facade_deg, _ = rooms(TWO_AXES, 16, noise=0.3)
    across = np.cos(np.radians(direction_deg(yaws_deg(VIEWS), facade_deg[:, None])))[..., None]
    own = np.random.default_rng(3).normal(size=(16, 1, RANK))
    found = aligned(panoramas_of(vectors + with_mirrors(across**3 * own)), symmetry="III")
    assert TWO_AXES.error_deg(found.headings.heading_deg, facade_deg + 90).max() < 10


def test_confidence_falls_where_other_panoramas_would_name_another_front():
    tied = []
    for seed in range(5):
        vectors, true_deg, _ = rooms(ONE_AXIS, 16, noise=1, seed=seed)
        directions_deg = direction_deg(yaws_deg(VIEWS), true_deg[:, None])
        # Without its even harmonics, a place's back is exactly as recognisable as its front.
        even = (look(ONE_AXIS, directions_deg) + look(ONE_AXIS, directions_deg + 180)) / 2
        tied.append(aligned(panoramas_of(vectors - with_mirrors(even))))
        assert tied[-1].headings.confidence.max() <= tied[-1].certainty
    assert min(each.certainty for each in tied) <= 0.6
    assert aligned(panoramas_of(vectors)).certainty == 1


@pytest.mark.parametrize("square", [True, False])
def test_walls_are_used_only_where_fronts_gather_on_them(square):
    vectors, true_deg, _ = rooms(ONE_AXIS, 24, noise=1)
    walls_deg = wrap_deg(true_deg + (0 if square else np.linspace(-45, 45, 24)), 90)
    walls_deg[:2] = np.nan, wrap_deg(true_deg[1] + 30, 90)
    basis, similarity = Basis.fit(flatten({"own": vectors}), {"own": ("linear", 1)}, 1000, 1)
    panoramas = replace(panoramas_of(vectors), similarity=similarity)
    plain, found = aligned(panoramas), aligned(replace(panoramas, walls_deg=walls_deg))
    viewpoint = Viewpoint.from_arrays(Viewpoint.of(found, basis).arrays(), basis.kernel.terms)
    predicted = viewpoint.panorama_headings({"own": vectors}, walls_deg)

    assert found.on_walls == square
    for headings in (found.headings, predicted):
        assert (np.median(apart_deg(headings.heading_deg, true_deg)) < 1e-6) == square
        assert apart_deg(headings.heading_deg[:2], plain.headings.heading_deg[:2]).max() < 3


def test_a_profile_finds_the_thing_and_misses_it_in_another_kind_of_place():
    panoramas, thing_deg = furnished(30)
    profile = Profile.fit(panoramas, thing_deg, 1.0)
    (same, same_deg), (bare, _) = furnished(40, seed=1), furnished(40, seed=2, size=0)
    assert profile.familiar(same.columns).mean() >= 0.9
    assert not profile.familiar(bare.columns).any()
    assert apart_deg(yaws_deg(72)[profile.prior(same.columns, 72).argmax(axis=1)], same_deg).mean() < 6


def test_a_profile_of_few_sites_or_of_no_front_refuses_no_panorama_for_that():
    (panoramas, thing_deg), bare = furnished(30), furnished(20, seed=2, size=0)[0]
    assert (
        Profile.fit(replace(panoramas, groups=np.arange(30) % 3), thing_deg, 1.0).familiar(bare.columns).all()
    )
    frontless = Profile.fit(furnished(30, size=0)[0], np.full(30, np.nan), 0.0)
    assert frontless.familiar(bare.columns).mean() >= 0.9
    assert not frontless.familiar(bare.columns + THING).any()
