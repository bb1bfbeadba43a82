"""Naming places by words, and passing the names of a sample on to the panoramas that look like them."""

from collections.abc import Sequence

import numpy as np

from whichway.alignment.headings import softmax
from whichway.io.arrays import Array

PENALTY = 0.1  # of the ridge regression, beside the kernel's diagonal of 1


def chances_by_words(views: Array, kinds: Sequence[Array], sharpness: float, least_cosine: float) -> Array:
    """(panoramas, kinds + 1): the probability of each kind, and last that of fitting none.

    `views` (panoramas, views, width) and each kind's phrases (phrases, width) are unit vectors.
    """
    mean = views.mean(axis=1)  # the best few views alone do worse
    cosines = [(mean @ phrases.T).max(axis=1) for phrases in kinds]
    return softmax(sharpness * np.column_stack([*cosines, np.full(len(views), least_cosine)]))


def spread_sample(looks: Array, count: int) -> Array:
    """The rows of `count` unit vectors, each the least like those before it, so that rare kinds are in."""
    chosen, nearest = [0], np.full(len(looks), -np.inf)
    while len(chosen) < count:
        nearest = np.maximum(nearest, looks @ looks[chosen[-1]])
        nearest[chosen[-1]] = np.inf
        chosen.append(int(nearest.argmin()))
    return np.sort(chosen)


def taught_chances(teachers: Array, chances: Array, pupils: Array) -> Array:
    """The pupils' chances, by kernel ridge regression from the teachers' looks to their `chances`.

    A name that no teacher bears has none.
    """
    width = max(float(np.mean(1 - teachers @ teachers.T)), 1e-6)
    among, across = (np.exp((each @ teachers.T - 1) / width) for each in (teachers, pupils))
    found = across @ np.linalg.solve(among + PENALTY * np.eye(len(among)), chances)
    found = np.maximum(found, 1e-6) * np.isin(np.arange(chances.shape[1]), chances.argmax(axis=1))
    return found / found.sum(axis=1, keepdims=True)
