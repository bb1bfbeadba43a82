"""Finding copies among photos and among panoramas.

Both searches have two stages. A short key for each image, compared with all others by matrix products,
rules out nearly every pair; the pairs that remain are compared in full. Copies of copies are one set.
"""

from collections.abc import Callable
from hashlib import sha256

import cv2
import numpy as np

from whichway.io.arrays import Array, Image

BLOCK = 256  # images compared at a time, which bounds memory

PHOTO_SIDE = 32
PHOTO_KEY_CORRELATION = 0.98
PHOTO_CORRELATION = 0.95
PHOTO_COLOUR_DIFFERENCE = 8  # of 255, on average
PHOTO_NOISE = 12  # of 255, in any one pixel
PHOTO_RESAMPLING = 1 / 3

ROWS, SECTORS = 16, 8
HARMONICS = np.arange(3, 27)  # slower changes around the circle are light and layout, which a category shares
PANORAMA_KEY_CORRELATION = 0.4
PANORAMA_CORRELATION = 0.8


def photo_signature(photo: Image) -> Array:
    """(3072,) uint8: the photo squashed to 32x32."""
    return cv2.resize(photo, (PHOTO_SIDE, PHOTO_SIDE), interpolation=cv2.INTER_AREA).ravel()


def photo_copies(signatures: Array) -> Array:
    """For each photo, the index of the first of its set of copies, which may be resized or recompressed."""
    photos = np.asarray(signatures).reshape(-1, PHOTO_SIDE, PHOTO_SIDE, 3)

    def keys(block: Array) -> Array:
        coarse = block.reshape(-1, 8, PHOTO_SIDE // 8, 8, PHOTO_SIDE // 8 * 3).mean(
            axis=(2, 4), dtype=np.float32
        )
        return _standardised(coarse)

    return _first_copies(photos, keys, PHOTO_KEY_CORRELATION, _are_same_photo)


