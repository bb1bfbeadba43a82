"""Type III: a long passage with doors down both sides and two ends alike."""

from whichway.demo.rendering.patterns import Pattern
from whichway.demo.rendering.scene import WHITE, Dice, Paint, Scene, shade, textured
from whichway.demo.scenery import props
from whichway.demo.scenery.settings import (
    cloth,
    flooring,
    indoor_floor,
    light_unevenly,
    room,
    wallpaper,
    wood,
)


def build(dice: Dice) -> Scene:
    width, length, height = dice.uniform(3, 4.2), dice.uniform(22, 36), dice.uniform(2.6, 3.3)
    walls, ceiling = (
        wallpaper(dice),
        textured(shade(WHITE, dice.uniform(0.3, 1)), Pattern.TILES, 0.6, dice.uniform(0, 0.25)),
    )
    scene = room(dice, (width, length, height), indoor_floor(dice), walls, ceiling)
    leaf = dice.choice([wood(dice), Paint(dice.colour(saturation=(0.2, 0.6)))])
    dado, panelling = dice.choice([0.15, 0.95]), Paint(shade(walls.colour, dice.uniform(0.45, 0.8)))
    for turn_deg in (0, 180):
        with scene.at(0, 0, turn_deg=turn_deg):
            scene.box((width / 2, 0, dado / 2), (0.04, length, dado), panelling)
            with scene.at(0, -length / 2):
                props.door(scene, leaf, width=1.5)
            y = -length / 2 + dice.uniform(1, 2)
            while y < length / 2 - 1:
                with scene.at(width / 2, y, turn_deg=-90):
                    _bay(scene, dice, leaf)
                y += dice.uniform(1.2, 1.7)
    if dice.chance(0.6):
        scene.box((0, 0, 0), (width / 2, length, 0.02), flooring(cloth(dice)))
    offset = dice.within(2)
    for y in range(-12, 13, 4):
        scene.box((0, y + offset, height), (0.5, 0.9, 0.08), props.LAMPLIGHT)
        scene.lamp((0, y + offset, height - 0.7), reach=1.6, power=0.35)
    scene.eye = (dice.within(0.08), 0, dice.uniform(1.35, 1.7))
    light_unevenly(scene, dice)
    return scene


def _bay(scene: Scene, dice: Dice, leaf: Paint) -> None:
    """Bays are drawn one by one: with a regular order, one door would tell where the next must be."""
    if dice.chance(0.45):
        own = Paint(dice.colour(saturation=(0.1, 0.55), value=(0.2, 1)))
        props.door(scene, dice.choice([leaf, own]))
    elif dice.chance(0.7):
        props.picture(scene, dice, dice.uniform(0.5, 1), dice.uniform(0.5, 0.8))
    elif dice.chance(0.5):
        with scene.at(0, 0.28):
            props.pot_plant(scene, dice)
