"""HEIF's nclx box, which names a picture's primaries and transfer curve by their numbers in ITU-T H.273."""

from collections.abc import Mapping

import numpy as np
from PIL import Image as Pillow
from PIL.Image import Image as Picture

from whichway.io.arrays import Array

BT709 = ((0.64, 0.33), (0.30, 0.60), (0.15, 0.06))
P3 = ((0.68, 0.32), (0.265, 0.69), (0.15, 0.06))
WIDE_GAMUTS = {9: ((0.708, 0.292), (0.17, 0.797), (0.131, 0.046)), 11: P3, 12: P3}
D65 = (0.3127, 0.329)
ONE = 1 << 14  # in fixed point, so that every processor gives the same pixels


def _srgb(signal: Array) -> Array:
    return np.where(signal <= 0.04045, signal / 12.92, ((signal + 0.055) / 1.055) ** 2.4)


def _pq(signal: Array) -> Array:
    power = signal ** (32 / 2523)
    nits = 10_000 * (np.maximum(power - 107 / 128, 0) / (2413 / 128 - 2392 / 128 * power)) ** (8192 / 1305)
    return nits / 203


def _hlg(signal: Array) -> Array:
    bright = (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12
    return np.where(signal <= 0.5, signal**2 / 3, bright) / 0.265


# From signal to linear light, with 1 for paper white. Viewers show all other curves as sRGB's.
CURVES = {8: lambda signal: signal, 16: _pq, 18: _hlg}


def from_nclx(picture: Picture, box: Mapping[str, int]) -> Picture:
    """An RGB picture in sRGB. What is brighter than paper white, or outside sRGB's gamut, is clipped."""
    primaries = WIDE_GAMUTS.get(box["color_primaries"], BT709)
    curve = CURVES.get(box["transfer_characteristics"], _srgb)
    if primaries is BT709 and curve is _srgb:
        return picture
    linear = np.rint(ONE * curve(np.arange(256) / 255)).astype(np.int64)
    mixing = np.rint(ONE * np.linalg.solve(_to_xyz(BT709), _to_xyz(primaries))).astype(np.int64)
    encoded = np.searchsorted(ONE * _srgb((np.arange(255) + 0.5) / 255), np.arange(ONE + 1))
    image = np.array(picture)
    for row in image:  # by rows, so that a large picture is not held in 64 bits
        row[:] = encoded[(linear[row] @ mixing.T // ONE).clip(0, ONE)]
    return Pillow.fromarray(image)


def _to_xyz(primaries: tuple[tuple[float, float], ...]) -> Array:
    colours = np.array([(x / y, 1, (1 - x - y) / y) for x, y in (*primaries, D65)]).T
    return colours[:, :3] * np.linalg.solve(colours[:, :3], colours[:, 3])
