"""Words as a hint: how much each heading of a panorama looks like them."""

import numpy as np

from whichway.alignment.agreement import HEADINGS
from whichway.alignment.detector import standardised
from whichway.angles import wrap_deg, yaws_deg
from whichway.config.methods import WORD_VIEWS
from whichway.features.windows import column_yaws_deg, parts
from whichway.io.arrays import Array

WINDOW_BLUR_DEG, VIEW_BLUR_DEG = 10.0, 25.0
VIEW_WEIGHT = 2.0  # as much as the two ways of pooling a window together


def like_words(described: Array, words: Array) -> Array:
    """A standardised score for each of the HEADINGS, from one panorama's `Windows` (views, values).

    The thing may stand at any height, so the best window of each column counts.
    """
    whole, windows = parts(described)
    looking_deg = (yaws_deg(len(whole))[:, None] + column_yaws_deg(WORD_VIEWS.fov_deg)).ravel()
    columns = (windows @ words).max(axis=2).swapaxes(0, 1)
    curves = [_curve(each.ravel(), looking_deg, WINDOW_BLUR_DEG) for each in columns]
    return standardised(sum(curves) + VIEW_WEIGHT * like_whole_views(described, words))


def like_whole_views(described: Array, words: Array) -> Array:
    """The same from whole views alone, which suits words for a whole scene."""
    return _curve(parts(described)[0] @ words, yaws_deg(len(described)), VIEW_BLUR_DEG)


def _curve(scores: Array, looking_deg: Array, blur_deg: float) -> Array:
    weights = np.exp(-0.5 * (wrap_deg(yaws_deg(HEADINGS)[:, None] - looking_deg) / blur_deg) ** 2)
    curve = weights @ scores / weights.sum(axis=1)
    return standardised(curve - curve.mean()).astype(np.float32)
