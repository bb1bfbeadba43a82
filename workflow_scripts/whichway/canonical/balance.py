"""Sampling a collection evenly over its views."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from whichway.canonical.coverage import VIEWS, view_numbers
from whichway.canonical.modes import NONE
from whichway.canonical.space import Space
from whichway.io.arrays import Array

OUTLIERS = 0.1  # of the collection: the least dense photos found no view of their own
TURNS = np.array([0, 4, 2, 6, 1, 5, 3, 7])  # each view's, so that the first few photos lie far apart


class Strata(NamedTuple):
    view: Array  # of each photo, numbered in the order in which they take turns; NONE to leave it out
    merit: Array  # the best of each view go first

    @classmethod
    def by_azimuth(cls, azimuths_deg: Array, confidence: Array) -> "Strata":
        return cls(
            np.where(np.isnan(azimuths_deg), NONE, TURNS[view_numbers(np.nan_to_num(azimuths_deg))]),
            confidence,
        )

    @classmethod
    def by_looks(cls, space: Space, density: Array, usable: Array) -> "Strata":
        """Without azimuths, the views gather round photos that are each the least like those before."""
        nearest = np.where(usable & (density >= np.quantile(density[usable], OUTLIERS)), np.inf, -1)
        distances = [space.distances_from(int(np.where(usable, density, -1).argmax()))]
        while len(distances) < len(VIEWS) and (nearest := np.minimum(nearest, distances[-1])).max() > 0:
            distances.append(space.distances_from(int(nearest.argmax())))
        return cls(np.where(usable, np.argmin(distances, axis=0), NONE), density)

    def weights(self) -> Array:
        """Each view has the same total, and the mean over the photos that have a view is 1."""
        sizes = np.bincount(self.view[self.view != NONE])
        return np.where(
            self.view == NONE, 0, sizes.sum() / np.count_nonzero(sizes) / np.maximum(sizes, 1)[self.view]
        )

    def chosen(self, count: int) -> Array:
        """The views take turns to give a photo, until there are `count` or all have run out."""
        table = pd.DataFrame(self._asdict())[self.view != NONE]
        table["turn"] = table.groupby("view").merit.rank(method="first", ascending=False)
        return table.sort_values(["turn", "view"]).index[:count].to_numpy()
