"""Textons (Malik et al. 2001): words made of the responses of 32 bar and edge filters."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.special import dawsn

from whichway.features.bag_of_words import BagOfWords
from whichway.features.extractor import Picture
from whichway.features.scaling import grey
from whichway.io.arrays import Array

ORIENTATIONS, SIGMAS, ELONGATION = 8, (0.7, 1.4), 2
STEP = 2  # pixels between responses
SUPPORT = 14  # even like the step, which makes the grid of responses its own mirror image
FAINT = 0.25 / 255  # a response below the rounding of pixels; stronger ones are compressed


@dataclass(frozen=True)
class Texton(BagOfWords):
    """8 orientations, 2 scales, bar and edge, at every second pixel."""

    def grids(self, picture: Picture) -> list[Array]:
        padded = np.pad(grey(picture) / 255 - 0.5, (SUPPORT - STEP) // 2, "symmetric")
        # In a strip as wide as the filters, every patch is one run of memory, and needs no copy of its own.
        strips = np.ascontiguousarray(sliding_window_view(padded, SUPPORT, axis=1)[:, ::STEP].swapaxes(0, 1))
        patches = sliding_window_view(strips.reshape(len(strips), -1), SUPPORT**2, axis=1)[
            :, :: STEP * SUPPORT
        ]
        filters = np.ascontiguousarray(filter_bank().reshape(-1, SUPPORT**2).T)
        responses = patches.swapaxes(0, 1) @ filters
        # Malik et al.'s contrast normalisation, without which the few strong edges take most of the words.
        length = np.sqrt(np.vecdot(responses, responses))[..., None] + 1e-9
        responses *= np.log1p(length / FAINT) / length
        return [responses]

    def mirror(self, descriptors: Array) -> Array:
        responses = descriptors.reshape(-1, 2, ORIENTATIONS)[:, :, -np.arange(ORIENTATIONS)]
        responses[:, 1, 1:] *= -1  # a flipped edge filter faces the other way, unless it is level
        return responses.reshape(descriptors.shape)


@cache
def filter_bank() -> Array:
    """(scales, bar or edge, orientations, y, x), each with zero mean and unit L1 norm."""
    subsamples = 5
    axis = (np.arange(SUPPORT * subsamples) + 0.5) / subsamples - SUPPORT / 2
    x, y = np.meshgrid(axis, axis)
    angles = np.pi * np.arange(ORIENTATIONS)[:, None, None] / ORIENTATIONS
    sigmas = np.reshape(SIGMAS, (-1, 1, 1, 1))
    along = (x * np.cos(angles) + y * np.sin(angles)) / sigmas
    across = (y * np.cos(angles) - x * np.sin(angles)) / sigmas
    bar = (across**2 - 1) * np.exp(-(across**2) / 2)
    edge = (across**2 - 1) * dawsn(across / np.sqrt(2)) - across / np.sqrt(2)  # the bar's Hilbert transform
    fine = np.stack([bar, edge], axis=1) * np.exp(-((along / ELONGATION) ** 2) / 2)[:, None]
    filters = fine.reshape(*fine.shape[:3], SUPPORT, subsamples, SUPPORT, subsamples).mean(axis=(4, 6))
    filters -= filters.mean(axis=(3, 4), keepdims=True)
    return (filters / np.abs(filters).sum(axis=(3, 4), keepdims=True)).astype(np.float32)
