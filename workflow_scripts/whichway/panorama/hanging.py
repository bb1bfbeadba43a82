"""Whether a camera hung upside down, which straight lines cannot tell.

Above the horizon, places are brighter, bluer and smoother than below it, and light that falls from above
shades their edges differently. A linear classifier weighs such differences between the two halves, so
a panorama turned over gets the opposite score. `benchmarks/hanging.py` fits it.
"""

from functools import cache
from pathlib import Path

import cv2
import numpy as np

from whichway.io.arrays import Array, Image
from whichway.panorama import projection
from whichway.panorama.segments import WIDTH

WEIGHTS_FILE = Path(__file__).with_name("hanging_weights.txt")
PLAINLY = 3.5  # log odds. A timber ceiling makes an upright room look hanging, but less so
PLAINLY_WITHOUT_WALLS = 6.0  # snow, night and a roof of leaves mislead more
ROWS = 104  # of half the resolution, on each side of the horizon: 73°, short of most tripods and logos
BANDS = 0, 16, 36, 56, 80, ROWS
# Limits between grades, in logs of brightness.
STEPS = -0.12, -0.025, 0.025, 0.12
LIGHT = 4.3, 4.8, 5.2, 5.5
BLUENESS = -0.15, 0.03, 0.2
ROUGHNESS = 0.025, 0.12


def hanging_odds(panorama: Image, pitch_deg: float, roll_deg: float) -> float:
    """The log odds that a panorama WIDTH wide, once levelled from this tilt, is upside down."""
    return -float(differences(panorama, pitch_deg, roll_deg) @ _weights())


def differences(panorama: Image, pitch_deg: float = 0, roll_deg: float = 0) -> Array:
    """The description of the levelled panorama's upper half, less that of its lower half."""
    smooth: Array = cv2.GaussianBlur(panorama, (3, 3), 0)  # so that it hardly matters where the samples fall
    rays = projection.rotate(projection.rotation(pitch_deg, roll_deg).T, _rays())
    belt = projection.sample(smooth, *projection.panorama_coordinates(rays, WIDTH, WIDTH // 2))
    red, green, blue = cv2.split(np.log(belt.astype(np.float32) + 20))
    light = 0.3 * red + 0.6 * green + 0.1 * blue
    layers = np.array([light, blue - (red + green) / 2, red - green])
    return _described(layers[:, ROWS - 1 :: -1]) - _described(layers[:, ROWS:])


def _described(half: Array) -> Array:
    """Of light, blueness and redness (3, rows, columns), with the rows counted from the horizon."""
    light, blueness, redness = half
    along, outwards = abs(light - np.roll(light, 1, axis=1)), abs(np.gradient(light, axis=0))
    cues = [light, np.tanh(4 * blueness), np.tanh(4 * redness), np.log(along + 0.01), np.log(outwards + 0.01)]
    rows = np.array([*(cue.mean(axis=1) for cue in cues), *np.sort(light)[:, [12, -13]].T])
    bands = np.add.reduceat(rows, BANDS[:-1], axis=1) / np.diff(BANDS)
    looks = 20 * _grade(along + outwards, ROUGHNESS) + 5 * _grade(blueness, BLUENESS) + _grade(light, LIGHT)
    coarse = cv2.resize(light, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    near, far = (_log_frequencies(part, 60) for part in np.split(looks, [BANDS[2]]))
    outdoors = _outdoor_shares(half[:, BANDS[2] :], outwards[BANDS[2] :] < 0.03)
    return np.concatenate([outdoors, bands.ravel(), near, far, _profiles(light), _profiles(coarse)])


def _outdoor_shares(layers: Array, smooth: Array) -> Array:
    """The roots of the shares that look like a deep blue, a pale or a white sky, and like leaves."""
    light, blueness, redness = layers
    looks = [
        smooth & (light > 4.8) & (blueness > 0.3) & (redness < 0),
        smooth & (light > 5.1) & (blueness > 0.12),
        smooth & (light > 5.5) & (blueness > -0.03),
        (blueness < -0.15) & (redness < -0.02),
    ]
    return np.sqrt(np.mean(looks, axis=(1, 2)))


def _profiles(light: Array) -> Array:
    """How often each of the 125 sequences of three steps occurs up a column."""
    steps = _grade(np.diff(light, axis=0), STEPS)
    return _log_frequencies(25 * steps[:-2] + 5 * steps[1:-1] + steps[2:], 125)


def _grade(values: Array, limits: tuple[float, ...]) -> Array:
    return np.array([values > limit for limit in limits]).sum(axis=0, dtype=np.uint8)


def _log_frequencies(codes: Array, count: int) -> Array:
    return np.log(np.bincount(codes.ravel(), minlength=count) / codes.size + 3e-4)


@cache
def _rays() -> Array:
    """Every other row and every fourth column."""
    return projection.panorama_rays(WIDTH // 2, range(WIDTH // 8 - ROWS, WIDTH // 8 + ROWS))[..., ::2].copy()


@cache
def _weights() -> Array:
    return np.loadtxt(WEIGHTS_FILE)
