"""Visual words from k-means, in mirror pairs, so that flipping a picture only permutes its histogram.

Word i and word i + half the vocabulary are each other's mirror images.
"""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from whichway.config.jit import compiled
from whichway.io.arrays import Array

ROUNDS = 15
BATCH = 512  # descriptors whose scores fit in the processor's cache
TIE = 1e-4  # scores closer than this share of a word's energy differ by rounding alone

Mirror = Callable[[Array], Array]  # permutes each row's values, and may change their signs


def learn_words(descriptors: Array, count: int, mirror: Mirror, seed: int) -> Array:
    """k-means on the descriptors and their mirror images: (count, values)."""
    rng = np.random.default_rng(seed)
    # Flat regions repeat one descriptor, which should start only one word.
    _, distinct = np.unique((descriptors * rng.random(descriptors.shape[1])).sum(axis=1), return_index=True)
    half = descriptors[np.resize(rng.permutation(distinct), count // 2)]
    for _ in range(ROUNDS):
        nearest = nearest_words(descriptors, np.vstack([half, mirror(half)]), mirror)
        members = csr_array(
            (np.ones(len(nearest), np.float32), (nearest, np.arange(len(nearest)))),
            shape=(label_count(count), len(nearest)),
        )
        own, mirrored = np.split(share_ties((members @ descriptors).T).T, 2)
        sizes = share_ties(members.sum(axis=1)).reshape(2, -1, 1).sum(axis=0)
        np.divide(own + mirror(mirrored), sizes, out=half, where=sizes > 0)
    return np.vstack([half, mirror(half)])


def nearest_words(descriptors: Array, words: Array, mirror: Mirror) -> Array:
    """Each descriptor's nearest word. If it ties between a mirror pair, `len(words)` + the pair's number.

    Symmetric patches, such as clear sky, tie. Giving them to one side would mark a picture as flipped or not.
    A pair's scores are the sum and the difference of two products: of the parts of the vectors that mirroring
    keeps, and of those that it negates. Each part has half the values, which halves the work.
    """
    flat, half = descriptors.reshape(-1, words.shape[1]), words[: len(words) // 2]
    own = np.arange(words.shape[1])
    mirrored = mirror(np.array([own + 1], np.float32))[0]
    partners, parts = np.abs(mirrored).astype(int) - 1, []
    for signs in (np.sign(mirrored), -np.sign(mirrored)):
        kept = (own < partners) | ((own == partners) & (signs > 0))
        part = own[kept], partners[kept], signs[kept]
        shares = np.where(own == partners, 0.25, 0.5)[kept, None].astype(np.float32)
        parts.append((part, np.ascontiguousarray(shares * _folded(half, *part).T)))
    energies, labels = np.vecdot(half, half) / 2, np.empty(len(flat), np.int32)
    for first in range(0, len(flat), BATCH):
        even, odd = (_folded(flat[first : first + BATCH], *part) @ columns for part, columns in parts)
        _choose(even, odd, energies, labels[first : first + BATCH])
    return labels.reshape(descriptors.shape[:-1])


@compiled()
def _folded(rows: Array, own: Array, partners: Array, signs: Array) -> Array:
    folded = np.empty((len(rows), len(own)), np.float32)
    for n in range(len(rows)):
        for k in range(len(own)):
            folded[n, k] = rows[n, np.uint64(own[k])] + signs[k] * rows[n, np.uint64(partners[k])]
    return folded


@compiled(fastmath=True)
def _choose(even: Array, odd: Array, energies: Array, labels: Array) -> None:
    pairs, ordered = len(energies), np.empty(len(energies), np.int32)
    for n in range(len(labels)):
        highest, best = np.int32(-(2**31)), np.int32(pairs)
        for k in range(pairs):  # compared as integers, as in smo.py, so that the search vectorises
            bits = np.float32(even[n, k] + abs(odd[n, k]) - energies[k]).view(np.int32)
            ordered[k] = bits ^ ((bits >> 31) & 0x7FFFFFFF)
            highest = max(highest, ordered[k])
        for k in range(pairs):
            best = min(best, np.int32(k if ordered[k] == highest else pairs))
        tied = 2 * abs(odd[n, best]) <= TIE * energies[best]
        labels[n] = best + pairs * (2 if tied else int(odd[n, best] < 0))


def label_count(words: int) -> int:
    """How many labels `nearest_words` can give: one for each word and one for each pair."""
    return words + words // 2


def share_ties(counts: Array) -> Array:
    """Counts of words from counts of labels, along the last axis. A tie counts half for each word."""
    first, second, tied = np.split(counts, 3, axis=-1)
    return np.concatenate([first + tied / 2, second + tied / 2], axis=-1)


def mirrored_words(words: int) -> Array:
    return np.roll(np.arange(words), words // 2)
