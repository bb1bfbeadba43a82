"""Naming places by words, and passing the names of a sample on to the panoramas that look like them."""

from collections.abc import Sequence

import numpy as np

from whichway.alignment.headings import softmax
from whichway.features.windows import unit
from whichway.io.arrays import Array, Descriptors

REACH = 0.1  # a panorama whose cosine is lower by this has 1/e of the say
UNSEEN = 0.5  # every kind starts with the say of this many panoramas, which protects the rare ones
ROUNDS = 10
JUDGED = 500  # panoramas
PENALTY = 0.1  # of the ridge regression, beside the kernel's diagonal of 1


def mean_view(views: Array, blank: Array) -> Array:
    """Of one panorama's unit vectors. A view counts for less the more it is like a `blank` picture."""
    weights = np.maximum(1 - views @ blank, 1e-3) ** 4  # a bare wall fits an empty room, in any room
    return weights @ views / weights.sum()


def fits(views: Array, kinds: Sequence[Array], sharpness: float, least_cosine: float) -> Array:
    """(panoramas, kinds + 1): the log-likelihood of each kind, and last that of fitting none.

    `views` is (panoramas, width), each one's `mean_view`: the best few views alone do worse.
    Each kind is its phrases' unit vectors, (phrases, width).
    """
    cosines = [(views @ phrases.T).max(axis=1) for phrases in kinds]
    return sharpness * np.column_stack([*cosines, np.full(len(views), least_cosine)])


def chances_among(fit: Array, views: Array) -> Array:
    """Probabilities from each panorama's own `fit`, and from the names of the others that look like it.

    An open-plan kitchen fits `living_room` about as well, but is more like the other kitchens.
    """
    likeness = np.exp((unit(views) @ unit(views).T - 1) / REACH)
    np.fill_diagonal(likeness, 0)
    chances = softmax(fit)
    for _ in range(ROUNDS):  # half steps, since all move at once
        chances = (chances + softmax(fit + np.log(UNSEEN + likeness @ chances))) / 2
    return chances


def look(descriptors: Descriptors) -> Array:
    """From (panoramas, views, values), a unit vector for each panorama, which hardly changes as it turns."""
    return unit(np.hstack([unit(each.mean(axis=1, dtype=np.float32)) for each in descriptors.values()]))


def alikeness(looks: Array) -> float:
    """The cosine that three in four pairs of panoramas exceed. It is low in a folder of mixed kinds."""
    judged = looks[:JUDGED]
    return float(np.quantile((judged @ judged.T)[np.triu_indices(len(judged), 1)], 0.25))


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
