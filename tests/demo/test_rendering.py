"""The ray caster against geometry worked out by hand."""

import numpy as np
import pytest

from whichway.demo.rendering import camera
from whichway.demo.rendering.scene import Dice, Light, Paint, Scene, Shape
from whichway.demo.rendering.tracing import intersect
from whichway.demo.scenery import forest

WHITE = Paint((1.0, 1.0, 1.0))


def empty_scene():
    scene = Scene()
    scene.eye = (0, 0, 0)
    return scene


def middle(mask):
    """Where a mask lies, in pixels from the top left corner: `seen` samples that corner of each pixel."""
    rows, columns = np.nonzero(mask)
    return columns.mean(), rows.mean()


@pytest.mark.parametrize(
    ("heading_deg", "mirrored", "yaw_deg"), [(0, False, 45), (70, False, 115), (70, True, 25)]
)
def test_a_ball_to_the_front_right_lands_at_its_yaw_and_pitch(heading_deg, mirrored, yaw_deg):
    scene = empty_scene()
    scene.ball((5, 5, 5 * np.sqrt(2) * np.tan(np.radians(20))), (1, 1, 1), WHITE)
    image, seen = camera.panorama(scene, 720, heading_deg, mirrored)
    expected = np.array([360 + 2 * yaw_deg, 180 - 2 * 20])
    assert middle(seen == 0) == pytest.approx(expected, abs=0.3)
    assert np.add(middle(image[..., 0] > 100), 0.5) == pytest.approx(expected, abs=0.3)


def test_washes_scale_their_own_sides_blend_between_and_burn_nothing_out():
    scene = empty_scene()
    scene.ball((0, 0, -100), (1, 1, 1), WHITE)
    scene.light = Light(zenith=(0.8, 0.4, 0.4), horizon=(0.8, 0.4, 0.4))
    scene.wash(-90, 0, (0.5, 0.5, 0.25))
    scene.wash(90, 0, (2, 1.5, 1))
    horizon = camera.panorama(scene, 720, 0, False)[0][180] / 255
    assert horizon[180] == pytest.approx((0.4, 0.2, 0.1), abs=0.01)
    assert horizon[540] == pytest.approx((0.8 * 2 / 1.8, 0.5, 0.4), abs=0.01)
    assert horizon[360, 1] == pytest.approx(0.4, abs=0.01)


def test_a_photo_is_a_pinhole_projection():
    scene = empty_scene()
    scene.ball((10, -2, 1), (0.5, 0.5, 0.5), WHITE)
    seen = camera.photo(scene, (400, 300), fov_deg=90, yaw_deg=90, pitch_deg=0)[1]
    assert middle(seen == 0) == pytest.approx((200 + 200 * 0.2, 150 - 200 * 0.1), abs=0.3)
    raised = camera.photo(scene, (400, 300), fov_deg=90, yaw_deg=90, pitch_deg=np.degrees(np.arctan(0.1)))[1]
    assert middle(raised == 0)[1] == pytest.approx(150, abs=0.3)


@pytest.mark.parametrize(
    ("shape", "tilt_deg", "area"),
    [
        (Shape.BOX, 0, 4),
        (Shape.BALL, 0, np.pi),
        (Shape.CYLINDER, 0, 4),
        (Shape.CYLINDER, 90, np.pi),
        (Shape.CONE, 0, 2),
        (Shape.CONE, 90, np.pi),
        (Shape.CONE, -90, np.pi),
    ],
)
def test_a_distant_solid_has_the_area_of_its_outline(shape, tilt_deg, area):
    scene = empty_scene()
    scene.add(shape, (0, 200, 0), (2, 2, 2), WHITE, tilt_deg=tilt_deg)
    seen = camera.photo(scene, (400, 400), np.degrees(2 * np.arctan(2 / 200)), 0, 0)[1]
    assert 16 * (seen == 0).mean() == pytest.approx(area, rel=0.03)


def test_nested_frames_turn_to_the_right_and_are_undone():
    scene = empty_scene()
    with scene.at(1, 0, turn_deg=90), scene.at(0, 2, 3):
        scene.box((1, 0, 0), (1, 1, 1), WHITE)
    scene.box((1, 0, 0), (1, 1, 1), WHITE)
    assert [solid.centre for solid in scene.solids] == [pytest.approx((3, -1, 3)), (1, 0, 0)]


def test_a_shadow_falls_away_from_the_sun():
    scene = empty_scene()
    scene.light = Light(ambient=0.2, sun=0.8, towards_sun=(0.6, 0, 0.8), visibility=1e9)
    scene.box((0, 0, -5), (100, 100, 2), WHITE)
    scene.ball((0, 4, 0), (1, 1, 1), WHITE)
    image, seen = camera.panorama(scene, 720, 0, False)
    column, row = middle((seen == 0) & (image[..., 0] < 100) & (np.arange(360)[:, None] > 200))
    # The shadow is centred on (-3, 4, -4).
    assert (column - 360) / 2 == pytest.approx(np.degrees(np.arctan2(-3, 4)), abs=1)
    assert (180 - row) / 2 == pytest.approx(np.degrees(np.arctan2(-4, 5)), abs=1)


@pytest.mark.parametrize("width", [32, 500])
def test_tiles_miss_no_solid(width):
    scene = forest.build(Dice(0))
    seen = camera.panorama(scene, width, 0, False)[1].ravel()
    rays = np.ascontiguousarray(camera._sphere(width)[:-1, :-1].reshape(-1, 3).T)
    everything = np.arange(len(scene.solids), dtype=np.int32)
    hits = intersect(camera._world(scene, 1.0).solids, everything, np.zeros_like(rays), rays, len(seen))[1]
    assert np.array_equal(seen, hits)


def test_edges_are_anti_aliased():
    scene = empty_scene()
    scene.box((0, 5, 0), (3, 0.01, 3), WHITE._replace(glow=1), roll_deg=10)
    image = camera.photo(scene, (100, 100), 60, 0, 0)[0]
    assert len(np.unique(image[..., 0])) >= 6
