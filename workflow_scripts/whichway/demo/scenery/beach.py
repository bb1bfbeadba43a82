"""Type II: the sea in front, huts, palms and dunes behind, and the shore running off to both sides."""

from whichway.demo.rendering.patterns import Pattern
from whichway.demo.rendering.scene import WHITE, Dice, Paint, Scene, shade, textured
from whichway.demo.scenery import props
from whichway.demo.scenery.settings import flooring, light_unevenly, outdoors


def build(dice: Dice) -> Scene:
    sand = textured(
        dice.colour((34, 46), (0.15, 0.45), dice.choice([(0.75, 0.92), (0.35, 0.9)])), Pattern.GRAIN, 4, 0.17
    )
    scene = outdoors(dice, sand, sun_within_deg=20, visibility=1500)
    shore, land = dice.uniform(3, 7), -dice.uniform(9, 14)
    _sea(scene, dice, shore, sand)
    grass = props.foliage(dice, 80)._replace(repeat=(14, 14), casts_shadow=False)
    dunes, rise = dice.choice([grass, grass, sand._replace(repeat=(14, 14))]), dice.uniform(2, 14)
    for x in range(-200, 201, 25):
        size = (dice.uniform(40, 70), 30, rise * dice.uniform(0.7, 1.4))
        scene.ball((x + dice.within(8), land - dice.uniform(22, 30), 0), size, dunes)
    spacing = dice.uniform(3.4, 5)
    for number in range(-9, 10):
        if dice.chance(0.8):
            with scene.at(number * spacing, land):
                _hut(scene, dice)
    for _ in range(dice.randint(6, 12)):
        with scene.at(dice.within(30), land - dice.uniform(2, 5)):
            _palm(scene, dice)
    for _ in range(dice.randint(3, 7)):
        with scene.at(dice.choice([-1, 1]) * dice.uniform(4, 25), dice.uniform(land + 3, 0)):
            _parasol(scene, dice)
    for _ in range(dice.randint(0, 4)):
        with scene.at(
            dice.choice([-1, 1]) * dice.uniform(4, 20), dice.uniform(-4, shore), 0, dice.within(180)
        ):
            props.person(scene, dice)
    scene.eye = (0, 0, dice.uniform(1.5, 2))
    light_unevenly(scene, dice)
    return scene


def _sea(scene: Scene, dice: Dice, shore: float, sand: Paint) -> None:
    water = dice.choice([dice.colour((175, 215), (0.4, 0.85), (0.3, 0.9)), shade(scene.light.horizon, 0.8)])
    shallows = dice.colour((170, 195), (0.1, 0.5), (0.5, 0.9))
    bands = [
        (shore - 1, sand._replace(colour=shade(sand.colour, 0.85), second=shade(sand.colour, 0.75))),
        (shore, Paint(WHITE, shallows, Pattern.MOTTLE, (5, 2))),
        (shore + 0.8, Paint(shallows, WHITE, Pattern.WAVES, (12, 8))),
        (shore + 4, Paint(water, shallows, Pattern.WAVES, (30, 25))),
    ]
    for layer, (start, paint) in enumerate(bands, 1):
        scene.box((0, start + 700, layer * 0.01 - 5), (3000, 1400, 10), flooring(paint))
    foam = flooring(Paint(WHITE, shallows, Pattern.LEAVES, (4, 4)))
    for _ in range(30):
        size = (dice.uniform(4, 14), dice.uniform(0.5, 1.2), 0.25)
        scene.ball((dice.within(45), shore + dice.choice([0.2, 4, 9]) + dice.within(0.4), 0), size, foam)
    for _ in range(dice.randint(0, 4)):
        with scene.at(dice.within(70), dice.uniform(40, 100), turn_deg=90 + dice.within(40)):
            scene.ball((0, 0, 0.2), (2, 7, 1.5), Paint(dice.colour()))
            scene.cone((0, 0, 4.7), (0.2, 5, 7), Paint(WHITE, glow=0.7))


def _hut(scene: Scene, dice: Dice) -> None:
    colour = dice.colour(saturation=(0.35, 0.75), value=(0.75, 1))
    scene.box((0, 0, 1.15), (2.4, 2.4, 2.3), Paint(colour, WHITE, Pattern.STRIPES, (0.48, 1)))
    scene.box((0, 0, 2.3), (1.69, 2.38, 1.69), Paint(colour), roll_deg=45)
    for side in (-1, 1):
        scene.box((side * 0.68, 0, 2.88), (2.05, 2.7, 0.1), Paint(shade(colour, 0.45)), roll_deg=side * 45)
    scene.box((0, 1.2, 0.95), (0.85, 0.06, 1.9), Paint(shade(colour, 0.65)))


def _palm(scene: Scene, dice: Dice) -> None:
    height, leaves = dice.uniform(6, 10), props.foliage(dice, 110)
    scene.cylinder(
        (0, 0, height / 2), (0.32, 0.32, height), textured((0.55, 0.42, 0.3), Pattern.PLANKS, 2, 0.4)
    )
    for frond in range(8):
        with scene.at(0, 0, height, turn_deg=frond * 45 + dice.within(20)):
            droop = dice.uniform(-0.5, 0.8)
            scene.ball((0, 1.3, -droop), (0.7, 3.2, 0.25), leaves, tilt_deg=droop * 42)


def _parasol(scene: Scene, dice: Dice) -> None:
    scene.cylinder((0, 0, 1.1), (0.05, 0.05, 2.2), Paint(WHITE))
    scene.cone(
        (0, 0, 2.3), (2.5, 2.5, 0.6), Paint(dice.colour(saturation=(0.6, 0.9), value=(0.8, 1)), glow=0.4)
    )
    towel = Paint(dice.colour(value=(0.7, 1)), WHITE, Pattern.STRIPES, (0.3, 1))
    scene.box((dice.within(1), 0.5, 0.02), (0.8, 1.8, 0.04), towel, turn_deg=dice.within(20))
