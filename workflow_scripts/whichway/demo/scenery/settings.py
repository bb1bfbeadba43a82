"""What every place starts from: open ground under a sky, or a room."""

from collections.abc import Sequence
from typing import NamedTuple

from whichway.demo.rendering.patterns import Pattern
from whichway.demo.rendering.scene import Colour, Dice, Light, Paint, Point, Scene, Span, Surface, textured


class Weather(NamedTuple):
    zenith: tuple[Span, Span, Span]  # hue, saturation and value
    horizon: tuple[Span, Span, Span]
    ambient: Span
    sun: float
    tint: Colour
    clouds: float


CLEAR = Weather(
    ((205, 222), (0.5, 0.75), (0.7, 0.95)),
    ((195, 215), (0.1, 0.25), (0.9, 1)),
    (0.66, 0.8),
    0.34,
    (1.02, 1, 0.97),
    1,
)
GREY = Weather(
    ((200, 230), (0.05, 0.25), (0.3, 0.75)),
    ((190, 220), (0, 0.1), (0.5, 0.95)),
    (0.65, 0.95),
    0.12,
    (0.97, 1, 1.03),
    0.7,
)
SUNSET = Weather(
    ((220, 290), (0.3, 0.6), (0.4, 0.7)),
    ((5, 40), (0.45, 0.7), (0.9, 1)),
    (0.55, 0.75),
    0.15,
    (1.12, 0.92, 0.84),
    0.5,
)
NIGHT = Weather(
    ((220, 250), (0.6, 0.8), (0.08, 0.25)),
    ((205, 260), (0.4, 0.7), (0.2, 0.4)),
    (0.5, 0.8),
    0.2,
    (0.9, 0.95, 1.1),
    0.15,
)


def outdoors(
    dice: Dice,
    ground: Paint,
    sun_within_deg: float,
    visibility: float,
    weathers: Sequence[Weather] = (CLEAR, CLEAR, CLEAR, GREY, SUNSET, NIGHT),
) -> Scene:
    """Level ground under a sky, with the sun in any direction but this close to the zenith."""
    scene, weather = Scene(), dice.choice(weathers)
    scene.light = Light(
        ambient=dice.uniform(*weather.ambient),
        sun=weather.sun,
        towards_sun=dice.overhead(sun_within_deg),
        tint=weather.tint,
        zenith=dice.colour(*weather.zenith),
        horizon=dice.colour(*weather.horizon),
        visibility=visibility * dice.uniform(0.6, 1.5),
        clouds=weather.clouds * dice.uniform(0.5, 1),
        cloud_shift=(dice.random(), dice.random()),
    )
    scene.box((0, 0, -5), (3000, 3000, 10), flooring(ground))
    return scene


def room(dice: Dice, size: Point, floor: Paint, walls: Paint, ceiling: Paint) -> Scene:
    """A room of this inner width, depth and height, centred on the origin and lit from above."""
    scene, (width, depth, height) = Scene(), size
    warmth = dice.uniform(-0.02, 0.07)
    scene.light = Light(
        ambient=dice.uniform(0.58, 0.74),
        sun=0.2,
        towards_sun=dice.overhead(10),
        tint=(1 + warmth, 1, 1 - warmth),
    )
    scene.box((0, 0, -0.5), (width + 1, depth + 1, 1), flooring(floor))
    ceiling = ceiling._replace(surface=Surface.CEILING, casts_shadow=False)
    scene.box((0, 0, height + 0.5), (width + 1, depth + 1, 1), ceiling)
    walls = walls._replace(casts_shadow=False)
    for side in (-1, 1):
        scene.box((side * (width + 1) / 2, 0, height / 2), (1, depth + 1, height + 1), walls)
        scene.box((0, side * (depth + 1) / 2, height / 2), (width + 1, 1, height + 1), walls)
    return scene


def light_unevenly(scene: Scene, dice: Dice) -> None:
    """Pools of light and shade, each brighter or darker, and warmer or cooler.

    They are drawn independently all round: one bright side in every picture would be a direction to learn.
    """
    start_deg = dice.within(180)
    for number in range(10):
        stops = dice.choice([-1.5, 1.1]) * dice.uniform(0.4, 1)
        gain, warmth = 2**stops, 2 ** dice.within(0.3)
        pitch_deg = (-1) ** number * 20
        scene.wash(start_deg + 36 * number, pitch_deg, (gain * warmth, gain, gain / warmth))


def flooring(paint: Paint) -> Paint:
    return paint._replace(surface=Surface.GROUND, casts_shadow=False)


def glowing(paint: Paint) -> Paint:
    return paint._replace(glow=1.0, casts_shadow=False)


def wood(dice: Dice) -> Paint:
    return textured(dice.colour((18, 38), (0.15, 0.7), (0.25, 0.98)), Pattern.BARK, 1.5)


def cloth(dice: Dice) -> Paint:
    pattern = dice.choice([Pattern.MOTTLE, Pattern.STRIPES, Pattern.DIAMONDS, Pattern.CHECKS])
    return textured(dice.colour(saturation=(0.2, 0.6)), pattern, dice.uniform(0.2, 0.4), 0.25)


def indoor_floor(dice: Dice) -> Paint:
    return dice.choice(
        [
            textured(wood(dice).colour, Pattern.PLANKS, dice.uniform(1, 1.8), 0.35),
            textured(dice.colour(saturation=(0.1, 0.5), value=(0.2, 0.9)), Pattern.GRAIN, 2, 0.3),
            textured(dice.colour(saturation=(0.2, 0.6), value=(0.2, 0.9)), Pattern.DIAMONDS, 0.6),
            textured(dice.colour((20, 50), (0, 0.25), (0.6, 0.9)), Pattern.TILES, 0.6, 0.35),
        ]
    )


def plaster(dice: Dice) -> Paint:
    return Paint(wallpaper(dice).colour, casts_shadow=False)


def wallpaper(dice: Dice) -> Paint:
    pattern = dice.choice([Pattern.MOTTLE, Pattern.MOTTLE, Pattern.STRIPES, Pattern.DIAMONDS])
    repeat = 3 if pattern == Pattern.MOTTLE else 0.3
    return textured(dice.colour(saturation=(0.05, 0.4), value=(0.25, 1)), pattern, repeat, 0.06)
