"""The accuracy of the paper's aligner after each round (Xiao et al. 2012, section 7 and Figure 9)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from whichway.alignment.aligner import Panoramas
from whichway.alignment.compass import PseudoLabels
from whichway.alignment.incremental import Incremental, Order
from whichway.alignment.shifts import spread
from whichway.angles import direction_deg
from whichway.evaluation.baselines import ViewpointBaseline
from whichway.evaluation.metrics import chance_accuracy, errors_deg, hits
from whichway.evaluation.oracle import strict_oracle
from whichway.io.arrays import Array
from whichway.learners.learner import Learner
from whichway.symmetry import ASYMMETRIC, SYMMETRIES, Symmetry

STRATEGIES: dict[Order, str] = {"greedy": "greedy", "random": "random order", "all_at_once": "all at once"}
STARTS = 5  # each curve is the mean of this many runs,
CHECKS = 12  # tested in at most this many rounds, most of them early


@dataclass(frozen=True)
class LearningCurves:
    """Figure 9's runs on one category. The truth is used for scoring only, never by the aligner."""

    panoramas: Panoramas
    true_deg: Array  # of the training panoramas
    test_coordinates: Array  # (test views, 2 mirror images, coordinates)
    test_true_deg: Array
    aligner: Incremental
    learner: Learner

    def tables(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        """Curves (panel, name, iteration, accuracy), and the last round's errors (symmetry, error_deg)."""
        curves, errors = [], []
        for order, name in STRATEGIES.items():
            for symmetry in SYMMETRIES.values() if order == "greedy" else [ASYMMETRIC]:
                curve, last_errors_deg = self._curve(order, symmetry)
                if symmetry == ASYMMETRIC:
                    curves.append(curve.assign(panel="strategy", name=name))
                if order == "greedy":
                    curves.append(curve.assign(panel="symmetry", name=symmetry.name))
                    errors += [(symmetry.name, error_deg) for error_deg in last_errors_deg]
        return pd.concat(curves, ignore_index=True), pd.DataFrame(errors, columns=["symmetry", "error_deg"])

    @property
    def _iterations(self) -> Array:
        return np.unique(np.geomspace(1, len(self.panoramas), CHECKS).round().astype(int))

    def _curve(self, order: Order, symmetry: Symmetry) -> tuple[pd.DataFrame, Array]:
        curve, views = pd.DataFrame({"iteration": self._iterations}), self.panoramas.views
        if symmetry.isotropic:
            return curve.assign(accuracy=chance_accuracy(views=views)), np.empty(0)
        labelled = np.flatnonzero(~np.isnan(self.true_deg))  # the oracle needs one from the first round on
        starts = labelled[spread(len(labelled), STARTS)]
        found_deg = np.array([list(self._headings_deg(order, symmetry, start)) for start in starts])
        accuracy = hits(found_deg, self.test_true_deg, views=views).mean(axis=(0, 2))
        return curve.assign(accuracy=accuracy), errors_deg(found_deg[:, -1], self.test_true_deg).ravel()

    def _headings_deg(self, order: Order, symmetry: Symmetry, start: int) -> Iterator[Array]:
        """The test views' headings after each tested round, in the terms of the truth."""
        rounds = replace(self.aligner, order=order).rounds(self.panoramas, symmetry, int(start))
        for iteration, state in enumerate(rounds, start=1):
            if iteration in self._iterations:
                placement, used = state.placement, state.in_use
                headings = placement.heading_deg[used], placement.mirrored[used], self.true_deg[used]
                oracle = strict_oracle(*headings, views=self.panoramas.views)
                labels = PseudoLabels(placement, symmetry, self.panoramas.mirror)
                compass = ViewpointBaseline.fit(self.panoramas, self.learner, labels, used)
                found = compass.predict(self.test_coordinates)
                yield direction_deg(found["heading_deg"], oracle.offset_deg, found["mirrored"])
