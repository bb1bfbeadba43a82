import math

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from pictures import band_tags, difference, marked, save, spot_direction, texture, xmp
from whichway.errors import PhotoError, UnusableImageError
from whichway.panorama.identity import identify
from whichway.panorama.reading import read_panorama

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
    ("tags", "reason", "is_photo"),
    [
        (
            band_tags(512, 128, 256) | {"FullPanoWidthPixels": 1024, "FullPanoHeightPixels": 512},
            "a sweep of 180°",
            True,
        ),
        (
            band_tags(512, 20, 256) | {"FullPanoWidthPixels": 640, "FullPanoHeightPixels": 320},
            "a sweep of 288°",
            False,
        ),
        ({"ProjectionType": "stereographic"}, "its projection is stereographic", False),
        ({"ProjectionType": "rectilinear"}, "its projection is rectilinear", True),
    ],
)
def test_what_is_tagged_as_no_full_circle_is_named(tmp_path, tags, reason, is_photo):
    path = save(tmp_path / "a.jpg", PANORAMA, xmp=xmp(**tags))
    with pytest.raises(UnusableImageError, match=reason) as raised:
        identify(path)
    assert isinstance(raised.value, PhotoError) is is_photo
    assert identify(path, trusted=True).preview.shape == (256, 512, 3)


@pytest.mark.parametrize(
    "tags", [band_tags(512, 30, 200), band_tags(512, 200, 128), band_tags(512, "NaN", 128)]
)
def test_tags_that_do_not_fit_place_nothing(tmp_path, tags):
    assert (
        "centred on the horizon" in identify(save(tmp_path / "a.jpg", PANORAMA[:128], xmp=xmp(**tags))).note
    )
    with pytest.raises(PhotoError):
        identify(save(tmp_path / "a.jpg", PANORAMA[:100, :400], xmp=xmp(**tags)))


def test_tags_are_believed_without_a_seam(tmp_path):
    part = PANORAMA[:128, :256]
    assert not identify(save(tmp_path / "a.jpg", part, xmp=xmp(ProjectionType="equirectangular"))).note
    with pytest.raises(PhotoError):
        identify(part)
