"""From a compass's scores to headings: of a photo, and of a whole panorama (section 4's hard constraint)."""

import numpy as np

from whichway.alignment.aligner import Headings
from whichway.angles import wrap_deg, yaws_deg
from whichway.io.arrays import Array
from whichway.symmetry import Symmetry

INDEPENDENT_VIEWS = 4.0  # a panorama's views overlap and err together, so they count as this many
NEAR_DEG = 15.0  # a confidence is the probability of lying this near
FINE_STEP_DEG = 10.0  # finer compasses sample a smooth curve; coarser ones score separate classes


def photo_headings(scores: Array, symmetry: Symmetry) -> Headings:
    """The headings of photos, from calibrated scores, (photos, 1 or 2 mirror images, outputs)."""
    if symmetry.isotropic:
        return no_headings(len(scores))
    flips = scores.max(axis=2).argmax(axis=1)
    best = scores[np.arange(len(scores)), flips]
    heading_deg = wrap_deg(peak_deg(best), symmetry.period_deg)
    return Headings(heading_deg, flips == 1, mass_near(softmax(best), heading_deg, symmetry))


def panorama_headings(
    scores: Array, symmetry: Symmetry, mirror: bool, prior: Array | None = None
) -> Headings:
    """The headings of panoramas, from their views' calibrated scores, (panoramas, 2, views, outputs).

    `prior` (panoramas, outputs) is added in units of the views' own spread. It leaves the confidence theirs.
    """
    if symmetry.isotropic:
        return no_headings(len(scores))
    fit = _pooled(scores)
    added = (
        0
        if prior is None
        else prior[:, None] * allowed(fit, symmetry, mirror).std(axis=(1, 2), keepdims=True)
    )
    headings = best_headings(fit + added, symmetry, mirror)
    # Of the headings that rotations exchange, the one with the clearest views: it turns with the file.
    clearest = np.ptp(scores[:, 0], axis=-1) @ np.exp(1j * np.radians(yaws_deg(scores.shape[2])))
    heading_deg = symmetry.nearest_equivalent_deg(headings.heading_deg, np.angle(clearest, deg=True))
    return Headings(heading_deg, headings.mirrored, confidence_in(heading_deg, scores, symmetry, mirror))


def confidence_in(heading_deg: Array, scores: Array, symmetry: Symmetry, mirror: bool) -> Array:
    """The confidence that `panorama_headings` would have in these headings."""
    return _confidence(allowed(_pooled(scores), symmetry, mirror), heading_deg, symmetry)


def no_headings(count: int) -> Headings:
    """The headings of panoramas that have no front."""
    return Headings(np.full(count, np.nan), np.zeros(count, bool), np.zeros(count))


def votes(scores: Array) -> Array:
    """Each view's score for every heading of its panorama's file; shaped like `scores`."""
    views, outputs = scores.shape[-2:]
    signs = np.array([1, -1])[:, None, None]
    directions = (np.arange(views)[:, None] * (outputs // views) - signs * np.arange(outputs)) % outputs
    return np.take_along_axis(scores, directions[None], axis=-1)


def allowed(fit: Array, symmetry: Symmetry, mirror: bool) -> Array:
    """From the fit of both mirror images (panoramas, 2, ...), that of the flips which can be chosen."""
    if symmetry.reflects:
        return fit.mean(axis=1, keepdims=True)
    return fit if mirror else fit[:, :1]


def best_headings(fit: Array, symmetry: Symmetry, mirror: bool) -> Headings:
    """The likeliest headings, given log-likelihoods (panoramas, 2 mirror images, headings)."""
    fit = allowed(fit, symmetry, mirror)
    flips = fit.max(axis=2).argmax(axis=1)
    heading_deg = wrap_deg(peak_deg(fit[np.arange(len(fit)), flips]), symmetry.period_deg)
    return Headings(heading_deg, flips == 1, _confidence(fit, heading_deg, symmetry))


def peak_deg(curves: Array) -> Array:
    """Where each row, sampled evenly round the circle, is highest."""
    count = curves.shape[1]
    best = curves.argmax(axis=1)
    if 360 / count > FINE_STEP_DEG:
        return yaws_deg(count)[best]
    left, top, right = (curves[np.arange(len(curves)), (best + step) % count] for step in (-1, 0, 1))
    bend = (top - left) + (top - right)
    return wrap_deg((best + (right - left) / np.where(bend > 0, 2 * bend, np.inf)) * 360 / count)


def mass_near(probabilities: Array, heading_deg: Array, symmetry: Symmetry) -> Array:
    """The probability, out of (rows, outputs), within NEAR_DEG of each heading or of its equivalents."""
    count = probabilities.shape[1]
    distance_deg = symmetry.error_deg(yaws_deg(count), heading_deg[:, None])
    covered = np.clip((NEAR_DEG - distance_deg) * count / 360 + 0.5, 0, 1)  # of each output's sector
    return np.clip((probabilities * covered).sum(axis=1), 0, 1)


# SciPy has both softmaxes, but importing them would add 0.15 s to every `predict`.
def softmax(scores: Array, axis: int | tuple[int, ...] = -1) -> Array:
    odds = np.exp(scores - scores.max(axis=axis, keepdims=True))
    return odds / odds.sum(axis=axis, keepdims=True)


def log_softmax(scores: Array) -> Array:
    shifted = scores - scores.max(axis=-1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))


def _pooled(scores: Array) -> Array:
    """The log-likelihood of each heading of each mirror image, (panoramas, 2, outputs)."""
    return INDEPENDENT_VIEWS * votes(scores - scores.mean(axis=-1, keepdims=True)).mean(axis=2)


def _confidence(fit: Array, heading_deg: Array, symmetry: Symmetry) -> Array:
    return mass_near(softmax(fit, axis=(1, 2)).sum(axis=1), heading_deg, symmetry)