def panorama_signature(panorama: Image) -> Array:
    """(768,) float16, of unit length: Fourier series of 16 rings of latitude. A roll changes only the phases.

    The rings lie within 45° of the horizon, clear of the tripod, car or logo that a whole collection shares.
    """
    height = len(panorama)
    red, green, blue = np.moveaxis(panorama[height // 4 : height - height // 4], 2, 0)
    band = np.sqrt(red.astype(np.float32) + green + blue)  # many times faster than sum(axis=2)
    rings = cv2.resize(band, (band.shape[1], ROWS), interpolation=cv2.INTER_AREA)
    series = np.fft.rfft(rings - rings[:, :1])[:, HARMONICS] * np.sqrt(HARMONICS)
    # Rings count nearly equally, so that one skyline or one bright window cannot make two places alike.
    strength = np.linalg.norm(series, axis=1, keepdims=True)
    series /= strength + strength.mean() / 4 + 1e-6
    values = np.stack([series.real, series.imag], axis=-1).ravel()
    return (values / max(float(np.linalg.norm(values)), 1e-6)).astype(np.float16)


def panorama_copies(signatures: Array) -> Array:
    """For each panorama, the index of the first of its set of copies.

    A copy may be rolled, mirrored, resized or exposed differently, or be another frame from the same spot.
    """
    panoramas = np.asarray(signatures).reshape(-1, ROWS, 2 * len(HARMONICS))

    def keys(block: Array) -> Array:
        amplitudes = np.abs(_series(block))
        # What is left without the trends of each ring and each harmonic is peculiar to one spot.
        amplitudes -= amplitudes.mean(axis=1, keepdims=True)
        return _standardised(amplitudes - amplitudes.mean(axis=2, keepdims=True))

    def are_copies(one: Array, others: Array) -> Array:
        return _agreement(one, others) >= PANORAMA_CORRELATION

    return _first_copies(panoramas, keys, PANORAMA_KEY_CORRELATION, are_copies)


def _are_same_photo(one: Array, others: Array) -> Array:
    """Whether each of the others has this photo's colours and edges, and differs in no part of it."""
    same_colours = np.abs(others.astype(np.int16) - one).mean(axis=(1, 2, 3)) <= PHOTO_COLOUR_DIFFERENCE
    grey = np.concatenate([one[None], others]).mean(axis=3, dtype=np.float32)
    edges = _standardised(np.stack([np.diff(grey, axis=1), np.diff(grey, axis=2).swapaxes(1, 2)], axis=1))
    # Resampling changes a pixel in proportion to the contrast around it.
    framed = np.pad(grey, ((0, 0), (1, 1), (1, 1)), "edge")
    ranges = cv2.morphologyEx(np.concatenate(framed), cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    contrast = ranges.reshape(framed.shape)[:, 1:-1, 1:-1]
    allowed = PHOTO_NOISE + PHOTO_RESAMPLING * (contrast[1:] + contrast[0]) / 2
    grey -= grey.mean(axis=(1, 2), keepdims=True)
    same_parts = (np.abs(grey[1:] - grey[0]) <= allowed).all(axis=(1, 2))
    return same_colours & same_parts & (edges[1:] @ edges[0] >= PHOTO_CORRELATION)


def _series(panoramas: Array) -> Array:
    return panoramas.astype(np.float32, order="C").view(np.complex64)


def _agreement(one: Array, others: Array) -> Array:
    """For each of the others, at its best roll and mirror image: the median correlation of its sectors.

    Frames of one spot agree closely except where someone walks by. Like places agree loosely all round.
    """
    series, theirs = np.stack([_series(one), _series(one).conj()]), _series(others)
    correlations = _around(np.einsum("nrh,mrh->nmh", theirs, series.conj()), 360)
    mirrored, roll_deg = np.divmod(correlations.reshape(len(others), -1).argmax(axis=1), 360)
    rolled = series[mirrored] * np.exp(-1j * np.radians(roll_deg)[:, None, None] * HARMONICS)

    def sectors(series: Array) -> Array:
        rings = _around(series, 64).reshape(-1, ROWS, SECTORS, 64 // SECTORS)
        return _standardised(rings.swapaxes(1, 2).reshape(len(series) * SECTORS, -1))

    return np.median((sectors(rolled) * sectors(theirs)).sum(axis=1).reshape(-1, SECTORS), axis=1)


def _around(series: Array, samples: int) -> Array:
    """Values around the circle, from the harmonics along the last axis."""
    return np.fft.irfft(
        np.concatenate([np.zeros_like(series[..., : HARMONICS[0]]), series], axis=-1), samples
    )


def _standardised(block: Array) -> Array:
    """Each item flattened, with zero mean and unit length, so that products are correlations."""
    values = block.reshape(len(block), -1)
    values = values - values.mean(axis=1, keepdims=True)
    return values / np.linalg.norm(values, axis=1, keepdims=True).clip(1e-6)


def _first_copies(
    items: Array,
    keys_of: Callable[[Array], Array],
    least_correlation: float,
    are_copies: Callable[[Array, Array], Array],
) -> Array:
    """The lowest index in each item's set. Only items whose keys correlate are put to `are_copies`."""
    # Identical items need no search, and blank ones would correlate with nothing.
    seen: dict[bytes, int] = {}
    first = np.array(
        [seen.setdefault(sha256(item.tobytes()).digest(), i) for i, item in enumerate(items)], int
    )
    if not len(items):
        return first
    starts = range(0, len(items), BLOCK)
    keys = np.concatenate([keys_of(items[start : start + BLOCK]) for start in starts])
    for start in starts:
        near = keys[start : start + BLOCK] @ keys[: start + BLOCK].T >= least_correlation
        for index, row in enumerate(near, start):
            candidates = np.flatnonzero(row[:index])
            while len(candidates := candidates[first[candidates] != first[index]]):
                tried, candidates = candidates[:BLOCK], candidates[BLOCK:]
                if len(copies := tried[are_copies(items[index], items[tried])]):
                    sets = np.append(first[copies], first[index])
                    first[np.isin(first, sets)] = sets.min()
    return first
