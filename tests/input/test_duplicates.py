import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pictures import recompressed, texture
from whichway.io import duplicates
from whichway.io.duplicates import panorama_copies, panorama_signature, photo_copies, photo_signature
from whichway.panorama.projection import level

PLACES = [texture(seed, blobs=48) for seed in range(6)]


def panorama_sets(panoramas):
    return panorama_copies(np.array([panorama_signature(panorama) for panorama in panoramas])).tolist()


def photo_sets(photos):
    return photo_copies(np.array([photo_signature(photo) for photo in photos])).tolist()


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.integers(0, 5), st.integers(0, 1023), st.booleans(), st.floats(0.6, 1.2), st.floats(-1.5, 1.5))
def test_another_frame_of_one_spot_is_a_copy(place, roll, mirrored, exposure, tilt_deg):
    frame = np.roll(cv2.resize(level(PLACES[place], tilt_deg, 0), (1024, 512)), roll, axis=1)
    frame[220:380, 100:150] = 40  # a passer-by
    frame = cv2.convertScaleAbs(frame[:, ::-1] if mirrored else frame, alpha=exposure)
    assert panorama_sets([*PLACES, cv2.resize(recompressed(frame, 50), (512, 256))]) == [*range(6), place]


def test_a_shared_sky_and_car_join_nothing():
    streets = [place.copy() for place in PLACES]
    for street in streets:
        street[:70], street[180:] = PLACES[0][:70], PLACES[0][180:]
    assert panorama_sets(streets) == list(range(6))


def test_resized_and_recompressed_photos_are_copies():
    copies = [cv2.resize(PLACES[4], (200, 100)), recompressed(PLACES[1], 25), PLACES[4]]
    assert photo_sets([*PLACES, *copies]) == [*range(6), 4, 1, 4]


def test_different_things_before_one_backdrop_stay():
    photos = [PLACES[0].copy() for _ in PLACES]
    for photo, thing in zip(photos, PLACES, strict=True):
        photo[96:160, 208:304] = thing[:64, :96]
    assert photo_sets(photos) == list(range(6))


@pytest.mark.parametrize("sets", [panorama_sets, photo_sets])
def test_blank_images_and_none(sets):
    black = np.zeros_like(PLACES[0])
    assert sets([black, PLACES[0], black]) == [0, 1, 0]
    assert sets([]) == []


def test_copies_of_copies_are_one_set_in_any_order_and_block_size(monkeypatch):
    monkeypatch.setattr(duplicates, "BLOCK", 2)
    between = PLACES[0]
    darker, lighter = between - 6, between + 6
    assert photo_sets([darker, PLACES[1], lighter]) == [0, 1, 2]
    assert photo_sets([darker, PLACES[1], lighter, PLACES[2], between]) == [0, 1, 0, 3, 0]
    assert photo_sets([between, PLACES[1], lighter, PLACES[2], darker]) == [0, 1, 0, 3, 0]
