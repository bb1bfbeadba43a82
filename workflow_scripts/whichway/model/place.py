"""The place classifier (Xiao et al. 2012, section 3), with calibrated probabilities and "unknown"."""

from dataclasses import dataclass, replace

import numpy as np

from whichway.alignment.headings import log_softmax
from whichway.config.cores import in_parallel
from whichway.config.methods import Comparison
from whichway.io.array_files import prefixed, under
from whichway.io.arrays import Array, Arrays, Descriptors
from whichway.kernels.basis import Basis, flatten, take
from whichway.kernels.combination import Terms
from whichway.kernels.similarity import Similarity
from whichway.learners.learner import Learner, Linear
from whichway.model.classifier import Classifier

FOLDS = 3
SCALES = np.geomspace(0.25, 256, 61)
NEIGHBOURS = 5  # an image's familiarity is its mean similarity to this many training views
UNKNOWN_SHARE = 0.01  # an image less familiar than all but this share of held-out views is unknown
THRESHOLD_VIEWS = 2000  # held-out views that set that threshold
BUSY_SHARE = 1 / 6  # of a panorama's views, which stand for photos
LEAST_BUSY_VIEWS = 40  # a place with few panoramas gives a larger share


@dataclass(frozen=True)
class PlaceClassifier:
    classifier: Classifier  # the softmax of its scores is a probability
    least_familiarity: float
    rows: Array  # each landmark's number among the training views
    for_photos: Linear | None = None  # other weights on the same landmarks

    @classmethod
    def fit(
        cls,
        descriptors: Descriptors,
        places: Array,
        groups: Array,
        learner: Learner,
        comparison: Comparison,
        photos: tuple[Learner, Array] | None = None,
    ) -> "PlaceClassifier":
        """From descriptors (panoramas, views, values), and each panorama's place number and group number.

        `photos` is the learner of a second classifier for photos, and the views that it learns from.
        """
        views = next(iter(descriptors.values())).shape[1]
        labels, folds = np.repeat(places, views), np.repeat(_folds(places, groups), views)
        described = flatten(descriptors)
        basis, similarity = Basis.fit(described, comparison.terms, comparison.exact_views, comparison.rank)

        def calibrated(learner: Learner, rows: Array) -> Classifier:
            return Classifier.of(basis, _calibrated(learner, similarity, rows, labels, folds))

        for_photos = calibrated(*photos).linear if photos else None
        unsure = cls(calibrated(learner, np.arange(len(labels))), 0.0, basis.rows, for_photos)
        sites = groups if len(set(groups)) > 1 else np.arange(len(groups))
        return replace(
            unsure, least_familiarity=unsure.threshold(descriptors, sites, sites[basis.rows // views])
        )

    def threshold(self, descriptors: Descriptors, sites: Array, landmark_sites: Array) -> float:
        """The familiarity that all but UNKNOWN_SHARE of these views reach among the views of other sites.

        `descriptors` are (panoramas, views, values). The sites are theirs, and each landmark's.
        """
        views = next(iter(descriptors.values())).shape[1]
        sample = np.random.default_rng(0).permutation(len(sites) * views)[:THRESHOLD_VIEWS]
        similarities = self.classifier.similarities(take(flatten(descriptors), sample))
        similarities[sites[sample // views, None] == landmark_sites] = 0
        return float(np.quantile(familiarity(similarities), UNKNOWN_SHARE))

    def judge(self, descriptors: Descriptors, photos: bool = False) -> tuple[Array, Array]:
        """For descriptors (..., values): log-probabilities (..., places) and familiarities (...)."""
        similarities = self.classifier.similarities(descriptors)
        linear = self.for_photos if photos and self.for_photos else self.classifier.linear
        return log_softmax(linear.scores(similarities)), familiarity(similarities)

    def arrays(self) -> Arrays:
        own = {"least_familiarity": np.array(self.least_familiarity), "rows": self.rows}
        return (
            self.classifier.arrays()
            | own
            | prefixed("photos", vars(self.for_photos) if self.for_photos else {})
        )

    @classmethod
    def from_arrays(cls, arrays: Arrays, terms: Terms) -> "PlaceClassifier":
        for_photos = Linear(**own) if (own := under("photos", arrays)) else None
        least = arrays["least_familiarity"].item()
        return cls(Classifier.from_arrays(arrays, terms), least, arrays["rows"], for_photos)


def busiest(edges: Array, places: Array) -> Array:
    """The numbers of each panorama's busiest views, from a measure of edges (panoramas, views, values).

    People photograph a room from far back, where there is much to see. Most views of a small room show a bare
    wall from close by, so a classifier of all views learns that a busy picture means a large room.
    """
    ranks = (-edges.sum(axis=2, dtype=float)).argsort(axis=1).argsort(axis=1)
    kept = np.maximum(BUSY_SHARE * edges.shape[1], LEAST_BUSY_VIEWS / np.bincount(places)[places])
    return np.flatnonzero(ranks < kept[:, None])


def familiarity(similarities: Array) -> Array:
    """The nearest-neighbour score by which an image of no known place is detected."""
    return np.partition(similarities, -NEIGHBOURS)[..., -NEIGHBOURS:].mean(-1)


def _calibrated(learner: Learner, similarity: Similarity, rows: Array, labels: Array, folds: Array) -> Linear:
    """A classifier of the views `rows`, scaled so that the softmax of its scores fits held-out folds."""
    classes = labels.max() + 1

    def fit(rows: Array) -> Linear:
        return learner.fit_classes(similarity, rows, labels[rows], classes)

    tested = rows[folds[rows] >= 0]
    numbers = np.unique(folds[tested])
    linear, *others = in_parallel(fit, [rows, *(rows[folds[rows] != fold] for fold in numbers)])
    held_out = np.empty((len(labels), classes))
    for fold, other in zip(numbers, others, strict=True):
        held_out[folds == fold] = other.scores(similarity.coordinates)[folds == fold]
    scale = _inverse_temperature(held_out[tested], labels[tested])
    return Linear(linear.weights * scale, linear.bias * scale)


def _folds(places: Array, groups: Array) -> Array:
    """Each panorama's fold. Sites stay whole; a place seen at one site only is never held out (-1)."""
    fold_of: dict[int, int] = {}
    for place in np.unique(places):
        sites = np.unique(groups[places == place])
        for number, site in enumerate(sites):
            fold_of.setdefault(site, number % FOLDS if len(sites) > 1 else -1)
    return np.array([fold_of[group] for group in groups])


def _inverse_temperature(scores: Array, labels: Array) -> float:
    """Temperature scaling: the factor that minimises cross-entropy, with labels smoothed as Platt's are."""
    if not len(labels):
        return 1.0
    smoothing = 1 / (len(labels) + 2)
    target = np.eye(scores.shape[1])[labels] * (1 - smoothing) + smoothing / scores.shape[1]
    return float(max(SCALES, key=lambda scale: (target * log_softmax(scale * scores)).sum()))
