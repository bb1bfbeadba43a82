"""A detector of what the front looks like, from a few sightings of it, run over every direction.

A washbasin or a hob can stand anywhere in a room, so the room's layout does not find it. The detector looks
only at what stands in one direction. Where the features have a grid of cells, it is a linear discriminant
on `Panoramas.columns`; with other features it is the mean of the kernel.
"""

import numpy as np

from whichway.alignment.agreement import HEADINGS, TINY
from whichway.alignment.aligner import Panoramas
from whichway.angles import mirrored_views, yaws_deg
from whichway.io.arrays import Array
from whichway.learners.harmonics import waves

BLUR_DEG = 15.0  # half the step between 12 views: the least that interpolates smoothly between them
SHRINKAGE = 10.0  # of the covariance, in mean variances; so much that only its largest directions count
JUDGED = 200  # panoramas that give the covariance


def columns_of(cells: Array, fov_deg: float) -> Array:
    """From the views' cells (panoramas, views, rows, 3, channels), the mean of those that face each view's
    direction: (panoramas, views, rows, channels). A view's side cells face where its neighbours do."""
    side_deg = np.degrees(np.arctan(2 / 3 * np.tan(np.radians(fov_deg / 2))))
    step = round(side_deg * cells.shape[1] / 360)
    left, middle, right = np.moveaxis(cells, 3, 0)
    return (middle.astype(np.float32) + np.roll(left, -step, axis=1) + np.roll(right, step, axis=1)) / 3


def like_headings(panoramas: Panoramas, chosen: Array, heading_deg: Array) -> Array:
    """How much each heading of each panorama looks like the `chosen` panoramas' fronts.

    Returns (panoramas, HEADINGS), standardised. No panorama is compared with its own front.
    """
    if (columns := panoramas.columns) is not None:
        own = np.zeros_like(columns[:, 0])
        own[chosen] = train_detector(panoramas, chosen, heading_deg)
        return standardised(detect(columns, own.sum(axis=0) - own))
    weights = _interpolation(heading_deg, panoramas.views)
    similarity, rows = panoramas.similarity, panoramas.rows.reshape(len(panoramas), -1)
    targets = np.zeros(rows.shape, np.float32)
    targets[chosen] = np.hstack([weights, weights[:, mirrored_views(panoramas.views)]])
    scores = similarity.kernel_rows(targets.ravel() @ similarity.coordinates)[rows]
    for each in chosen:
        scores[each] -= similarity.block(rows[each], rows[each]) @ targets[each]
    return standardised(_curves(scores[:, : panoramas.views]))


def like_examples(panoramas: Panoramas, examples: Array) -> Array:
    """The same for photos of the front. Where the panoramas have columns, `examples` is each photo's middle
    column (photos, rows, channels); otherwise its coordinates (photos, 2 mirror images, coordinates)."""
    if (columns := panoramas.columns) is not None:
        template = examples.mean(axis=0, dtype=np.float32) - columns.mean(axis=(0, 1))
        return standardised(detect(columns, template @ _precision(panoramas, columns)))
    scores = panoramas.similarity.kernel_rows(examples.mean(axis=(0, 1), dtype=np.float32))
    return standardised(_curves(scores[panoramas.rows[:, 0]]))


def train_detector(panoramas: Panoramas, chosen: Array, heading_deg: Array) -> Array:
    """What each chosen panorama's front adds to the detector's weights, (chosen, rows, channels)."""
    assert panoramas.columns is not None
    fronts = np.einsum(
        "pv,pvrc->prc", _interpolation(heading_deg, panoramas.views), panoramas.columns[chosen]
    )
    return fronts @ _precision(panoramas, panoramas.columns)


def detect(columns: Array, weights: Array, headings: int = HEADINGS) -> Array:
    """The scores (panoramas, headings) of one detector (rows, channels), or of one for each panorama."""
    return _curves(np.vecdot(columns, weights[..., None, :, :]).sum(axis=-1), headings)


def standardised(scores: Array) -> Array:
    return scores / max(float(scores.std()), TINY)


def _precision(panoramas: Panoramas, columns: Array) -> Array:
    def compute() -> Array:
        sample = columns[panoramas.typical_sample(JUDGED)]
        centred = (sample - sample.mean(axis=1, keepdims=True)).reshape(-1, sample.shape[-1])
        scatter = centred.T @ centred
        scatter /= max(scatter.diagonal().mean(), TINY)
        return np.linalg.inv(scatter + SHRINKAGE * np.eye(len(scatter), dtype=np.float32))

    return panoramas.shared("precision", compute)


def _curves(scores: Array, headings: int = HEADINGS) -> Array:
    """From a score for each view to one for each heading."""
    return scores @ _interpolation(yaws_deg(headings), scores.shape[1]).T


def _interpolation(directions_deg: Array, views: int) -> Array:
    """(directions, views): the weights that read a ring of views in each direction, less the ring's mean."""
    orders = np.arange(1, views // 2 + 1)
    weights = np.exp(-0.5 * (np.radians(BLUR_DEG) * orders) ** 2) / np.where(2 * orders == views, 2, 1)
    return (waves(directions_deg[:, None] - yaws_deg(views), orders).real @ weights).astype(np.float32)
