"""Histograms of oriented gradients, in the 31-value form of Felzenszwalb et al. 2010."""

from dataclasses import dataclass

import cv2
import numpy as np

from whichway.config.jit import compiled
from whichway.errors import WhichwayError
from whichway.features.extractor import Extractor, Picture
from whichway.features.gradients import direction_histograms, mirrored_directions
from whichway.features.scaling import VIEW_SIZE, resized
from whichway.io.arrays import Array, Arrays, Image

DIRECTIONS, ORIENTATIONS, VALUES = 18, 9, 31
CLIP = np.float32(0.2)
MIRRORED_VALUES = np.concatenate(
    [mirrored_directions(DIRECTIONS), DIRECTIONS + -np.arange(ORIENTATIONS) % ORIENTATIONS, [28, 27, 30, 29]]
)


@dataclass(frozen=True)
class HogCells(Extractor):
    """The raw HOG map, as in the baselines of section 8.2. Pictures are squashed to 256 x 192."""

    cell: int = 16  # pixels

    def __post_init__(self) -> None:
        check_cell(self.cell)

    def describe(self, picture: Picture, learned: Arrays) -> Array:
        return hog(resized(picture.rgb, VIEW_SIZE), self.cell).ravel()

    def describe_mirror(self, picture: Picture, learned: Arrays, described: Array) -> Array:
        columns = round(VIEW_SIZE[0] / self.cell)
        return described.reshape(-1, columns, VALUES)[:, ::-1, MIRRORED_VALUES].ravel()


def check_cell(cell: int) -> None:
    if cell not in range(2, 65):
        raise WhichwayError(f"A HOG `cell` is a whole number of pixels from 2 to 64, not {cell!r}.")


def hog(image: Image, cell: int) -> Array:
    """An image's HOG map, (rows, columns, 31). Cells of about `cell` pixels cover it exactly."""
    dx, dy = _strongest_gradient(*(cv2.Sobel(image, cv2.CV_16S, x, 1 - x, ksize=1) for x in (1, 0)))
    magnitude, angle_deg = cv2.cartToPolar(dx, dy, angleInDegrees=True)
    direction = angle_deg * np.float32(DIRECTIONS / 360)
    # A vertical gradient lies midway between two bins, and stays there to be shared.
    snapped = np.where(dx == 0, direction, np.rint(direction))
    rows, columns = (round(side / cell) for side in dx.shape)
    cells = direction_histograms(snapped, magnitude, rows, columns, DIRECTIONS)
    return _normalise(np.pad(cells, ((1, 1), (1, 1), (0, 0)), "edge"))


@compiled()
def _strongest_gradient(dx: Array, dy: Array) -> tuple[Array, Array]:
    """Each pixel's gradient in the colour channel where it is largest."""
    best_x, best_y = np.empty(dx.shape[:2], np.float32), np.empty(dx.shape[:2], np.float32)
    all_x, all_y, out_x, out_y = dx.ravel(), dy.ravel(), best_x.ravel(), best_y.ravel()
    for i in range(len(out_x)):
        x, y = np.float32(all_x[3 * i]), np.float32(all_y[3 * i])
        for channel in range(1, 3):
            other_x, other_y = np.float32(all_x[3 * i + channel]), np.float32(all_y[3 * i + channel])
            if other_x * other_x + other_y * other_y > x * x + y * y:
                x, y = other_x, other_y
        out_x[i], out_y[i] = x, y
    return best_x, best_y


@compiled(fastmath=True, error_model="numpy")
def _normalise(cells: Array) -> Array:
    """The 31 values of each inner cell, normalised by the energies of the four 2 x 2 blocks around it."""
    rows, columns, _ = cells.shape
    energy = np.zeros((rows, columns), np.float32)
    for y in range(rows):
        for x in range(columns):
            for k in range(ORIENTATIONS):
                energy[y, x] += (cells[y, x, k] + cells[y, x, k + ORIENTATIONS]) ** 2
    values = np.zeros((rows - 2, columns - 2, VALUES), np.float32)
    half = np.float32(0.5)
    for y in range(rows - 2):
        for x in range(columns - 2):
            cell, out = cells[y + 1, x + 1], values[y, x]
            for block in range(4):
                i, j = y + block // 2, x + block % 2
                total = energy[i, j] + energy[i, j + 1] + energy[i + 1, j] + energy[i + 1, j + 1]
                gain = np.float32(1 / np.sqrt(total + 1e-4))
                texture = np.float32(0)
                for k in range(DIRECTIONS):
                    clipped = min(gain * cell[k], CLIP)
                    out[k] += half * clipped
                    texture += clipped
                for k in range(ORIENTATIONS):
                    out[DIRECTIONS + k] += half * min(gain * (cell[k] + cell[k + ORIENTATIONS]), CLIP)
                out[DIRECTIONS + ORIENTATIONS + block] = texture / np.sqrt(DIRECTIONS)
    return values
