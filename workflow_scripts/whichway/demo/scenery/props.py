"""Things that several places share. Each stands on the origin and faces the front; walls are behind it."""

from whichway.demo.rendering.patterns import Pattern
from whichway.demo.rendering.scene import BLACK, WHITE, Dice, Paint, Scene, Surface, shade, textured
from whichway.demo.scenery.settings import glowing, wood

LAMPLIGHT = glowing(Paint((1.0, 0.95, 0.78)))


def foliage(dice: Dice, hue_deg: float = 100) -> Paint:
    colour = dice.colour((hue_deg - 18, hue_deg + 18), (0.5, 0.8), (0.5, 0.78))
    return textured(colour, Pattern.LEAVES, 3, 0.5)._replace(surface=Surface.POROUS)


def broadleaf(scene: Scene, dice: Dice, height: float, leaves: Paint, clumps: int = 5) -> None:
    girth, crown = height * dice.uniform(0.03, 0.05), height * 0.42
    scene.cylinder((0, 0, height * 0.35), (girth, girth, height * 0.7), _bark(dice), roll_deg=dice.within(2))
    for _ in range(clumps):
        size = crown * dice.uniform(0.6, 1.1)
        scene.ball(
            (*dice.around(0, crown / 2), height * dice.uniform(0.6, 0.88)), (size, size, size * 0.8), leaves
        )


def conifer(scene: Scene, dice: Dice, height: float, leaves: Paint) -> None:
    scene.cylinder((0, 0, height * 0.2), (height * 0.035, height * 0.035, height * 0.4), _bark(dice))
    for level, spread in ((0.42, 0.38), (0.62, 0.29), (0.82, 0.2)):
        scene.cone((0, 0, height * level), (height * spread, height * spread, height * 0.38), leaves)


def _bark(dice: Dice) -> Paint:
    return textured(dice.colour((20, 36), (0.25, 0.55), (0.35, 0.65)), Pattern.BARK, 1.5, 0.55)


def person(scene: Scene, dice: Dice) -> None:
    skin, shirt = Paint(dice.colour((20, 30), (0.3, 0.55), (0.4, 0.95))), Paint(dice.colour())
    trousers = Paint(dice.colour((200, 240), (0.1, 0.6), (0.15, 0.5)))
    for side in (-1, 1):
        scene.cylinder((side * 0.09, 0, 0.45), (0.16, 0.16, 0.9), trousers)
        scene.ball((side * 0.23, 0, 1.13), (0.11, 0.12, 0.64), shirt)
    scene.ball((0, 0, 1.15), (0.42, 0.28, 0.74), shirt)
    scene.ball((0, 0, 1.62), (0.19, 0.21, 0.24), skin)


def picture(scene: Scene, dice: Dice, width: float, height: float) -> None:
    scene.box((0, 0.02, 1.7), (width, 0.04, height), Paint(wood(dice).colour, casts_shadow=False))
    canvas = Paint(dice.colour(value=(0.7, 1)), dice.colour(), Pattern.CLOUDS, (1.5, 1.5), casts_shadow=False)
    scene.box((0, 0.03, 1.7), (width - 0.1, 0.04, height - 0.1), canvas)


def door(scene: Scene, paint: Paint, width: float = 0.9) -> None:
    scene.box((0, 0.02, 1.06), (width + 0.18, 0.06, 2.12), Paint(WHITE))
    scene.box((0, 0.03, 1.01), (width, 0.06, 2.02), paint)
    for z, height in ((0.5, 0.6), (1.42, 0.9)):
        scene.box((0, 0.04, z), (width - 0.3, 0.06, height), Paint(shade(paint.colour, 0.78)))


def pot_plant(scene: Scene, dice: Dice) -> None:
    height = dice.uniform(0.6, 1.1)
    scene.cylinder((0, 0, 0.18), (0.32, 0.32, 0.36), Paint(dice.colour((10, 30))))
    scene.ball((0, 0, 0.3 + height / 2), (0.5, 0.5, height), foliage(dice)._replace(repeat=(1, 1)))


def car(scene: Scene, dice: Dice) -> None:
    body, glass = Paint(dice.colour(saturation=(0, 0.9), value=(0.35, 0.95))), Paint((0.17, 0.23, 0.3))
    length, width, waist = dice.uniform(3.8, 4.6), dice.uniform(1.65, 1.85), dice.uniform(0.82, 0.98)
    cabin, back = length * dice.uniform(0.36, 0.48), -length * dice.uniform(0.08, 0.16)
    scene.box((0, 0, (waist + 0.25) / 2), (width, length, waist - 0.25), body)
    scene.box((0, back, waist + 0.22), (width - 0.2, cabin, 0.46), glass)
    scene.box((0, back + cabin / 2, waist), (width - 0.21, 0.63, 0.63), glass, tilt_deg=45)
    scene.box((0, back, waist + 0.47), (width - 0.16, cabin + 0.06, 0.06), body)
    for y in (back - cabin / 2 + 0.07, back):
        scene.box((0, y, waist + 0.22), (width - 0.17, 0.12, 0.46), body)
    scene.box((0, length / 2, waist - 0.24), (0.7, 0.04, 0.2), Paint(BLACK))
    scene.box((0, 0, 0.33), (width - 0.04, length + 0.16, 0.14), Paint((0.3, 0.3, 0.32)))
    for side in (-1, 1):
        scene.ball((side * width * 0.35, length / 2, waist - 0.2), (0.3, 0.1, 0.2), LAMPLIGHT)
        scene.box(
            (side * width * 0.35, -length / 2, waist - 0.18), (0.32, 0.04, 0.14), Paint((0.8, 0.1, 0.1))
        )
        scene.cylinder((0, side * length * 0.3, 0.34), (0.68, 0.68, width + 0.06), Paint(BLACK), roll_deg=90)
        scene.cylinder((0, side * length * 0.3, 0.34), (0.36, 0.36, width + 0.08), Paint(WHITE), roll_deg=90)


def chair(scene: Scene, dice: Dice) -> None:
    frame, cushion = wood(dice), Paint(dice.colour())
    width, top, leg = dice.uniform(0.42, 0.52), dice.uniform(0.88, 1.08), dice.uniform(0.035, 0.06)
    edge = (width - leg) / 2
    scene.box((0, 0, 0.43), (width + 0.01, width + 0.01, 0.05), frame)
    scene.box((0, 0.01, 0.47), (width - 0.04, width - 0.05, 0.04), cushion)
    for side in (-1, 1):
        scene.box((side * edge, edge, 0.21), (leg, leg, 0.42), frame)
        scene.box((side * edge, -edge, top / 2), (leg, leg, top), frame)
    if dice.chance(0.5):
        scene.box((0, -edge, top - 0.17), (width - leg, 0.03, 0.3), cushion)
    else:
        for drop in (0.05, 0.19, 0.33):
            scene.box((0, -edge, top - drop), (width - leg, 0.02, 0.07), frame)
