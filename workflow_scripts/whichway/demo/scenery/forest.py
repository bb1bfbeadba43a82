"""Type IV: trees scattered evenly all round, under a sun so high that no direction stands out."""

from whichway.demo.rendering.patterns import Pattern
from whichway.demo.rendering.scene import Dice, Paint, Scene, textured
from whichway.demo.scenery import props
from whichway.demo.scenery.settings import outdoors


def build(dice: Dice) -> Scene:
    hue_deg, conifers = dice.choice([35, 80, 100, 115]), dice.random()
    grass, earth = (
        dice.colour((65, 105), (0.45, 0.7), (0.5, 0.7)),
        dice.colour((25, 60), (0.5, 0.7), (0.25, 0.45)),
    )
    scene = outdoors(dice, Paint(grass, earth, Pattern.GRAIN, (7, 7)), sun_within_deg=0, visibility=130)
    for count, nearest, furthest, clumps in ((22, 5, 14, 5), (70, 14, 40, 2)):
        for _ in range(count):
            with scene.at(*dice.around(nearest, furthest), turn_deg=dice.within(180)):
                if dice.chance(conifers):
                    props.conifer(scene, dice, dice.uniform(8, 14), props.foliage(dice, 130))
                else:
                    props.broadleaf(scene, dice, dice.uniform(7, 13), props.foliage(dice, hue_deg), clumps)
    for _ in range(50):
        thicket = props.foliage(dice, hue_deg)._replace(repeat=(9, 9), casts_shadow=False)
        scene.ball((*dice.around(45, 60), 2), (14, 14, dice.uniform(12, 24)), thicket, dice.within(180))
    for _ in range(45):
        size = dice.uniform(0.4, 1.4)
        rock = textured(dice.colour((30, 60), (0, 0.15), (0.5, 0.7)), Pattern.MOTTLE, 1, 0.4)
        paint = rock if dice.chance(0.3) else props.foliage(dice)._replace(repeat=(1.5, 1.5))
        scene.ball((*dice.around(3, 20), 0.1), (size * 1.3, size, size * 0.8), paint, dice.within(180))
    scene.eye = (0, 0, dice.uniform(1.4, 1.9))
    return scene
