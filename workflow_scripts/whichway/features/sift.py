"""Dense SIFT (Lowe 2004; Lazebnik, Schmid and Ponce 2006) on hue, saturation and value, at two sizes."""

from dataclasses import dataclass

import cv2
import numpy as np

from whichway.config.jit import compiled
from whichway.features.bag_of_words import BagOfWords
from whichway.features.extractor import Picture
from whichway.features.gradients import direction_histograms, mirrored_directions
from whichway.features.scaling import colour
from whichway.io.arrays import Array

CELL, SIDE, DIRECTIONS = 4, 4, 8  # pixels across a cell, cells across a patch, bins in a cell
VALUES = SIDE * SIDE * DIRECTIONS
CLIP = np.float32(0.2)
LEAST_CONTRAST = 0.002  # mean gradient, in full ranges a pixel, below which a channel counts as flat
_FALL_OFF = np.exp(-0.5 * ((np.arange(SIDE) - (SIDE - 1) / 2) / (SIDE / 2)) ** 2)
_WINDOW = np.repeat(np.outer(_FALL_OFF, _FALL_OFF), DIRECTIONS).astype(np.float32)


@dataclass(frozen=True)
class Sift(BagOfWords):
    """Patches of 16 and of 32 pixels, every 8 pixels, in one vocabulary."""

    def grids(self, picture: Picture) -> list[Array]:
        full = colour(picture).astype(np.float32) / 255
        half = cv2.resize(full, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        return [dense_sift(_hsv(full), step=2), dense_sift(_hsv(half), step=1)]

    def mirror(self, descriptors: Array) -> Array:
        cells = descriptors.reshape(-1, SIDE, DIRECTIONS)
        return cells[:, ::-1, mirrored_directions(DIRECTIONS)].reshape(descriptors.shape)


def _hsv(rgb: Array) -> list[Array]:
    hue_deg, saturation, value = cv2.split(cv2.cvtColor(rgb, cv2.COLOR_RGB2HSV))
    return [hue_deg / 360, saturation, value]


def dense_sift(planes: list[Array], step: int) -> Array:
    """Upright descriptors of float32 planes from 0 to 1, `step` cells apart: (rows, columns, 128 a plane)."""
    rows, columns = (side // CELL for side in planes[0].shape)
    cells = []
    for plane in planes:
        dx, dy = (cv2.Sobel(plane, cv2.CV_32F, x, 1 - x, ksize=1, scale=0.5) for x in (1, 0))
        magnitude, angle_deg = cv2.cartToPolar(dx, dy, angleInDegrees=True)
        direction = angle_deg * np.float32(DIRECTIONS / 360)
        cells.append(direction_histograms(direction, magnitude, rows, columns, DIRECTIONS).reshape(rows, -1))
    return _patches(np.stack(cells), step)


@compiled(fastmath=True, error_model="numpy")
def _patches(cells: Array, step: int) -> Array:
    """Gather and normalise the patches of (planes, rows, columns x directions)."""
    planes, rows, columns = len(cells), cells.shape[1], cells.shape[2] // DIRECTIONS
    grid = np.zeros(((rows - SIDE) // step + 1, (columns - SIDE) // step + 1, planes * VALUES), np.float32)
    patch = np.empty(VALUES, np.float32)
    for y in range(grid.shape[0]):
        for x in range(grid.shape[1]):
            for plane in range(planes):
                for i in range(SIDE):
                    source = cells[plane, y * step + i, x * step * DIRECTIONS :]
                    for k in range(SIDE * DIRECTIONS):
                        patch[i * SIDE * DIRECTIONS + k] = source[k]
                total = energy = clipped_energy = np.float32(0)
                for k in range(VALUES):
                    total += patch[k]
                    patch[k] *= _WINDOW[k]
                    energy += patch[k] * patch[k]
                if total < LEAST_CONTRAST * (SIDE * CELL) ** 2:
                    continue
                ceiling = CLIP * np.sqrt(energy)
                for k in range(VALUES):
                    patch[k] = min(patch[k], ceiling)
                    clipped_energy += patch[k] * patch[k]
                out, gain = grid[y, x, plane * VALUES :], np.float32(1) / np.sqrt(clipped_energy)
                for k in range(VALUES):
                    out[k] = patch[k] * gain
    return grid
