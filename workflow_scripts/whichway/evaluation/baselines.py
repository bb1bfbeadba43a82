"""The classifiers that Table 2 and Figure 10 set beside the model (Xiao et al. 2012, section 8.3)."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from whichway.alignment.aligner import Headings, Panoramas
from whichway.alignment.compass import PseudoLabels
from whichway.alignment.headings import photo_headings
from whichway.angles import direction_deg, nearest_viewpoints, yaws_deg
from whichway.config.methods import Comparison
from whichway.io.arrays import Array, Descriptors
from whichway.kernels.basis import Basis, flatten, take
from whichway.learners.learner import Learner, Linear
from whichway.model.classifier import Classifier
from whichway.symmetry import ASYMMETRIC, Symmetry


@dataclass(frozen=True)
class ViewpointBaseline:
    """A place's viewpoint classifier. It reads coordinates, so that several can share one kernel."""

    linear: Linear
    symmetry: Symmetry
    flips: bool

    @classmethod
    def fit(cls, panoramas: Panoramas, learner: Learner, labels: PseudoLabels, chosen: Array) -> Self:
        flips = labels.mirror and not labels.symmetry.reflects
        return cls(labels.compass(panoramas, learner, chosen), labels.symmetry, flips)

    @classmethod
    def manual(cls, panoramas: Panoramas, learner: Learner, true_deg: Array, true_mirrored: Array) -> Self:
        """The second of the two stages, from the panoramas that have a true heading. No view is shared."""
        truth = Headings(true_deg, true_mirrored, np.ones(len(true_deg)))
        labels = PseudoLabels(truth, ASYMMETRIC, mirror=bool(true_mirrored.any()))
        return cls.fit(panoramas, learner, labels, np.flatnonzero(~np.isnan(true_deg)))

    def predict(self, coordinates: Array) -> dict[str, Array]:
        """The heading_deg and mirrored of images with coordinates (images, 2 mirror images, coordinates)."""
        found = photo_headings(self.linear.scores(coordinates[:, : 1 + self.flips]), self.symmetry)
        return {"heading_deg": found.heading_deg, "mirrored": found.mirrored}


@dataclass(frozen=True)
class OneStage:
    """One classifier with a class for each viewpoint of each place. A place without truth is one class."""

    classifier: Classifier
    classes: pd.DataFrame  # place, heading_deg, and whether an image's flip may be of this class

    @classmethod
    def fit(
        cls, descriptors: Descriptors, training: pd.DataFrame, learner: Learner, comparison: Comparison
    ) -> Self:
        """From descriptors (panoramas, 2, views, values) and their category, true_deg and true_mirrored."""
        views = next(iter(descriptors.values())).shape[2]
        labelled = training.true_deg.notna()
        used = np.flatnonzero(labelled | ~labelled.groupby(training.category).transform("any"))
        rows = training.iloc[used]
        flipped = rows.true_mirrored.to_numpy()
        fronts_deg = rows.true_deg.to_numpy() * np.where(flipped, -1, 1)
        directions_deg = direction_deg(yaws_deg(views), fronts_deg[:, None]).ravel()
        viewpoints_deg = yaws_deg(views)[nearest_viewpoints(np.nan_to_num(directions_deg), views)]
        examples = pd.DataFrame(
            {
                "place": np.repeat(rows.category.to_numpy(), views),
                "heading_deg": np.where(np.isnan(directions_deg), np.nan, viewpoints_deg),
            }
        ).groupby(["place", "heading_deg"], dropna=False)
        described = flatten(take(descriptors, (used, flipped.astype(int))))
        basis, similarity = Basis.fit(described, comparison.terms, comparison.exact_views, comparison.rank)
        labels = examples.ngroup().to_numpy()
        linear = learner.fit_classes(similarity, np.arange(len(labels)), labels, examples.ngroups)
        classes = examples.size().index.to_frame(index=False)
        return cls(
            Classifier.of(basis, linear), classes.assign(flips=classes.place.isin(rows.category[flipped]))
        )

    def predict(self, descriptors: Descriptors, categories: Array) -> dict[str, Array]:
        """From (images, 2, values): the place, and heading_deg and mirrored within the true one."""
        place, heading_deg, flips = (
            self.classes[name].to_numpy() for name in ("place", "heading_deg", "flips")
        )
        scores = self.classifier.scores(take(descriptors, np.s_[:, : 1 + flips.any()]))
        scores[:, 1:, ~flips] = -np.inf
        within = np.where((place == categories[:, None])[:, None], scores, -np.inf)
        flip, best = np.divmod(within.reshape(len(scores), -1).argmax(axis=1), len(place))
        likeliest = scores.max(axis=1).argmax(axis=1)
        return {"place": place[likeliest], "heading_deg": heading_deg[best], "mirrored": flip == 1}
