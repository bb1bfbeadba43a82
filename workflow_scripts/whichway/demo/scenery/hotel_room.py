"""Type I. Facing the bed, the window is always on the right and the shelves and door on the left."""

from whichway.demo.rendering.patterns import Pattern
from whichway.demo.rendering.scene import BLACK, WHITE, Dice, Paint, Scene, shade, textured
from whichway.demo.scenery import props
from whichway.demo.scenery.settings import cloth, glowing, indoor_floor, light_unevenly, plaster, room, wood


def build(dice: Dice) -> Scene:
    width, depth, height = dice.uniform(4.4, 5.4), dice.uniform(4.4, 5.2), dice.uniform(2.8, 3.1)
    scene = room(dice, (width, depth, height), indoor_floor(dice), plaster(dice), Paint(WHITE, glow=0.3))
    for turn_deg, distance in ((0, depth), (90, width), (180, depth), (270, width)):
        with scene.at(0, 0, turn_deg=turn_deg):
            scene.box((0, distance / 2, height / 2), (6, 0.02, height), plaster(dice))
    with scene.at(dice.within(0.2), depth / 2, turn_deg=180):
        _bed(scene, dice, wood(dice))
    with scene.at(width / 2, dice.uniform(-0.1, 0.3), turn_deg=-90):
        _window(scene, dice, height)
    with scene.at(dice.uniform(-0.1, 0.2), -depth / 2):
        _desk(scene, dice, wood(dice))
    with scene.at(-width / 2, dice.uniform(-0.2, 0.3), turn_deg=90):
        _shelves(scene, dice, wood(dice))
    with scene.at(-width / 2 + dice.uniform(0.6, 0.8), -depth / 2):
        props.door(scene, wood(dice))
    if dice.chance(0.7):
        with scene.at(width / 2 - 0.45, depth / 2 - 0.45):
            props.pot_plant(scene, dice)
    with scene.at(width / 2 - 0.8, 0.8 - depth / 2, turn_deg=-45):
        _armchair(scene, dice)
    scene.ball((0, 0, height), (0.5, 0.5, 0.2), props.LAMPLIGHT)
    scene.lamp((0, 0, height - 0.8), reach=2.2, power=0.35)
    scene.eye = (dice.within(0.35), dice.uniform(-0.5, -0.1), dice.uniform(1.15, 1.5))
    light_unevenly(scene, dice)
    return scene


def _bed(scene: Scene, dice: Dice, timber: Paint) -> None:
    width, headboard, cover = dice.uniform(1.5, 2), dice.uniform(1.05, 1.3), cloth(dice)
    linen = dice.colour(saturation=(0, 0.3), value=(0.35, 1))
    scene.box((0, 0.05, headboard / 2), (width + 0.2, 0.1, headboard), timber)
    scene.box((0, 1.05, 0.17), (width - 0.05, 2, 0.3), timber)
    scene.box((0, 1.05, 0.45), (width, 2.05, 0.28), textured(linen, Pattern.MOTTLE, 2, 0.12))
    blanket = dice.uniform(0.6, 1.3)
    scene.box((0, 2.1 - blanket / 2, 0.43), (width + 0.05, blanket, 0.37), cover)
    for side in (-1, 1):
        scene.ball((side * width / 4, 0.3, 0.74), (width * 0.46, 0.5, 0.24), Paint(linen), tilt_deg=35)
        scene.box((side * width / 5, 0.55, 0.73), (0.36, 0.1, 0.32), cover, tilt_deg=-25)
        with scene.at(side * (width / 2 + 0.42), 0.25):
            scene.box((0, 0, 0.27), (0.45, 0.42, 0.54), timber)
            scene.cylinder((0, 0, 0.7), (0.07, 0.07, 0.32), Paint(BLACK))
            scene.cylinder((0, 0, 0.98), (0.3, 0.3, 0.26), props.LAMPLIGHT)
            scene.lamp((0, 0, 1.15), reach=0.5, power=0.5)
    with scene.at(0, 0, 0.15):
        props.picture(scene, dice, dice.uniform(0.7, 1.5), dice.uniform(0.5, 0.7))


