"""Photos of objects from known directions, for canonical views.

Azimuth 0 looks at an object's front, and grows as the camera walks round to its own right.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from whichway.angles import wrap_deg
from whichway.demo.rendering import camera
from whichway.demo.rendering.patterns import Pattern
from whichway.demo.rendering.scene import Dice, Paint, Scene, textured
from whichway.demo.scenery import props
from whichway.demo.scenery.settings import CLEAR, GREY, indoor_floor, outdoors
from whichway.io.arrays import Image

SIZE = (256, 192)
PREFERRED_SHARE = 0.5
Box = tuple[int, int, int, int]  # xmin, ymin, xmax, ymax: pixel edges, from the top left


class Object(NamedTuple):
    build: Callable[[Scene, Dice], None]
    height: float
    span: float  # what a photo must hold from top to bottom, whatever the view
    azimuth_deg: float  # the preferred view
    elevation_deg: float


def _teapot(scene: Scene, dice: Dice) -> None:
    colour, belly, height = dice.colour(), dice.uniform(0.55, 0.68), dice.uniform(0.42, 0.54)
    glaze, pattern = Paint(colour), dice.choice([Pattern.PLAIN, Pattern.DOTS, Pattern.MOTTLE])
    scene.ball(
        (0, 0, height / 2), (belly, belly, height), Paint(colour, dice.colour(), pattern, (0.12, 0.12))
    )
    scene.cylinder((0, 0, 0.02), (0.32, 0.32, 0.04), glaze)
    scene.cylinder((0, 0, height - 0.02), (0.28, 0.28, 0.05), glaze)
    scene.ball((0, 0, height + 0.03), (0.08, 0.08, 0.08), glaze)
    scene.cone((0, belly / 2 + 0.1, height * 0.72), (0.17, 0.17, 0.5), glaze, tilt_deg=dice.uniform(40, 52))
    for angle_deg in range(-120, 121, 20):
        y, z = 0.15 * math.cos(math.radians(angle_deg)), 0.15 * math.sin(math.radians(angle_deg))
        scene.ball(
            (0, -belly / 2 - 0.03 - y, height * 0.55 + z), (0.06, 0.05, 0.12), glaze, tilt_deg=angle_deg
        )


OBJECTS = {
    "car": Object(props.car, height=1.2, span=4.4, azimuth_deg=45, elevation_deg=15),
    "chair": Object(props.chair, height=1.0, span=1.35, azimuth_deg=-30, elevation_deg=20),
    "teapot": Object(_teapot, height=0.5, span=1.05, azimuth_deg=90, elevation_deg=15),
}


def draw_view(name: str, seed: int | str) -> tuple[float, float]:
    """An azimuth and an elevation: half of the time near the preferred view, otherwise from anywhere."""
    dice, subject = Dice(f"view {name} {seed}"), OBJECTS[name]
    if dice.chance(PREFERRED_SHARE):
        return float(wrap_deg(dice.gauss(subject.azimuth_deg, 10))), subject.elevation_deg + dice.within(7)
    return dice.within(180), dice.uniform(5, 45)


def render_object(
    name: str, seed: int | str, azimuth_deg: float, elevation_deg: float, source: str = "outdoors"
) -> tuple[Image, Box]:
    """A photo and the object's box in it. The seed and source fix the object, its setting and the framing."""
    dice, subject = Dice(f"object {name} {source} {seed}"), OBJECTS[name]
    scene = BACKGROUNDS[source](dice)
    background = len(scene.solids)
    # The camera looks along y, and the object turns before it: no background gives the view away.
    with scene.at(0, 0, turn_deg=180 + azimuth_deg):
        subject.build(scene, dice)
    distance, elevation = subject.span * dice.uniform(2, 2.5), math.radians(elevation_deg)
    scene.eye = (0, -distance * math.cos(elevation), subject.height / 2 + distance * math.sin(elevation))
    image, seen = camera.photo(scene, SIZE, 38, dice.within(2), dice.within(1) - elevation_deg)
    rows, columns = np.nonzero(seen >= background)
    return image, (int(columns.min()), int(rows.min()), int(columns.max()) + 1, int(rows.max()) + 1)


def _park(dice: Dice) -> Scene:
    pattern = dice.choice([Pattern.GRAIN, Pattern.MOTTLE, Pattern.BRICKS])
    ground = textured(dice.colour((20, 110), (0.05, 0.5), (0.5, 0.85)), pattern, dice.uniform(1.5, 4))
    scene = outdoors(dice, ground, sun_within_deg=45, visibility=120, weathers=[CLEAR, GREY])
    for _ in range(dice.randint(0, 8)):
        with scene.at(dice.within(20), dice.uniform(15, 50)):
            props.broadleaf(scene, dice, dice.uniform(3, 7), props.foliage(dice))
    return scene


def _studio(dice: Dice) -> Scene:
    backdrop = Paint(dice.colour(saturation=(0, 0.2), value=(0.7, 0.95)))
    scene = outdoors(dice, indoor_floor(dice) if dice.chance(0.25) else backdrop, 35, 1e4, [CLEAR])
    scene.box((0, 8, 10), (100, 1, 20), backdrop._replace(casts_shadow=False, glow=0.8), dice.within(25))
    return scene


BACKGROUNDS = {"outdoors": _park, "studio": _studio}
