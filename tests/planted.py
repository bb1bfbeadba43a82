"""Panoramas of an abstract place with planted headings and flips, as vectors that mirror exactly."""

import numpy as np

from whichway.alignment.aligner import Panoramas
from whichway.angles import mirrored_views, yaws_deg
from whichway.kernels.similarity import Similarity

RANK = 64  # flipping an image reverses its vector


def planted(symmetry, count, noise=0.6, views=12, flips=True, explicit=False, seed=0):
    """The panoramas, their headings and which are mirrored. The front lies on an axis, if there is one."""
    random, opposite = np.random.default_rng(seed), mirrored_views(views)
    place = np.tile(random.normal(size=(symmetry.classes(views), RANK)), (symmetry.turns, 1))
    if symmetry.reflects:
        place = (place + place[opposite, ::-1]) / np.sqrt(2)
    fronts = random.integers(views, size=count)
    mirrored = (random.random(count) < 0.5) & (flips and not symmetry.reflects)
    layouts = np.where(mirrored[:, None, None], place[opposite, ::-1], place)
    originals = np.array([np.roll(*turned, axis=0) for turned in zip(layouts, fronts, strict=True)])
    originals += 1 + noise * random.normal(size=originals.shape)
    vectors = np.stack([originals, originals[:, opposite, ::-1]], axis=1).reshape(-1, RANK)
    vectors = (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float32)
    similarity = Similarity(vectors, explicit=True) if explicit else Similarity(vectors @ vectors.T)
    return Panoramas(similarity, views, np.arange(count)), yaws_deg(views)[fronts], mirrored
