"""What whole panoramas of one place are like: to tell a new kind of place from it, and to find its front.

A living room's views resemble a bedroom's, but none of them holds a bed. So a panorama is measured twice:
by how near its mean column is to those of training panoramas, and by how clearly it shows the front.
"""

from dataclasses import dataclass

import numpy as np

from whichway.alignment.agreement import TINY
from whichway.alignment.aligner import Panoramas
from whichway.alignment.detector import detect, train_detector
from whichway.io.arrays import Array, Arrays

UNKNOWN_SHARE = (
    0.025  # of a place's own panoramas may fail each measure; a wrong place costs more than a doubt
)
KEPT = 200  # training panoramas
NEIGHBOURS = 3  # of other sites


@dataclass(frozen=True)
class Profile:
    means: Array  # (panoramas, values): training panoramas' mean columns, of unit length
    detector: Array  # of the front, (rows, channels); zero where the place has none
    detector_weight: Array  # what the detector counts for beside the compass, as it did in training
    least: Array  # (2,): the two measures' bars

    @classmethod
    def fit(cls, panoramas: Panoramas, heading_deg: Array, detector_weight: float) -> "Profile | None":
        """None for features without cells. With too few sites to judge by, every panorama is familiar."""
        from scipy.special import stdtrit  # slow to import, and only training needs it

        if panoramas.columns is None:
            return None
        kept = panoramas.typical_sample(KEPT)
        columns, groups, means = (
            panoramas.columns[kept],
            panoramas.groups[kept],
            _means(panoramas.columns[kept]),
        )
        parts = train_detector(panoramas, kept, np.nan_to_num(heading_deg[kept]))
        parts *= np.isfinite(heading_deg).all()
        least, sites = np.full(2, -np.inf), np.unique(groups)
        if len(sites) > NEIGHBOURS:
            held_out = np.hstack(
                [
                    _measures(
                        columns[groups == site], means[groups != site], parts[groups != site].mean(axis=0)
                    )
                    for site in sites
                ]
            )
            margin = stdtrit(len(sites) - 1, UNKNOWN_SHARE) * (1 + 1 / len(sites)) ** 0.5
            least = held_out.mean(axis=1) + margin * held_out.std(
                axis=1, ddof=1
            )  # Student's prediction interval
        return cls(means, parts.mean(axis=0), np.array(detector_weight), least)

    def familiar(self, columns: Array) -> Array:
        """Whether each panorama, of columns (panoramas, views, rows, channels), passes for this place."""
        return np.asarray((self.least <= _measures(columns, self.means, self.detector).T).all(axis=1))

    def prior(self, columns: Array, outputs: int) -> Array:
        """The detector's score for `outputs` headings of each panorama, with its weight as their spread."""
        curves = detect(columns, self.detector, outputs)
        return self.detector_weight * curves / np.maximum(curves.std(axis=1, keepdims=True), TINY)

    def arrays(self) -> Arrays:
        return vars(self)


def _means(columns: Array) -> Array:
    means = columns.mean(axis=1).reshape(len(columns), -1)
    return means / np.maximum(np.linalg.norm(means, axis=1, keepdims=True), TINY)


def _measures(columns: Array, means: Array, detector: Array) -> Array:
    """(2, panoramas). Both are higher for a more familiar panorama, and roughly normal."""
    nearest = np.sort(_means(columns) @ means.T, axis=1)[:, -NEIGHBOURS:].mean(axis=1)
    return np.stack([-np.log(np.maximum(1 - nearest, 1e-6)), detect(columns, detector).max(axis=1)])
