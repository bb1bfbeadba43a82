import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pictures import difference, marked, spot_direction, spot_pixel, texture
from whichway.angles import mirrored_views
from whichway.errors import WhichwayError
from whichway.panorama.averaging import average
from whichway.panorama.projection import paste
from whichway.panorama.turning import turn
from whichway.panorama.views import panorama_width, view, views

seeded = settings(derandomize=True, deadline=None, max_examples=20)
yaws = st.floats(-180, 180)
PANORAMA = texture(width=720, height=360)


@seeded
@given(yaws, st.floats(-22, 22), st.floats(-15, 15))
def test_a_spot_appears_where_the_pinhole_formula_says(yaw_deg, right_deg, up_deg):
    focal = 128 / math.tan(math.radians(65.5 / 2))
    x = focal * math.tan(math.radians(right_deg))
    y = -math.hypot(x, focal) * math.tan(math.radians(up_deg))
    cut = view(marked(yaw_deg + right_deg, up_deg), yaw_deg)
    assert spot_pixel(cut) == pytest.approx((127.5 + x, 95.5 + y), abs=0.2)


@seeded
@given(yaws, st.floats(-85, 85))
def test_positive_pitch_looks_up(yaw_deg, pitch_deg):
    cut = view(marked(yaw_deg, pitch_deg), yaw_deg, 80, (150, 200), pitch_deg)
    assert spot_pixel(cut) == pytest.approx((74.5, 99.5), abs=0.3)


def test_view_three_of_twelve_looks_a_quarter_turn_right():
    assert spot_pixel(views(marked(90))[3]) == pytest.approx((127.5, 95.5), abs=0.05)


@seeded
@given(st.sampled_from([4, 8, 12, 24]), st.integers(0, 23), st.sampled_from([0, 20]))
def test_rolling_by_whole_steps_renumbers_the_views_across_the_seam(count, steps, pitch_deg):
    rolled = views(np.roll(PANORAMA, steps * 720 // count, axis=1), count, pitch_deg=pitch_deg)
    expected = np.roll(views(PANORAMA, count, pitch_deg=pitch_deg), steps, axis=0)
    assert np.abs(rolled.astype(np.int16) - expected).max() <= 1


@pytest.mark.parametrize(("count", "width"), [(12, 1024), (7, 511), (12, 2500)])
def test_views_of_the_mirror_image_are_flipped_views(count, width):
    panorama = texture(width=width, height=width // 2)
    expected = views(panorama, count)[mirrored_views(count), :, ::-1]
    assert np.abs(views(panorama[:, ::-1], count).astype(np.int16) - expected).max() <= 1


def test_detail_finer_than_a_view_does_not_alias():
    stripes = np.zeros((2048, 4096, 3), np.uint8)
    stripes[:, ::2] = 255
    assert views(stripes, 2).std() < 1


def test_looking_up_shows_nothing_of_the_floor():
    panorama = np.zeros((32, 64, 3), np.uint8)
    panorama[16:] = 255
    assert view(panorama, 0, pitch_deg=90).max() == 0


def test_the_width_worth_decoding():
    assert [panorama_width(65.5, size) for size in [(256, 192), (640, 480)]] == [1024, 3072]
    with pytest.raises(WhichwayError, match="field of view"):
        view(PANORAMA, 0, fov_deg=180)


@seeded
@given(yaws, st.booleans())
def test_turning_brings_the_front_to_the_centre(heading_deg, mirrored):
    turned = turn(marked(heading_deg + 40), heading_deg, mirrored)
    assert spot_direction(turned) == pytest.approx((-40 if mirrored else 40, 0), abs=0.2)


@seeded
@given(yaws, st.floats(40, 100), st.floats(-15, 15))
def test_pasting_a_view_puts_it_back_and_nowhere_else(yaw_deg, fov_deg, pitch_deg):
    photo = view(PANORAMA, yaw_deg, fov_deg, pitch_deg=pitch_deg)
    pasted = paste(photo, np.zeros_like(PANORAMA), yaw_deg, fov_deg, pitch_deg)
    inside = pasted.any(axis=2)
    assert difference(pasted[inside], PANORAMA[inside]) < 1
    assert inside[180 - round(2 * pitch_deg)].sum() / 2 == pytest.approx(fov_deg, rel=0.06)


def test_average():
    assert (average(np.full((2, 4, 3), value, np.uint8) for value in (255, 255, 2)) == 171).all()
    with pytest.raises(WhichwayError):
        average([])
