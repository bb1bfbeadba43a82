"""GIST (Oliva and Torralba 2001): the mean response of 32 Gabor filters over a 4 x 4 grid.

The 512 values are ordered by scale, orientation, column and row, as in Torralba's LMgist.
"""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from whichway.features.extractor import Extractor, Picture
from whichway.features.scaling import grey, resized
from whichway.io.arrays import Array, Arrays

SIDE, MARGIN, PREFILTER_MARGIN = 256, 32, 5
PADDED = SIDE + 2 * MARGIN
SCALES, ORIENTATIONS, BLOCKS = 4, 8, 4
# Pixels between samples of a response, for each scale. Coarse filters have smooth responses.
EXACT_STRIDES = (1, 1, 1, 1)
FAST_STRIDES = (2, 4, 4, 8)
BANDS = 32  # in which a large image is scaled, so that little of it is held as floats
NEGLIGIBLE = 1e-7  # a gain that single precision would lose


def gist(image: Array) -> Array:
    """LMgist's descriptor, (512,), of the central square of an RGB or grey image of any size."""
    return _gist(_central_square(np.atleast_3d(image)), EXACT_STRIDES)


@dataclass(frozen=True)
class Gist(Extractor):
    """GIST of the whole picture, squashed square, with responses sampled every 2 to 8 pixels for speed."""

    def describe(self, picture: Picture, learned: Arrays) -> Array:
        return _gist(resized(grey(picture), (SIDE, SIDE)), FAST_STRIDES)

    def describe_mirror(self, picture: Picture, learned: Arrays, described: Array) -> Array:
        blocks = described.reshape(SCALES, ORIENTATIONS, BLOCKS, BLOCKS)
        return blocks[:, -np.arange(ORIENTATIONS), ::-1].ravel()


def _central_square(image: Array) -> Array:
    """The grey image, scaled until it covers a 256-pixel square, and cropped to the central one."""
    height, width = np.round(np.array(image.shape[:2]) * SIDE / min(image.shape[:2])).astype(int)
    # The channels' sum serves as their mean, since it gets stretched.
    plane = _central_rows(image, height) @ np.ones(image.shape[2], np.float32)
    return _central_rows(plane.T, width).T


def _central_rows(image: Array, height: int) -> Array:
    """The middle SIDE rows of the image scaled to this height, bilinearly with antialiasing."""
    scale = len(image) / height
    centres, reach = (np.arange(SIDE) + (height - SIDE) // 2 + 0.5) * scale, max(scale, 1)
    bands = []
    for some in np.split(centres, BANDS):
        rows = np.arange(max(0, int(some[0] - reach)), min(len(image), int(some[-1] + reach) + 1))
        weights = np.maximum(1 - np.abs(rows + 0.5 - some[:, None]) / reach, 0)
        weights /= weights.sum(axis=1, keepdims=True)
        bands.append(
            np.tensordot(weights.astype(np.float32), image[rows[0] : rows[-1] + 1].astype(np.float32), 1)
        )
    return np.concatenate(bands)


def _gist(square: Array, strides: tuple[int, ...]) -> Array:
    # OpenCV's transforms, which hold a complex number as two channels, are over twice as fast as SciPy's.
    padded = np.pad(_prefilter(square), MARGIN, "symmetric")
    spectrum = np.fft.fftshift(cv2.dft(padded, flags=cv2.DFT_COMPLEX_OUTPUT).view(np.complex64)[..., 0])
    means = []
    for scale, stride in enumerate(strides):
        inside = slice(MARGIN // stride, -MARGIN // stride)
        block = SIDE // BLOCKS // stride
        pooling = np.repeat(np.eye(BLOCKS, dtype=np.float32) / block, block, axis=1)
        for orientation in range(ORIENTATIONS):
            window, gains = _filter(scale, orientation, stride)
            band = np.zeros((PADDED // stride, PADDED // stride, 1), np.complex64)
            np.multiply(spectrum[window], gains, out=band[: gains.shape[0], : gains.shape[1], 0])
            pairs = band.view(np.float32)
            cv2.idft(pairs, dst=pairs)
            response = np.abs(band[inside, :, 0])[:, inside]
            means.append((pooling @ response @ pooling.T).T)
    return np.ravel(means)


def _prefilter(square: Array) -> Array:
    """Log intensity, with local mean and local contrast taken out."""
    blank = np.ptp(square) <= 1e-5 * square.max()  # but for rounding
    stretched = (square - square.min()) * (0 if blank else 255 / np.ptp(square))
    log = np.pad(np.log1p(stretched), PREFILTER_MARGIN, "symmetric")
    whitened = log - _low_pass(log)
    normalised = whitened / (0.2 + np.sqrt(np.abs(_low_pass(whitened**2))))
    return normalised[PREFILTER_MARGIN:-PREFILTER_MARGIN, PREFILTER_MARGIN:-PREFILTER_MARGIN]


def _low_pass(plane: Array) -> Array:
    waves = _slow_waves(len(plane))
    return waves.T @ (waves @ plane @ waves.T) @ waves


@cache
def _slow_waves(side: int) -> Array:
    """A basis W, (41, side), for which Wᵀ W is a Gaussian low-pass filter whose gain halves at 4 cycles."""
    cycles = np.arange(-20, 21)[:, None]
    phase = 2 * np.pi * cycles * np.arange(side) / side
    return ((np.cos(phase) + np.sin(phase)) * np.sqrt(2.0 ** -((cycles / 4) ** 2) / side)).astype(np.float32)


@cache
def _filter(scale: int, orientation: int, stride: int) -> tuple[tuple[slice, slice], Array]:
    """The part of the centred spectrum that one filter passes, and its gains there.

    It fits in a square whose inverse transform samples the response every `stride` pixels. Moving it to the
    corner of that square changes only the response's phase.
    """
    peak, direction = 0.3 / 1.85**scale, -orientation * np.pi / ORIENTATIONS
    side = PADDED // stride
    starts = np.round(PADDED * peak * np.array([np.sin(direction), np.cos(direction)])) - side // 2
    top, left = np.clip(starts, -PADDED // 2, PADDED // 2 - side).astype(int)
    rows, columns = np.ogrid[top : top + side, left : left + side]
    radius = np.hypot(rows, columns) / PADDED
    turn = (np.arctan2(rows, columns) - direction + np.pi) % (2 * np.pi) - np.pi
    gains = np.exp(-3.5 * (radius / peak - 1) ** 2 - 2 * np.pi * turn**2)
    gains[gains < NEGLIGIBLE] = 0
    kept = np.ix_(gains.any(axis=1), gains.any(axis=0))
    to_middle_of_stride = np.exp(1j * np.pi * (stride - 1) * (rows + columns) / PADDED)
    trimmed = (gains * to_middle_of_stride / PADDED**2)[kept].astype(np.complex64)
    top, left = top + PADDED // 2 + kept[0].min(), left + PADDED // 2 + kept[1].min()
    return np.s_[top : top + trimmed.shape[0], left : left + trimmed.shape[1]], trimmed
