"""Which parts of a picture are ground, porous, sky or vertical.

This stands in for the geometric context classifier of Hoiem, Efros and Hebert 2007. It needs no
annotations: in level pictures, a cell's height gives it a weak label, and those labels train one
Gaussian of colour and texture for each surface. Indoors, the ceiling counts as sky.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from whichway.features.extractor import Picture
from whichway.features.scaling import colour, grey
from whichway.io.arrays import Array, Arrays, Image

SURFACES = ("ground", "porous", "sky", "vertical")  # vertical includes porous; the other three sum to 1
CELL = 8  # pixels
TEMPERATURE = 2  # the cues are correlated, so the Gaussians would be overconfident
SHRINKAGE = 0.05  # the share of each cue's variance that is added to every Gaussian
ROUNDS = 2
SMOOTHING, SURROUNDINGS = 0.7, 1.5  # standard deviations, in cells
SKYLINE, GROUND_LINE, SOFTNESS = 0.2, 0.75, 0.1  # shares of the height, from the top


def learn_surfaces(images: Sequence[Image]) -> Arrays:
    """Fit a Gaussian for each surface to the weak labels, and again to the resulting predictions."""
    grids = [_cues(Picture(image)) for image in images]
    cues = np.vstack([grid.reshape(-1, grid.shape[2]) for grid in grids]).astype(float)
    prior = np.vstack([_prior(*grid.shape[:2]) for grid in grids])
    # Foliage and the like have strong gradients with no one direction.
    clutter = cues[:, 0]
    porous = clutter > np.quantile(clutter, 2 / 3)
    labels = prior * np.column_stack([np.ones(len(cues)), 2 * porous, np.ones(len(cues)), 2 * ~porous])
    floor = np.diag(SHRINKAGE * cues.var(axis=0) + 1e-4)
    for _ in range(ROUNDS):
        weights = labels.T + 1e-9
        covariances = np.array([np.cov(cues.T, aweights=weight, bias=True) + floor for weight in weights])
        learned = {
            "surface_means": np.array([np.average(cues, axis=0, weights=weight) for weight in weights]),
            "surface_whitening": np.linalg.cholesky(np.linalg.inv(covariances)),
        }
        labels = _posterior(cues, prior, learned)
    return {name: values.astype(np.float32) for name, values in learned.items()}


def surface_maps(picture: Picture, learned: Arrays) -> Array:
    """The probability of each of SURFACES in each cell: (rows, columns, 4)."""

    def classify() -> Array:
        cues = _cues(picture)
        rows, columns, count = cues.shape
        maps = _posterior(cues.reshape(-1, count), _prior(rows, columns), learned).astype(np.float32)
        maps[:, 3] += maps[:, 1]
        return cv2.GaussianBlur(maps.reshape(rows, columns, -1), (0, 0), SMOOTHING)

    return picture.shared(("surfaces", learned["surface_means"].tobytes()), classify)


def _prior(rows: int, columns: int) -> Array:
    """Probabilities from height alone, (cells, 4): ground, porous, sky, and vertical but not porous."""
    down = np.repeat((np.arange(rows) + 0.5) / rows, columns)
    sky = 1 / (1 + np.exp((down - SKYLINE) / SOFTNESS))
    ground = 1 / (1 + np.exp((GROUND_LINE - down) / SOFTNESS))
    upright = (1 - sky - ground) / 2
    return np.column_stack([ground, upright, sky, upright])


def _posterior(cues: Array, prior: Array, learned: Arrays) -> Array:
    whitening = learned["surface_whitening"]
    standard = (cues - learned["surface_means"][:, None]) @ whitening
    log_volume = np.log(np.diagonal(whitening, axis1=1, axis2=2)).sum(axis=1, keepdims=True)
    log_likelihood = (log_volume - np.vecdot(standard, standard) / 2) / TEMPERATURE
    joint = prior.T * np.exp(np.maximum(log_likelihood - log_likelihood.max(axis=0), -30))
    return (joint / joint.sum(axis=0)).T


def _cues(picture: Picture) -> Array:
    """Texture and colour in and around each cell, all unchanged by mirroring. The first is clutter."""
    plane = grey(picture)
    dx, dy = (cv2.Sobel(plane, cv2.CV_32F, x, 1 - x, ksize=1) for x in (1, 0))
    xx, yy, xy = _cell_means(dx * dx), _cell_means(dy * dy), _cell_means(dx * dy)
    energy, directed = xx + yy + 1, np.hypot(xx - yy, 2 * xy)
    red, green, blue = cv2.split(_cell_means(colour(picture)) / np.float32(255))
    local = np.dstack(
        [
            np.log(np.maximum(energy - directed, 1)),
            np.log(energy),
            (xx - yy) / energy,
            2 * np.abs(xy) / energy,
            _cell_means(plane) / 255,
            blue - red,
            2 * green - red - blue,
        ]
    )
    return np.dstack([local, cv2.GaussianBlur(local, (0, 0), SURROUNDINGS)])


def _cell_means(pixels: Array) -> Array:
    return cv2.resize(pixels, None, fx=1 / CELL, fy=1 / CELL, interpolation=cv2.INTER_AREA)
