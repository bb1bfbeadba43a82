"""The truth that comes with each picture agrees with what the picture shows."""

import numpy as np
import pytest

from whichway.angles import direction_deg
from whichway.demo import catalog
from whichway.demo.places import PLACES, SUBJECTS, render_panorama, render_photo
from whichway.demo.rendering import camera
from whichway.demo.rendering.scene import Dice, Surface
from whichway.errors import WhichwayError
from whichway.io.duplicates import panorama_copies, panorama_signature
from whichway.panorama.turning import turn
from whichway.panorama.views import view
from whichway.symmetry import SYMMETRIES


def test_the_places_cover_every_type_and_the_scenes_are_all_shown():
    assert {catalog.SYMMETRY[place] for place in PLACES} == set(SYMMETRIES)
    assert tuple(SUBJECTS) == catalog.SCENES


@pytest.mark.parametrize("place", PLACES)
def test_a_seed_fixes_the_panorama(place):
    first, again, other = (render_panorama(place, seed, 128) for seed in (0, 0, 1))
    assert first.image.shape == (64, 128, 3)
    assert np.array_equal(first.image, again.image)
    assert first.heading_deg == again.heading_deg != other.heading_deg
    assert (first.surfaces[-1] != Surface.SKY).all()
    assert (first.surfaces == Surface.SKY).any() == (place in {"beach", "forest", "street"})


def test_a_street_is_open_to_the_sky_at_its_heading_and_behind():
    for seed in range(6):
        rendered = render_panorama("street", seed, 360)
        sky = (rendered.surfaces == Surface.SKY).sum(axis=0)
        directions = np.radians(direction_deg(np.arange(360) - 180, rendered.heading_deg))
        assert abs(np.angle(np.sum(sky * np.exp(2j * directions)), deg=True) / 2) < 10


def test_turning_a_room_by_its_truth_undoes_the_roll_and_the_mirror():
    rooms = [render_panorama("hotel_room", seed, 256) for seed in range(8)]
    assert {room.mirrored for room in rooms} == {False, True}
    for seed, room in enumerate(rooms):
        scene = PLACES["hotel_room"](Dice(f"panorama hotel_room {seed}"))
        upright = camera.panorama(scene, 256, 0, False)[0].astype(float)
        right, wrong = (
            turn(room.image, room.heading_deg, flip) for flip in (room.mirrored, not room.mirrored)
        )
        assert np.abs(right - upright).mean() < 2 < np.abs(wrong - upright).mean() / 4


def test_a_photo_shows_what_a_view_at_its_heading_shows():
    scene = PLACES["hotel_room"](Dice(0))
    photo = camera.photo(scene, (128, 96), 65.5, yaw_deg=50, pitch_deg=-8)[0].astype(float)
    cut = view(camera.panorama(scene, 1024, 20, False)[0], 70, 65.5, (128, 96), pitch_deg=-8)
    assert np.abs(photo - cut).mean() < 4


def test_panoramas_face_anywhere_but_photos_favour_the_front():
    rolled = np.array([render_panorama("corridor", seed, 16).heading_deg for seed in range(80)])
    chosen = np.array([render_photo("corridor", seed)[1] for seed in range(40)])
    assert abs(np.exp(1j * np.radians(rolled)).mean()) < 0.25
    assert np.cos(np.radians(chosen)).mean() > 0.35


def test_theatres_differ_enough_not_to_pass_for_copies():
    signatures = [panorama_signature(render_panorama("theatre", seed, 512).image) for seed in range(60)]
    assert len(set(panorama_copies(np.array(signatures)))) == 60


def test_variants_of_a_place_can_be_told_apart_by_colour():
    categories = catalog.place_categories(26)
    assert len(set(categories)) == 26
    assert categories[: len(PLACES)] == list(PLACES)

    def hues(category):
        means = np.array([render_panorama(category, seed, 32).image.mean(axis=(0, 1)) for seed in range(8)])
        return means / means.sum(axis=1, keepdims=True)

    first, second = hues("theatre-1"), hues("theatre-2")
    assert np.median(first[:, 1]) > second[:, 1].max()


def test_an_unknown_place_is_named():
    with pytest.raises(WhichwayError, match="Did you mean 'theatre'"):
        render_panorama("theater", 0)
