"""The scene classifier of Xiao et al. 2012, section 6, and what it makes of each viewpoint of a place."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from whichway.angles import direction_deg, nearest_viewpoints, yaws_deg
from whichway.config.methods import Comparison
from whichway.errors import WhichwayError
from whichway.io.arrays import Array, Descriptors
from whichway.kernels.basis import Basis
from whichway.learners.learner import Learner
from whichway.model.classifier import Classifier


@dataclass(frozen=True)
class SceneClassifier:
    classifier: Classifier
    scenes: Array  # the name of each output

    @classmethod
    def fit(
        cls, descriptors: Descriptors, scenes: Sequence[str], learner: Learner, comparison: Comparison
    ) -> "SceneClassifier":
        """From descriptors (photos, values) and each photo's scene category."""
        names, labels = np.unique(scenes, return_inverse=True)
        if len(names) < 2:
            raise WhichwayError(
                f"The scene classifier needs usable photos of at least 2 categories, and has {len(names)}. "
                "Give `scenes` a folder for each."
            )
        basis, similarity = Basis.fit(descriptors, comparison.terms, comparison.exact_views, comparison.rank)
        linear = learner.fit_classes(similarity, np.arange(len(labels)), labels, len(names))
        return cls(Classifier.of(basis, linear), names)

    def responses(self, descriptors: Descriptors, heading_deg: Array, mirrored: Array) -> pd.DataFrame:
        """The mean score of each scene (a column) at each viewpoint (a row), over aligned panoramas.

        Descriptors are (panoramas, views, values), of the panoramas as they lie in their files.
        """
        scores = self.classifier.scores(descriptors)
        views = scores.shape[1]
        directions_deg = direction_deg(yaws_deg(views), heading_deg[:, None], mirrored[:, None])
        viewpoints = nearest_viewpoints(directions_deg, views).ravel()
        return pd.DataFrame(np.concatenate(scores), columns=self.scenes).groupby(viewpoints).mean()
