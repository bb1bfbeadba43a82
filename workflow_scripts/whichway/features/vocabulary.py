"""Visual words from k-means, in mirror pairs, so that flipping a picture only permutes its histogram.

Word i and word i + half the vocabulary are each other's mirror images.
"""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from whichway.io.arrays import Array

ROUNDS = 15
BATCH = 512  # descriptors whose scores fit in the processor's cache
TIE = 1e-4  # scores closer than this share of a word's energy differ by rounding alone


def learn_words(descriptors: Array, count: int, mirror: Callable[[Array], Array], seed: int) -> Array:
    """k-means on the descriptors and their mirror images: (count, values)."""
    rng = np.random.default_rng(seed)
    # Flat regions repeat one descriptor, which should start only one word.
    _, distinct = np.unique((descriptors * rng.random(descriptors.shape[1])).sum(axis=1), return_index=True)
    half = descriptors[np.resize(rng.permutation(distinct), count // 2)]
    for _ in range(ROUNDS):
        nearest = nearest_words(descriptors, np.vstack([half, mirror(half)]))
        members = csr_array(
            (np.ones(len(nearest), np.float32), (nearest, np.arange(len(nearest)))),
            shape=(label_count(count), len(nearest)),
        )
        own, mirrored = np.split(share_ties((members @ descriptors).T).T, 2)
        sizes = share_ties(members.sum(axis=1)).reshape(2, -1, 1).sum(axis=0)
        np.divide(own + mirror(mirrored), sizes, out=half, where=sizes > 0)
    return np.vstack([half, mirror(half)])


def nearest_words(descriptors: Array, words: Array) -> Array:
    """Each descriptor's nearest word. If it ties between a mirror pair, `len(words)` + the pair's number.

    Symmetric patches, such as clear sky, tie. Giving them to one side would mark a picture as flipped or not.
    """
    flat = descriptors.reshape(-1, words.shape[1])
    energies = np.vecdot(words, words) / 2
    partners = mirrored_words(len(words))
    columns = np.ascontiguousarray(words.T)
    labels = np.empty(len(flat), np.int32)
    for first in range(0, len(flat), BATCH):
        scores = flat[first : first + BATCH] @ columns
        scores -= energies
        rows, best = np.arange(len(scores)), scores.argmax(axis=1)
        tied = scores[rows, best] - scores[rows, partners[best]] <= TIE * energies[best]
        labels[first : first + BATCH] = np.where(tied, len(words) + best % (len(words) // 2), best)
    return labels.reshape(descriptors.shape[:-1])


def label_count(words: int) -> int:
    """How many labels `nearest_words` can give: one for each word and one for each pair."""
    return words + words // 2


def share_ties(counts: Array) -> Array:
    """Counts of words from counts of labels, along the last axis. A tie counts half for each word."""
    first, second, tied = np.split(counts, 3, axis=-1)
    return np.concatenate([first + tied / 2, second + tied / 2], axis=-1)


def mirrored_words(words: int) -> Array:
    return np.roll(np.arange(words), words // 2)
