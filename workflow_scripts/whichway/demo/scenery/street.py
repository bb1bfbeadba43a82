"""Type III: a road that runs both ways between two rows of shops. Cars park facing either way."""

from whichway.demo.rendering.patterns import Pattern
from whichway.demo.rendering.scene import BLACK, WHITE, Dice, Paint, Scene, shade, textured
from whichway.demo.scenery import props
from whichway.demo.scenery.settings import flooring, light_unevenly, outdoors

REACH = 70  # how far the buildings go each way
STOREY = 3.0


def build(dice: Dice) -> Scene:
    asphalt = textured(dice.colour((200, 240), (0, 0.1), (0.2, 0.8)), Pattern.GRAIN, 4, 0.25)
    scene = outdoors(dice, asphalt, sun_within_deg=5, visibility=350)
    kerb, pavement, storeys = dice.uniform(3.8, 6), dice.uniform(2, 3.5), dice.randint(1, 4)
    paving = flooring(textured(dice.colour((20, 45), (0.03, 0.25), (0.35, 0.9)), Pattern.TILES, 0.9, 0.25))
    marking, offset = flooring(Paint(dice.choice([WHITE, (0.92, 0.78, 0.25)]))), dice.within(3)
    for dash in range(-48, 49, 6):
        scene.box((0, dash + offset, 0), (0.15, 3, 0.02), marking)
    trees = dice.randint(0, 5)
    for turn_deg in (0, 180):
        with scene.at(0, 0, turn_deg=turn_deg):
            scene.box((kerb + 10, 0, 0), (20, 400, 0.26), paving)
            y = -REACH + dice.within(4)
            while y < REACH:
                width = dice.uniform(6, 11)
                with scene.at(kerb + pavement + dice.uniform(0, 0.5), y + width / 2, turn_deg=-90):
                    _building(scene, dice, width, storeys + dice.randint(0, 2))
                y += width
            _kerbside(scene, dice, kerb, trees)
    # Far off the middle, a near side and a far side would be a direction to learn.
    scene.eye = (dice.within(0.3), 0, dice.uniform(1.7, 2.5))
    light_unevenly(scene, dice)
    return scene


def _building(scene: Scene, dice: Dice, width: float, storeys: int) -> None:
    colour = dice.colour(dice.choice([(5, 50), (5, 50), (0, 360)]), (0.1, 0.55), (0.3, 1))
    glass = dice.colour((195, 220), (0.25, 0.5), (0.15, 0.45))
    if colour[1] < 0.4:  # dark walls have lit windows
        glass = dice.colour((40, 52), (0.2, 0.5), (0.9, 1))
    upper, bays = storeys * STOREY, round(width / dice.uniform(2, 2.8))
    scene.box((0, -4, 1.8), (width, 8, 3.6), textured(shade(colour, 0.85), Pattern.BRICKS, 2, 0.25))
    scene.box(
        (0, -4, 3.6 + upper / 2),
        (width, 8, upper),
        Paint(colour, glass, Pattern.WINDOWS, (width / bays, STOREY)),
    )
    scene.box((0, -4, 3.75 + upper), (width, 8.6, 0.3), Paint(shade(colour, dice.choice([0.5, 1.1]))))
    side, accent = dice.choice([-1, 1]), dice.colour(saturation=(0.6, 0.9))
    scene.box((side * 0.8, 0, 1.6), (width - 2.8, 0.1, 1.9), Paint(glass, WHITE, Pattern.TILES, (1.5, 2)))
    scene.box((-side * (width / 2 - 1), 0, 1.25), (1.1, 0.1, 2.3), Paint(shade(accent, 0.6)))
    if dice.chance(0.5):
        awning = Paint(accent, WHITE, Pattern.STRIPES, (0.7, 1), glow=0.3)
        scene.box((0, 0.55, 3), (width - 0.8, 1.4, 0.08), awning, tilt_deg=30)
    else:
        scene.box((0, 0.05, 3.1), (width - 1, 0.2, 0.65), Paint(accent, WHITE, Pattern.DOTS, (0.55, 0.65)))


def _kerbside(scene: Scene, dice: Dice, kerb: float, trees: int) -> None:
    for slot in dice.sample(range(-6, 7), dice.randint(1, 4)):
        with scene.at(kerb - 1, slot * 6 + dice.within(0.6), turn_deg=dice.choice([0, 180])):
            props.car(scene, dice)
    for _ in range(trees):
        with scene.at(kerb + 0.7, dice.within(45)):
            props.broadleaf(scene, dice, dice.uniform(4.5, 6.5), props.foliage(dice))
    offset = dice.within(9)
    for y in range(-36, 37, 18):
        scene.cylinder((kerb + 0.3, y + offset, 2.2), (0.11, 0.11, 4.4), Paint(BLACK))
        scene.ball((kerb + 0.3, y + offset, 4.55), (0.42, 0.42, 0.42), props.LAMPLIGHT)
    for _ in range(dice.randint(0, 4)):
        with scene.at(kerb + dice.uniform(1, 1.7), dice.within(25), 0.13, dice.choice([0, 180])):
            props.person(scene, dice)
