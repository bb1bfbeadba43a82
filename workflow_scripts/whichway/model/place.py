"""The place classifier (Xiao et al. 2012, section 3), with calibrated probabilities and "unknown"."""

from dataclasses import dataclass

import numpy as np

from whichway.alignment.headings import log_softmax
from whichway.config.cores import in_parallel
from whichway.config.methods import Comparison
from whichway.io.arrays import Array, Arrays, Descriptors
from whichway.kernels.basis import Basis, flatten
from whichway.kernels.combination import Terms
from whichway.learners.learner import Learner, Linear
from whichway.model.classifier import Classifier

FOLDS = 3
NEIGHBOURS = 5  # an image's familiarity is its mean likeness to this many training views
STRANGE_SHARE = 0.01  # an image less familiar than all but this share of held-out views is unknown
JUDGED_VIEWS = 2000  # held-out views that set that threshold


@dataclass(frozen=True)
class PlaceClassifier:
    classifier: Classifier  # the softmax of its scores is a probability
    least_familiarity: float
    rows: Array  # each landmark's number among the training views

    @classmethod
    def fit(
        cls, descriptors: Descriptors, places: Array, groups: Array, learner: Learner, comparison: Comparison
    ) -> "PlaceClassifier":
        """From descriptors (panoramas, views, values), and each panorama's place number and group number."""
        views = next(iter(descriptors.values())).shape[1]
        labels, folds = np.repeat(places, views), np.repeat(_folds(places, groups), views)
        classes, everything = labels.max() + 1, np.arange(len(labels))
        described = flatten(descriptors)
        basis, similarity = Basis.fit(described, comparison.terms, comparison.exact_views, comparison.rank)

        def fit(rows: Array) -> Linear:
            return learner.fit_classes(similarity, rows, labels[rows], classes)

        parts = [folds == fold for fold in np.unique(folds[folds >= 0])]
        linear, *others = in_parallel(fit, [everything, *(everything[~part] for part in parts)])
        held_out = np.full((len(labels), classes), np.nan)
        for part, other in zip(parts, others, strict=True):
            held_out[part] = other.scores(similarity.coordinates)[part]
        sharpness = _sharpness(held_out[folds >= 0], labels[folds >= 0])
        classifier = Classifier.of(basis, Linear(linear.weights * sharpness, linear.bias * sharpness))

        judged = np.random.default_rng(0).permutation(len(labels))[:JUDGED_VIEWS]
        likeness = classifier.similarities({feature: values[judged] for feature, values in described.items()})
        sites = np.repeat(groups if len(set(groups)) > 1 else np.arange(len(groups)), views)
        likeness[sites[judged, None] == sites[basis.rows]] = 0
        return cls(classifier, float(np.quantile(familiarity(likeness), STRANGE_SHARE)), basis.rows)

    def judge(self, descriptors: Descriptors) -> tuple[Array, Array]:
        """For descriptors (..., values): log-probabilities (..., places) and familiarities (...)."""
        likeness = self.classifier.similarities(descriptors)
        return log_softmax(self.classifier.linear.scores(likeness)), familiarity(likeness)

    def arrays(self) -> Arrays:
        return self.classifier.arrays() | {
            "least_familiarity": np.array(self.least_familiarity),
            "rows": self.rows,
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays, terms: Terms) -> "PlaceClassifier":
        return cls(Classifier.from_arrays(arrays, terms), arrays["least_familiarity"].item(), arrays["rows"])


def familiarity(likeness: Array) -> Array:
    return np.partition(likeness, -NEIGHBOURS)[..., -NEIGHBOURS:].mean(-1)


def _folds(places: Array, groups: Array) -> Array:
    """Each panorama's fold. Sites stay whole; a place seen at one site only is never held out (-1)."""
    fold_of: dict[int, int] = {}
    for place in np.unique(places):
        sites = np.unique(groups[places == place])
        for number, site in enumerate(sites):
            fold_of.setdefault(site, number % FOLDS if len(sites) > 1 else -1)
    return np.array([fold_of[group] for group in groups])


def _sharpness(scores: Array, labels: Array) -> float:
    """The factor on the scores that best predicts held-out labels, softened as Platt's are."""
    if not len(labels):
        return 1.0
    doubt = 1 / (len(labels) + 2)
    target = np.eye(scores.shape[1])[labels] * (1 - doubt) + doubt / scores.shape[1]
    return float(
        max(np.geomspace(0.25, 256, 61), key=lambda factor: (target * log_softmax(factor * scores)).sum())
    )
