"""Type II: the stage in front, rising rows of seats and a balcony behind, and two sides alike."""

from whichway.demo.rendering.patterns import Pattern
from whichway.demo.rendering.scene import Dice, Paint, Scene, shade, textured
from whichway.demo.scenery import props
from whichway.demo.scenery.settings import flooring, glowing, light_unevenly, plaster, room, wood

ROW_DEPTH = 1.15
SEAT_WIDTH = 0.62


def build(dice: Dice) -> Scene:
    width, depth, height = dice.uniform(12, 19), dice.uniform(17, 24), dice.uniform(7, 11)
    carpet = textured(dice.colour(value=(0.2, 0.8)), Pattern.DIAMONDS, 0.5)
    walls = textured(dice.colour((-20, 50), (0.1, 0.65), (0.2, 1)), Pattern.MOTTLE, 5, 0.12)
    ceiling = textured(dice.colour((20, 50), (0.1, 0.4), (0.3, 0.8)), Pattern.TILES, 2.5, 0.4)
    scene = room(dice, (width, depth, height), carpet, walls, ceiling)
    trim = Paint(dice.colour((35, 48), (0.3, 0.7), (0.65, 0.95)), casts_shadow=False)
    with scene.at(0, depth / 2, turn_deg=180):
        _stage(scene, dice, width, height, trim)
    rake = dice.uniform(0.16, 0.3)
    _stalls(scene, dice, width, depth, rake, carpet)
    balustrade = textured(trim.colour, Pattern.STRIPES, 0.4, 0.45)._replace(casts_shadow=False)
    scene.box((0, 1.5 - depth / 2, height * 0.66), (width, 3, 1), balustrade)
    bays, pier = dice.randint(3, 7), dice.uniform(0.4, 1)
    for side in (-1, 1):
        scene.box((0, side * depth / 2, height / 2), (width, 0.02, height), plaster(dice))
        for bay in range(bays):
            y = (bay + 0.5) / bays * (depth - 5) - depth / 2
            scene.box((side * width / 2, y, height / 2), (0.5, pier, height), trim)
            scene.ball((side * (width / 2 - 0.35), y, height * 0.5), (0.35, 0.35, 0.5), props.LAMPLIGHT)
    scene.ball((0, 0, height), (2, 2, 1), props.LAMPLIGHT)
    scene.lamp((0, 0, height - 2), reach=5, power=0.3)
    row = dice.uniform(2.5, 5.5)
    scene.eye = (dice.within(0.15), depth / 2 - 7 - row * ROW_DEPTH, row * rake + dice.uniform(1.55, 2.2))
    light_unevenly(scene, dice)
    return scene


def _stage(scene: Scene, dice: Dice, width: float, height: float, trim: Paint) -> None:
    opening, top = width * dice.uniform(0.62, 0.75), height * dice.uniform(0.7, 0.82)
    velvet = dice.colour(dice.choice([(-12, 8), (-12, 8), (35, 50), (150, 260)]), (0.7, 0.9), (0.5, 0.85))
    curtain = textured(velvet, Pattern.FOLDS, 2.2, 0.65)._replace(casts_shadow=False)
    scene.box((0, 2.2, 0.5), (width, 4.4, 1), wood(dice))
    backdrop = Paint(
        dice.colour((190, 300), value=(0.15, 0.95)),
        dice.colour((-40, 50), value=(0.4, 1)),
        Pattern.CLOUDS,
        (14, 9),
    )
    scene.box((0, 0.1, top / 2), (opening, 0.2, top), glowing(backdrop))
    drawn = opening * dice.uniform(0.15, 0.35)
    for side in (-1, 1):
        scene.box((side * (opening - drawn) / 2, 2.4, top / 2), (drawn, 0.2, top), curtain)
        scene.box((side * (opening + 0.7) / 2, 2.7, top / 2), (0.7, 0.6, top), trim)
    scene.box((0, 2.6, top - 0.6), (opening, 0.2, 1.2), curtain)
    scene.box((0, 2.7, top + 0.35), (opening + 1.8, 0.8, 0.7), trim)
    for _ in range(dice.randint(0, 4)):
        with scene.at(dice.within(opening / 3), dice.uniform(2.8, 3.8), 1):
            props.person(scene, dice)
    scene.lamp((0, 5, 3), reach=4, power=dice.uniform(0.2, 0.7))


def _stalls(scene: Scene, dice: Dice, width: float, depth: float, rake: float, carpet: Paint) -> None:
    plush = Paint(dice.colour(dice.choice([(-15, 10), (20, 50), (150, 260)]), (0.3, 0.85), (0.4, 1)))
    frame = Paint(shade(plush.colour, 0.5))
    aisle = dice.uniform(0.5, 1)  # half its width
    seats = int((width / 2 - 1 - aisle) / SEAT_WIDTH)
    for row in range(int((depth - 7) / ROW_DEPTH) + 1):
        with scene.at(0, depth / 2 - 7 - row * ROW_DEPTH, row * rake):
            scene.box((0, 0, -2), (width, ROW_DEPTH, 4.02), flooring(carpet))
            for side in (-1, 1):
                scene.box(
                    (side * (aisle + seats * SEAT_WIDTH / 2), 0, 0.25), (seats * SEAT_WIDTH, 0.5, 0.4), frame
                )
                for seat in range(seats):
                    x = side * (aisle + (seat + 0.5) * SEAT_WIDTH)
                    scene.cylinder((x, -0.29, 0.68), (0.6, 0.76, 0.1), frame, tilt_deg=78)
                    scene.ball((x, -0.24, 0.69), (0.54, 0.7, 0.2), plush, tilt_deg=78)
                    scene.ball((x, 0.05, 0.45), (0.55, 0.55, 0.2), plush)
