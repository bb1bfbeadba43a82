"""Tiling grey patterns. A paint shows its first colour at 0 and its second at 1."""

from enum import IntEnum, auto
from functools import cache

import numpy as np

from whichway.io.arrays import Array

SIDE = 256
LEVELS = 9  # each half the side of the last, down to one texel


class Pattern(IntEnum):
    PLAIN = 0
    MOTTLE = auto()
    GRAIN = auto()
    CLOUDS = auto()
    LEAVES = auto()
    WAVES = auto()
    BARK = auto()
    FOLDS = auto()
    STRIPES = auto()
    PLANKS = auto()
    BRICKS = auto()
    TILES = auto()
    CHECKS = auto()
    DIAMONDS = auto()
    DOTS = auto()
    WINDOWS = auto()


def _noise(seed: int, falloff: float, stretch: float = 1.0) -> Array:
    """Noise of unit variance, smoother as `falloff` grows, drawn out sideways by `stretch`."""
    frequencies = np.fft.fftfreq(SIDE) * SIDE
    radius = np.hypot(frequencies[:, None], stretch * frequencies[None, :])
    white = np.random.default_rng(seed).standard_normal((SIDE, SIDE))
    noise = np.fft.ifft2(np.fft.fft2(white) * (radius > 0) / (radius + 3) ** falloff).real
    return noise / noise.std()


def _draw() -> dict[Pattern, Array]:
    v, u = (np.mgrid[:SIDE, :SIDE] + 0.5) / SIDE
    mottle, grain, fibres = _noise(1, 1.5), _noise(2, 0.8), _noise(3, 1.4, stretch=8)
    shades = np.random.default_rng(4).random((8, 8))
    course = (v * 8).astype(int)
    along = u * 4 + course % 2 / 2
    window = (abs(u - 0.5) < 0.24) & (abs(v - 0.5) < 0.3)
    return {
        Pattern.PLAIN: 0 * u,
        Pattern.MOTTLE: 0.5 + 0.22 * mottle,
        Pattern.GRAIN: 0.5 + 0.2 * grain + 0.12 * mottle,
        Pattern.CLOUDS: 0.1 + 0.6 * _noise(5, 2.0),
        Pattern.LEAVES: 0.5 + 0.45 * _noise(6, 1.1),
        Pattern.WAVES: 0.2 + 0.35 * _noise(7, 1.6, stretch=4),
        Pattern.BARK: 0.5 + 0.3 * fibres.T,
        Pattern.FOLDS: 0.5 + 0.3 * np.sin(8 * np.pi * u) + 0.2 * np.sin(14 * np.pi * u),
        Pattern.STRIPES: u < 0.5,
        Pattern.PLANKS: np.where(v * 8 % 1 < 0.07, 1, 0.1 + 0.6 * shades[course, 0] + 0.12 * fibres),
        Pattern.BRICKS: np.where(
            (v * 8 % 1 < 0.14) | (along % 1 < 0.07), 1, 0.45 * shades[course, along.astype(int)]
        ),
        Pattern.TILES: np.where((u < 0.04) | (v < 0.04), 1, 0.15 + 0.06 * mottle),
        Pattern.CHECKS: (u < 0.5) ^ (v < 0.5),
        Pattern.DIAMONDS: (abs(u - 0.5) + abs(v - 0.5)) % 0.5 < 0.14,
        Pattern.DOTS: np.hypot(u - 0.5, v - 0.5) < 0.28,
        Pattern.WINDOWS: window * np.where((abs(u - 0.5) < 0.015) | (abs(v - 0.6) < 0.012), 0.1, 1.1 - v / 3),
    }


@cache
def atlas() -> Array:
    """Every pattern at every level of detail, (patterns, LEVELS, SIDE, SIDE), each level in its corner."""
    drawn = _draw()
    level = np.clip([drawn[pattern] for pattern in Pattern], 0, 1)
    levels = np.zeros((len(Pattern), LEVELS, SIDE, SIDE), np.uint8)
    for number in range(LEVELS):
        side = SIDE >> number
        levels[:, number, :side, :side] = np.rint(255 * level)
        rows = level[:, ::2] + level[:, 1::2]
        level = (rows[:, :, ::2] + rows[:, :, 1::2]) / 4
    return levels
