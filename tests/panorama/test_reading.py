import math

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from pictures import band_tags, difference, marked, save, spot_direction, texture, xmp
from whichway.errors import UnusableImageError
from whichway.panorama.reading import is_panorama, read_panorama
from whichway.panorama.views import view

seeded = settings(derandomize=True, deadline=None, max_examples=20)
PANORAMA = texture()


@pytest.mark.parametrize("size", [(256, 128), (512, 258), (514, 256), (2001, 1000), (4100, 2050)])
def test_any_size_near_two_to_one(tmp_path, size):
    path = save(tmp_path / "a.jpg", cv2.resize(PANORAMA, size))
    assert difference(read_panorama(path, 512), PANORAMA) < 2


def test_an_array_is_read_like_a_file(tmp_path):
    assert np.array_equal(
        read_panorama(PANORAMA, 128), read_panorama(save(tmp_path / "a.png", PANORAMA), 128)
    )
    with pytest.raises(UnusableImageError, match="not 2:1"):
        read_panorama(PANORAMA[:100], 128)


def test_orientation_comes_before_the_shape(tmp_path):
    exif = Image.Exif()
    exif[274] = 6
    assert (
        difference(read_panorama(save(tmp_path / "a.jpg", np.rot90(PANORAMA), exif=exif), 512), PANORAMA) < 2
    )


@seeded
@given(st.integers(10, 150), st.integers(300, 512), st.sampled_from([1, 4]), st.booleans(), st.booleans())
def test_a_band_is_placed_by_its_tags(tmp_path_factory, top, bottom, shrunk_by, elements, renamed):
    tags = band_tags(1024 * shrunk_by, top * shrunk_by, (bottom - top) * shrunk_by)
    packet = xmp(elements, "ns1" if renamed else "GPano", **tags)
    path = save(tmp_path_factory.mktemp("band") / "a.jpg", marked(50, 20)[top:bottom], xmp=packet)
    assert spot_direction(read_panorama(path, 1024)) == pytest.approx((50, 20), abs=0.1)


@seeded
@given(st.floats(-30, 30), st.floats(-30, 30), st.floats(-130, 130))
def test_levelling_follows_the_photo_sphere_specification(tmp_path_factory, pitch_deg, roll_deg, yaw_deg):
    # There the pose is R_X(pitch) R_Y(roll), with X to the right, Y ahead and Z up.
    about_x = cv2.Rodrigues(np.array([math.radians(pitch_deg), 0, 0]))[0]
    about_y = cv2.Rodrigues(np.array([0, math.radians(roll_deg), 0]))[0]
    x, y, z = (about_x @ about_y).T @ [math.sin(math.radians(yaw_deg)), math.cos(math.radians(yaw_deg)), 0]
    tilted = marked(math.degrees(math.atan2(x, y)), math.degrees(math.asin(z)))
    packet = xmp(PosePitchDegrees=pitch_deg, PoseRollDegrees=roll_deg)
    path = save(tmp_path_factory.mktemp("tilt") / "a.jpg", tilted, xmp=packet)
    assert spot_direction(read_panorama(path, 1024)) == pytest.approx((yaw_deg, 0), abs=0.15)


@pytest.mark.parametrize(
    ("rows", "tags", "reason"),
    [
        (128, {}, "512x128 pixels is not 2:1"),
        (256, band_tags(512, 128, 256) | {"FullPanoWidthPixels": 1024}, "a sweep of 180°"),
        (128, band_tags(512, 30, 200), "does not fit its GPano tags"),
        (128, band_tags(512, 200, 128), "does not fit its GPano tags"),
        (128, band_tags(512, "NaN", 128), "no GPano tags place it"),
        (256, {"ProjectionType": "cylindrical"}, "cylindrical"),
    ],
)
def test_what_is_no_full_circle_is_named(tmp_path, rows, tags, reason):
    path = save(tmp_path / "a.jpg", PANORAMA[:rows], xmp=xmp(**tags))
    with pytest.raises(UnusableImageError, match=reason):
        read_panorama(path, 512)
    assert not is_panorama(path)


def test_a_panorama_is_told_from_a_wide_photo(tmp_path):
    panorama = PANORAMA.copy()
    panorama[:8] = 200  # the zenith is one point
    photo = view(panorama, 0, 100, (512, 256))
    framed = cv2.copyMakeBorder(photo[8:-8, 8:-8], 8, 8, 8, 8, cv2.BORDER_CONSTANT, value=(255, 255, 255))
    unevenly_exposed = (panorama * np.linspace(0.85, 1, 512)[:, None]).astype(np.uint8)
    for image, expected in [(panorama, True), (unevenly_exposed, True), (photo, False), (framed, False)]:
        assert is_panorama(image) is expected
        assert is_panorama(save(tmp_path / "a.jpg", image)) is expected
    assert not is_panorama(panorama[:200])
    assert is_panorama(save(tmp_path / "a.jpg", photo, xmp=xmp(ProjectionType="equirectangular")))
    assert is_panorama(save(tmp_path / "a.jpg", panorama[50:200], xmp=xmp(**band_tags(512, 50, 150))))