def _window(scene: Scene, dice: Dice, height: float) -> None:
    width, night = dice.uniform(1.5, 2.3), dice.chance(0.35)
    sky = dice.colour((205, 230), (0.3, 0.6), (0.12, 0.3) if night else (0.85, 1))
    scene.box(
        (0, 0.02, 1.55), (width, 0.04, 1.4), glowing(Paint(sky, shade(sky, 1.5), Pattern.CLOUDS, (4, 3)))
    )
    for x in (-width / 6, width / 6):
        scene.box((x, 0.04, 1.55), (0.05, 0.06, 1.4), Paint(WHITE))
    scene.box((0, 0.08, 0.83), (width, 0.16, 0.05), Paint(WHITE))
    scene.box((0, 0.06, 0.42), (width * 0.6, 0.1, 0.5), textured(WHITE, Pattern.STRIPES, 0.08, 0.3))
    curtain = textured(dice.colour(saturation=(0, 0.7), value=(0.3, 1)), Pattern.FOLDS, 0.6, 0.5)
    for side in (-1, 1):
        scene.box((side * (width / 2 + 0.2), 0.1, height / 2), (0.75, 0.12, height - 0.15), curtain)
    scene.lamp((0, 0.8, 1.5), reach=1.5, power=0.0 if night else 0.3)


def _desk(scene: Scene, dice: Dice, timber: Paint) -> None:
    width, screen = dice.uniform(1.3, 1.6), dice.uniform(0.9, 1.3)
    scene.box((0, 0.28, 0.75), (width, 0.56, 0.05), timber)
    for side in (-1, 1):
        scene.box((side * (width / 2 - 0.22), 0.26, 0.37), (0.4, 0.5, 0.74), timber)
    scene.box((0, 0.05, 1.4), (screen, 0.06, screen * 0.58), Paint(BLACK))
    if dice.chance(0.5):
        programme = Paint(dice.colour(), dice.colour(), Pattern.CLOUDS, (2, 2))
        scene.box((0, 0.06, 1.4), (screen - 0.06, 0.06, screen * 0.58 - 0.06), glowing(programme))
    with scene.at(dice.within(0.2), 0.7, turn_deg=180 + dice.within(30)):
        props.chair(scene, dice)


def _shelves(scene: Scene, dice: Dice, timber: Paint) -> None:
    """Shelves that rise in steps towards the bed, so that one view of them shows if it is mirrored."""
    side, back = dice.uniform(0.4, 0.46), Paint(shade(timber.colour, 0.45))
    for column in range(6):
        for level in range(column + 1):
            with scene.at((2.5 - column) * side, 0.17, (level + 0.5) * side):
                scene.box((0, 0, 0), (side, 0.34, side), timber)
                scene.box((0, 0.01, 0), (side - 0.07, 0.34, side - 0.07), back)
                books = Paint(dice.colour(), dice.colour(), Pattern.STRIPES, (dice.uniform(0.06, 0.12), 1))
                width, height = dice.uniform(0.15, 0.3), dice.uniform(0.18, 0.28)
                scene.box((0, 0.02, 0.035 + (height - side) / 2), (width, 0.34, height), books)


def _armchair(scene: Scene, dice: Dice) -> None:
    cover = cloth(dice)
    scene.box((0, 0, 0.25), (0.7, 0.7, 0.4), cover)
    scene.box((0, -0.35, 0.6), (0.72, 0.18, 0.9), cover, tilt_deg=-8)
    for side in (-1, 1):
        scene.box((side * 0.4, 0, 0.35), (0.16, 0.74, 0.6), Paint(shade(cover.colour, 0.8)))
    scene.cylinder((0, -0.62, 0.8), (0.04, 0.04, 1.6), Paint(BLACK))
    scene.cone((0, -0.62, 1.75), (0.6, 0.6, 0.5), props.LAMPLIGHT)
