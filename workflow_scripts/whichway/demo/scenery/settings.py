"""What every place starts from: open ground under a sky, or a room."""

from whichway.demo.rendering.patterns import Pattern
from whichway.demo.rendering.scene import Dice, Light, Paint, Point, Scene, Surface, textured


def outdoors(dice: Dice, ground: Paint, sun_within_deg: float, visibility: float) -> Scene:
    """Level ground in any weather, with the sun in any direction but this close to the zenith."""
    scene, overcast = Scene(), dice.random() ** 2
    warmth, blue = dice.within(0.05), 0.65 - 0.5 * overcast
    scene.light = Light(
        ambient=dice.uniform(0.66, 0.82),
        sun=0.4 - 0.25 * overcast,
        towards_sun=dice.overhead(sun_within_deg),
        tint=(1 + warmth, 1, 1 - warmth),
        zenith=dice.colour((205, 222), (blue, blue + 0.1), (0.7, 0.92)),
        horizon=dice.colour(dice.choice([(195, 215), (195, 215), (20, 45)]), (0.05, 0.2), (0.88, 0.98)),
        visibility=visibility * dice.uniform(0.6, 1.5),
        clouds=dice.uniform(0.3, 1),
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
        towards_sun=dice.overhead(25),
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


def flooring(paint: Paint) -> Paint:
    return paint._replace(surface=Surface.GROUND, casts_shadow=False)


def glowing(paint: Paint) -> Paint:
    return paint._replace(glow=1.0, casts_shadow=False)


def wood(dice: Dice) -> Paint:
    return textured(dice.colour((18, 38), (0.35, 0.7), (0.3, 0.8)), Pattern.BARK, 1.5)


def cloth(dice: Dice) -> Paint:
    pattern = dice.choice([Pattern.MOTTLE, Pattern.STRIPES, Pattern.DIAMONDS, Pattern.CHECKS])
    return textured(dice.colour(saturation=(0.3, 0.7)), pattern, dice.uniform(0.2, 0.4), 0.25)


def indoor_floor(dice: Dice) -> Paint:
    return dice.choice(
        [
            textured(wood(dice).colour, Pattern.PLANKS, dice.uniform(1, 1.8), 0.35),
            textured(dice.colour(saturation=(0.1, 0.5), value=(0.3, 0.7)), Pattern.GRAIN, 2, 0.3),
            textured(dice.colour(saturation=(0.2, 0.6), value=(0.3, 0.7)), Pattern.DIAMONDS, 0.6),
            textured(dice.colour((20, 50), (0, 0.25), (0.6, 0.9)), Pattern.TILES, 0.6, 0.35),
        ]
    )


def wallpaper(dice: Dice) -> Paint:
    pattern = dice.choice([Pattern.MOTTLE, Pattern.MOTTLE, Pattern.STRIPES, Pattern.DIAMONDS])
    repeat = 3 if pattern == Pattern.MOTTLE else 0.3
    return textured(dice.colour(saturation=(0.05, 0.35), value=(0.55, 0.98)), pattern, repeat, 0.06)
