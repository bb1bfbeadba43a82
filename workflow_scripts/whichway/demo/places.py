"""Panoramas and photos of the demo's places. Every seed gives another place of the same kind."""

from typing import NamedTuple

import numpy as np

from whichway.demo import catalog
from whichway.demo.rendering import camera
from whichway.demo.rendering.patterns import Pattern
from whichway.demo.rendering.scene import Dice, Scene, Surface, shade
from whichway.demo.scenery import beach, corridor, forest, hotel_room, street, theatre
from whichway.errors import require_known
from whichway.io.arrays import Array, Image
from whichway.panorama.pose import LEVEL, Tilt
from whichway.symmetry import SYMMETRIES

PHOTO_SIZE = (384, 288)


class Rendered(NamedTuple):
    image: Image
    heading_deg: float  # the yaw of the front
    mirrored: bool
    surfaces: Array  # a Surface for each pixel


PLACES = {
    "beach": beach.build,
    "corridor": corridor.build,
    "forest": forest.build,
    "hotel_room": hotel_room.build,
    "street": street.build,
    "theatre": theatre.build,
}

# What each scene category shows: a place, and the directions in it.
SUBJECTS = {
    "bed": ("hotel_room", [0]),
    "dunes": ("beach", [180]),
    "hallway": ("corridor", [0, 180]),
    "sea": ("beach", [0]),
    "seats": ("theatre", [180]),
    "shopfront": ("street", [-90, 90]),
    "stage": ("theatre", [0]),
    "trees": ("forest", [0]),
}


def render_panorama(place: str, seed: int | str, width: int = 1024, tilt_deg: Tilt = LEVEL) -> Rendered:
    """A place, or a variant such as `street-2`, rolled at random. Half of those with no axis are mirrored."""
    dice = Dice(f"panorama {place} {seed}")
    scene, symmetry = _build(place, dice)
    heading_deg = dice.within(180)
    mirrored = not SYMMETRIES[symmetry].reflects and dice.chance(0.5)
    image, seen = camera.panorama(scene, width, heading_deg, mirrored, tilt_deg)
    surfaces = np.array([*(solid.paint.surface for solid in scene.solids), Surface.SKY], np.uint8)
    return Rendered(image, heading_deg, mirrored, surfaces.take(seen))


def render_photo(place: str, seed: int | str) -> tuple[Image, float]:
    """A photo of a fresh place, and how far right of the front it looks. Photographers favour the front."""
    dice = Dice(f"photo {place} {seed}")
    heading_deg = dice.gauss(0, 20) if dice.chance(0.6) else dice.within(180)
    return _snapshot(place, dice, heading_deg), heading_deg


def render_scene(category: str, seed: int | str) -> Image:
    """A photo of one of the SUBJECTS."""
    dice = Dice(f"scene {category} {seed}")
    place, directions_deg = SUBJECTS[category]
    return _snapshot(place, dice, dice.choice(directions_deg) + dice.within(20))


def _snapshot(place: str, dice: Dice, heading_deg: float) -> Image:
    scene, _ = _build(place, dice)
    return camera.photo(scene, PHOTO_SIZE, dice.uniform(52, 78), heading_deg, dice.gauss(-2, 4))[0]


def _build(category: str, dice: Dice) -> tuple[Scene, str]:
    name, variant = catalog.place_and_variant(category)
    require_known("demo place", name, PLACES)
    scene = PLACES[name](dice)
    if variant:
        _restyle(scene, variant)
    return scene, catalog.SYMMETRY[name]


def _restyle(scene: Scene, variant: int) -> None:
    """Give the light this variant's colour, and the larger solids its pattern."""
    hue_deg = variant * 137.5  # the golden angle keeps any number of hues apart
    scene.light = scene.light._replace(tint=Dice(0).colour((hue_deg, hue_deg), (0.3, 0.3), (1.1, 1.1)))
    patterns = [Pattern.CHECKS, Pattern.DOTS, Pattern.BRICKS, Pattern.DIAMONDS, Pattern.STRIPES]
    pattern = patterns[variant % len(patterns)]
    for number, solid in enumerate(scene.solids):
        if max(solid.size) > 2.5 and solid.paint.surface != Surface.GROUND:  # a grid would point somewhere
            paint = solid.paint._replace(
                second=shade(solid.paint.colour, 0.65), pattern=pattern, repeat=(0.8, 0.8)
            )
            scene.solids[number] = solid._replace(paint=paint)
