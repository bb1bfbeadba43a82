import math
from functools import cache

import cv2
import numpy as np
import pytest

from pictures import save, texture, xmp
from whichway.angles import wrap_deg
from whichway.demo.places import render_panorama
from whichway.panorama.levelling import find_pose, read_pose, tilt_of, up_ray
from whichway.panorama.pose import LEVEL, correction
from whichway.panorama.projection import level
from whichway.panorama.reading import fill_poles


@cache
def shot(place, tilt=LEVEL, seed=1):
    """Rendered by a tilted camera, so that no resampling gives the tilt away."""
    return render_panorama(place, seed, tilt_deg=tilt)


def assert_faces_the_walls(pose, rendered):
    assert -45 < pose.walls_deg <= 45
    assert abs(wrap_deg(pose.walls_deg - rendered.heading_deg, 90)) < 0.3


@pytest.mark.parametrize(
    ("place", "tilt"),
    [("hotel_room", (12, -7)), ("corridor", (-25, 18)), ("street", (0, 4)), ("hotel_room", (6, 171))],
)
def test_tilt_and_walls_are_found(place, tilt):
    pose = find_pose(shot(place, tilt).image)
    assert correction(pose) == pytest.approx(tilt, abs=0.3)
    assert_faces_the_walls(pose, shot(place, tilt))


def test_trees_give_the_tilt_but_no_walls():
    pose = find_pose(shot("forest", (12, -7)).image)
    assert correction(pose) == pytest.approx((12, -7), abs=0.7)
    assert math.isnan(pose.walls_deg)


def test_a_floor_that_is_laid_askew_is_not_taken_for_the_walls():
    assert_faces_the_walls(find_pose(shot("hotel_room", seed=0).image), shot("hotel_room", seed=0))


def test_a_slight_tilt_is_measured_but_left_alone():
    pose = find_pose(shot("hotel_room", (1, -1)).image)
    assert pose[:2] == pytest.approx((1, -1), abs=0.2)
    assert correction(pose) == LEVEL


@pytest.mark.parametrize("place", ["beach", "corridor", "forest", "hotel_room", "street", "theatre"])
def test_level_panoramas_stay_as_they_are_with_or_without_their_poles(place):
    image = shot(place, seed=7).image
    assert not find_pose(image).levelled
    assert not find_pose(fill_poles(image[140:-140], 140, 512)).levelled


def one_leaning_fence():
    image = np.full((512, 1024, 3), 150, np.uint8)
    for column in range(480, 520, 8):
        cv2.line(image, (column, 200), (column + 15, 300), (0, 0, 0), 2, cv2.LINE_AA)
    return image


def spoked_logo():
    image = texture(0, 1024, 512)
    image[-48:] = (np.arange(1024) // 16 % 2 * 255)[:, None]
    return level(image, 5, 0)


@pytest.mark.parametrize(
    "image",
    [
        np.zeros((512, 1024, 3), np.uint8),
        np.random.default_rng(0).integers(256, size=(512, 1024, 3), dtype=np.uint8),
        one_leaning_fence(),
        spoked_logo(),
    ],
    ids=["black", "noise", "fence", "logo"],
)
def test_without_lines_on_several_sides_the_tags_decide(image):
    assert correction(find_pose(image)) is None
    assert correction(find_pose(image, (9, 3))) == (9, 3)


def test_the_pixels_of_a_tiny_file_are_not_taken_for_lines(tmp_path):
    file = save(tmp_path / "tiny.jpg", texture(0, 64, 32), xmp=xmp(PosePitchDegrees=9))
    assert correction(read_pose(file)[0]) == (9, 0)


@pytest.mark.parametrize(
    ("true", "tagged", "undone"),
    [
        ((12, -7), (11, -7.5), (11, -7.5)),  # near enough
        ((0, 90), (0, 90), (0, 90)),  # on its side, where a wall's axis looks like the vertical
        ((6, 171), (6, 171), (6, 171)),
        ((12, -7), (-12, 7), (12, -7)),
        (LEVEL, (8, -5), LEVEL),  # levelled by an editor that kept the tags
        (LEVEL, (0, 180), LEVEL),
        (LEVEL, (45, 0), LEVEL),
    ],
)
def test_tags_stand_unless_the_pixels_contradict_them(true, tagged, undone):
    pose = find_pose(shot("hotel_room", true).image, tagged)
    assert correction(pose) == pytest.approx(undone, abs=0.2)
    assert pose.levelled == (undone != LEVEL)
    assert_faces_the_walls(pose, shot("hotel_room", true))


def test_turning_flipping_and_enlarging_a_file_change_nothing_else():
    image = shot("street", (12, -7)).image
    pose = find_pose(image)
    assert find_pose(image.copy()) == pose
    flipped = pose.pitch_deg, -pose.roll_deg, -pose.walls_deg
    assert find_pose(image[:, ::-1])[:3] == pytest.approx(flipped, abs=0.1)
    right, up, forward = up_ray(pose[:2])
    assert find_pose(np.roll(image, 256, axis=1))[:2] == pytest.approx(
        tilt_of((forward, up, -right)), abs=0.1
    )
    assert read_pose(cv2.resize(image, (3000, 1500)))[0][:3] == pytest.approx(pose[:3], abs=0.2)
