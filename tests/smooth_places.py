"""Panoramas of an abstract place that can be seen from any angle, so that headings need lie on no grid."""

import numpy as np

from whichway.alignment.aligner import Panoramas
from whichway.angles import direction_deg, mirrored_views, yaws_deg
from whichway.kernels.similarity import Similarity

VIEWS, RANK = 12, 48  # flipping an image reverses its vector


def look(symmetry, directions_deg, place=0):
    """The place's views, (..., RANK). The front is its most distinctive direction."""
    orders = symmetry.harmonics(4)
    random = np.random.default_rng(place)
    spectrum = random.normal(size=(len(orders), RANK, 2)) @ [1, 1j] / 3
    landmark = random.normal(size=RANK) / 2

    def seen(angles_deg):
        return (np.exp(1j * np.radians(angles_deg)[..., None] * orders) @ (spectrum + landmark)).real

    views = seen(directions_deg)
    return (views + seen(np.negative(directions_deg))[..., ::-1]) / 2**0.5 if symmetry.reflects else views


def rooms(symmetry, count, noise=0.7, seed=0):
    """Vectors (panoramas, 2, VIEWS, RANK), their headings, and which are mirrored."""
    random = np.random.default_rng(seed)
    heading_deg = random.uniform(-180, 180, count)
    mirrored = (random.random(count) < 0.5) & (not symmetry.reflects)
    views = look(symmetry, direction_deg(yaws_deg(VIEWS), heading_deg[:, None], mirrored[:, None]))
    views = np.where(mirrored[:, None, None], views[..., ::-1], views)
    return (
        with_mirrors(views + noise * random.normal(size=views.shape)),
        heading_deg,
        mirrored,
    )


def with_mirrors(views):
    return np.stack([views, views[:, mirrored_views(VIEWS), ::-1]], axis=1).astype(np.float32) / RANK**0.5


def panoramas_of(vectors, groups=None, explicit=False, mirror=True):
    rows = vectors.reshape(-1, RANK)
    similarity = Similarity(rows, explicit=True) if explicit else Similarity(rows @ rows.T)
    return Panoramas(similarity, VIEWS, np.arange(len(vectors)) if groups is None else groups, mirror)
