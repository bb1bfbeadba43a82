"""Panoramas and photos of a scene. Both come with the number of the solid at each pixel, -1 for the sky."""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from whichway.demo.rendering.patterns import atlas
from whichway.demo.rendering.raster import render
from whichway.demo.rendering.scene import Light, Scene
from whichway.demo.rendering.shading import World
from whichway.io.arrays import Array, Image
from whichway.panorama.pose import LEVEL, Tilt
from whichway.panorama.projection import rotation

SOLID = np.dtype(
    [
        ("form", "i4"),
        ("pattern", "i4"),
        ("centre", "f4", 3),  # from the eye
        ("half", "f4", 3),
        ("axes", "f4", (3, 3)),  # columns, from the centre to three faces
        ("inverse", "f4", (3, 3)),  # columns whose dot products with an offset give the solid's own axes
        ("colour", "f4", 3),
        ("second", "f4", 3),
        ("density", "f4", 2),  # repeats of the pattern per metre
        ("glow", "f4"),
    ]
)


def panorama(
    scene: Scene, width: int, heading_deg: float, mirrored: bool, tilt_deg: Tilt = LEVEL
) -> tuple[Image, Array]:
    """An equirectangular picture, (width/2, width). Once it is level, the front lies at this yaw."""
    camera = np.diag([-1 if mirrored else 1, 1, 1]) @ _rotations([(-heading_deg, 0, 0)])[0]
    tilting = rotation(*tilt_deg)[np.ix_([0, 2, 1], [0, 2, 1])]  # a scene's axes are right, forward and up
    return _shoot(scene, _sphere(width), camera @ tilting, 2 * np.pi / width)


def photo(
    scene: Scene, size: tuple[int, int], fov_deg: float, yaw_deg: float, pitch_deg: float
) -> tuple[Image, Array]:
    """A pinhole picture of (width, height), turned right of the scene's front and then upwards."""
    width, height = size
    pixel = 2 * np.tan(np.radians(fov_deg / 2)) / width
    x = (np.arange(width + 1, dtype=np.float32) - width / 2) * np.float32(pixel)
    z = (height / 2 - np.arange(height + 1, dtype=np.float32)[:, None]) * np.float32(pixel)
    y = 1 / np.sqrt(x * x + z * z + 1)
    return _shoot(scene, np.dstack([x * y, y, z * y]), _rotations([(yaw_deg, -pitch_deg, 0)])[0], pixel)


@lru_cache(maxsize=1)
def _sphere(width: int) -> Array:
    yaw = np.linspace(-np.pi, np.pi, width + 1)
    pitch = np.linspace(np.pi / 2, -np.pi / 2, width // 2 + 1)[:, None]
    rays = np.broadcast_arrays(np.sin(yaw) * np.cos(pitch), np.cos(yaw) * np.cos(pitch), np.sin(pitch))
    return np.dstack(rays).astype(np.float32)


def _shoot(scene: Scene, corners: Array, camera: Array, pixel: float) -> tuple[Image, Array]:
    tile = int(np.clip(0.5 / pixel, 1, 32))  # narrow enough for four planes to enclose it
    return render(_world(scene, float(pixel)), corners, np.ascontiguousarray(camera.T, np.float32), tile)


def _rotations(angles_deg: ArrayLike) -> Array:
    """A matrix for each (turn, tilt, roll), as Scene.add defines them."""
    angles = np.radians(angles_deg)
    result = np.eye(3)
    for angle, (i, j) in zip(angles.T, [(0, 1), (1, 2), (0, 2)], strict=True):
        step = np.tile(np.eye(3), (len(angles), 1, 1))
        step[:, i, i] = step[:, j, j] = np.cos(angle)
        step[:, i, j], step[:, j, i] = np.sin(angle), -np.sin(angle)
        result = result @ step
    return result


def _world(scene: Scene, pixel: float) -> World:
    forms, centres, sizes, angles_deg, paints = zip(*scene.solids, strict=True)
    colours, seconds, patterns, repeats, glows, _, casts = zip(*paints, strict=True)
    solids, rotations, half = np.empty(len(forms), SOLID), _rotations(angles_deg), np.divide(sizes, 2)
    solids["form"], solids["centre"], solids["half"] = forms, np.subtract(centres, scene.eye), half
    solids["axes"], solids["inverse"] = rotations * half[:, None], rotations / half[:, None]
    solids["colour"], solids["second"], solids["glow"] = colours, seconds, glows
    solids["pattern"], solids["density"] = patterns, np.divide(1, repeats)

    lamps = np.reshape(scene.lamps, (-1, 5)) - (*scene.eye, 0, 0)
    across = np.cross(scene.light.towards_sun, (0, 1, 0))
    across /= np.linalg.norm(across)
    sun_axes = np.column_stack([across, np.cross(scene.light.towards_sun, across), scene.light.towards_sun])
    # A whole number among the light's values would have Numba compile everything again.
    light = Light._make(tuple(map(float, v)) if isinstance(v, tuple) else float(v) for v in scene.light)
    casters = np.flatnonzero(casts).astype(np.int32)
    washes = np.array(scene.washes, np.float32).reshape(-1, 6)
    return World(
        solids, casters, lamps.astype(np.float32), washes, light, sun_axes.astype(np.float32), atlas(), pixel
    )
