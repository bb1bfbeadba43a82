"""A scene is a list of painted solids under a light. Lengths are metres: x right, y front, z up."""

import colorsys
import math
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum
from functools import partialmethod
from random import Random
from typing import NamedTuple

from whichway.demo.rendering.patterns import Pattern

Point = tuple[float, float, float]
Colour = tuple[float, float, float]  # red, green and blue from 0 to 1
Span = tuple[float, float]

WHITE = (0.95, 0.95, 0.93)
BLACK = (0.07, 0.07, 0.08)


class Shape(IntEnum):
    BOX = 0
    BALL = 1
    CYLINDER = 2
    CONE = 3


class Surface(IntEnum):
    """What a pixel shows, in the classes of geometric context."""

    SKY = 0
    GROUND = 1
    VERTICAL = 2
    POROUS = 3
    CEILING = 4


class Paint(NamedTuple):
    colour: Colour
    second: Colour = BLACK
    pattern: Pattern = Pattern.PLAIN
    repeat: Span = (1.0, 1.0)  # the pattern's width and height
    glow: float = 0.0  # 1 shows the colour whatever the light
    surface: Surface = Surface.VERTICAL
    casts_shadow: bool = True


class Light(NamedTuple):
    ambient: float = 0.7
    sun: float = 0.35
    towards_sun: Point = (0.0, 0.0, 1.0)
    tint: Colour = (1.0, 1.0, 1.0)
    zenith: Colour = BLACK
    horizon: Colour = BLACK  # also the colour of haze
    visibility: float = 1e4  # the distance at which haze takes half of a colour
    clouds: float = 0.0
    cloud_shift: Span = (0.0, 0.0)


class Solid(NamedTuple):
    shape: Shape
    centre: Point
    size: Point
    angles_deg: Point  # turn, tilt and roll
    paint: Paint


def shade(colour: Colour, factor: float) -> Colour:
    return colour[0] * factor, colour[1] * factor, colour[2] * factor


def textured(colour: Colour, pattern: Pattern, repeat: float, contrast: float = 0.2) -> Paint:
    """One colour, which the pattern darkens."""
    return Paint(colour, shade(colour, 1 - contrast), pattern, (repeat, repeat))


class Dice(Random):
    """A seeded random generator that also draws colours and positions."""

    def colour(
        self, hue_deg: Span = (0, 360), saturation: Span = (0.3, 0.8), value: Span = (0.4, 0.9)
    ) -> Colour:
        hue = self.uniform(*hue_deg) / 360 % 1
        return colorsys.hsv_to_rgb(hue, self.uniform(*saturation), self.uniform(*value))

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def within(self, limit: float) -> float:
        return self.uniform(-limit, limit)

    def around(self, nearest: float, furthest: float) -> Span:
        """A point on the ground, in any direction from the origin."""
        angle, distance = self.within(math.pi), self.uniform(nearest, furthest)
        return distance * math.sin(angle), distance * math.cos(angle)

    def overhead(self, most_deg: float) -> Point:
        """A direction at most this far from straight up."""
        x, y = self.around(0, math.sin(math.radians(most_deg)))
        return x, y, math.sqrt(1 - x * x - y * y)


class Scene:
    def __init__(self) -> None:
        self.solids: list[Solid] = []
        self.lamps: list[tuple[float, ...]] = []  # x, y, z, reach, power
        self.washes: list[tuple[float, ...]] = []  # a direction, then gains of red, green and blue
        self.light = Light()
        self.eye: Point = (0.0, 0.0, 1.6)
        self._origin: Point = (0.0, 0.0, 0.0)
        self._turn_deg = 0.0

    def add(
        self,
        shape: Shape,
        centre: Point,
        size: Point,
        paint: Paint,
        turn_deg: float = 0.0,
        tilt_deg: float = 0.0,
        roll_deg: float = 0.0,
    ) -> None:
        """Add a solid whose top rolls to the right, then tilts to the front, before it all turns right."""
        angles_deg = (self._turn_deg + turn_deg, tilt_deg, roll_deg)
        self.solids.append(Solid(shape, self._placed(centre), size, angles_deg, paint))

    box = partialmethod(add, Shape.BOX)
    ball = partialmethod(add, Shape.BALL)
    cylinder = partialmethod(add, Shape.CYLINDER)
    cone = partialmethod(add, Shape.CONE)

    def lamp(self, centre: Point, reach: float, power: float) -> None:
        """A pool of light, half as bright at a distance of `reach`. It casts no shadows."""
        self.lamps.append((*self._placed(centre), reach, power))

    def wash(self, yaw_deg: float, pitch_deg: float, gain: Colour) -> None:
        """Brighten or dim what the eye sees around a direction. Neighbouring washes blend smoothly."""
        yaw, pitch = math.radians(yaw_deg), math.radians(pitch_deg)
        x, y = math.sin(yaw) * math.cos(pitch), math.cos(yaw) * math.cos(pitch)
        self.washes.append((x, y, math.sin(pitch), *gain))

    @contextmanager
    def at(self, x: float, y: float, z: float = 0.0, turn_deg: float = 0.0) -> Iterator[None]:
        """Move the origin and turn the axes to the right, for what is added inside the block."""
        before = self._origin, self._turn_deg
        self._origin, self._turn_deg = self._placed((x, y, z)), self._turn_deg + turn_deg
        yield
        self._origin, self._turn_deg = before

    def _placed(self, point: Point) -> Point:
        (x, y, z), (x0, y0, z0), turn = point, self._origin, math.radians(self._turn_deg)
        sin, cos = math.sin(turn), math.cos(turn)
        return x0 + x * cos + y * sin, y0 - x * sin + y * cos, z0 + z
