"""The validations and controls of canonical views (Mezuman and Weiss, sections 3.2 and 3.3)."""

from collections.abc import Callable, Mapping
from functools import cached_property
from itertools import combinations
from os.path import commonpath
from pathlib import PurePosixPath
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from whichway.canonical.baselines import nearest_the_mean
from whichway.canonical.modes import first_mode
from whichway.canonical.space import Space
from whichway.canonical.stability import FEWEST_PHOTOS
from whichway.canonical.survey import Collection
from whichway.config.modes import ModeSearch
from whichway.evaluation.true_views import TrueViews
from whichway.io.arrays import Array
from whichway.io.verdicts import View

FIRST_MODE, MEAN, PLAINEST, WHOLE = "first mode", "nearest the mean", "plainest background", "whole images"
MOST_SOURCES = 8
CLOSE_PAIRS = 0.25  # two picks agree if they are among this share of the closest pairs
AGAINST_TRUTH = ("view", "true_view", "error_deg", "hit", "collage_agreement")
COLUMNS = {
    "validation": ["finder", "photos", "path", "closeness", "agrees", *AGAINST_TRUTH],
    "sources": ["source", "other_source", "closeness", "agrees", "error_deg", "same_true_view"],
    "trials": ["finder", "trials", "hit_rate", "standard_error"],
}


class Pick(NamedTuple):
    """What one way of finding the canonical view chose. Numbers are those of the collection's samples."""

    among: Array
    collage: Array  # the pick comes first


def finders(space: Space, clutter: Array, search: ModeSearch) -> dict[str, Callable[[Array], int]]:
    """The method and its two baselines, as `TrueViews.trial` takes them."""
    return {
        FIRST_MODE: lambda photos: first_mode(space.subset(photos), search),
        MEAN: lambda photos: nearest_the_mean(space.subset(photos)),
        PLAINEST: lambda photos: int(clutter[photos].argmin()),
    }


class Controls:
    """The control tables of one category. If its samples are boxes, `whole` holds their uncropped images."""

    def __init__(
        self, collection: Collection, search: ModeSearch, views: Mapping[str, View], whole: Collection | None
    ) -> None:
        self.samples, self.space = collection.samples, collection.space
        self.search, self.whole = search, whole
        self.labelled = self.samples.path.isin(views.keys()).to_numpy()
        self.truth = None
        if self.labelled.any():  # the stand-in for an unknown view is never consulted
            stand_in = next(iter(views.values()))
            self.truth = TrueViews([views.get(path, stand_in) for path in self.samples.path])

    @cached_property
    def picks(self) -> dict[str, Pick]:
        def around_mode(space: Space) -> Array:
            return space.nearest(first_mode(space, self.search))

        everything, shown = np.arange(len(self.space)), 1 + self.search.neighbours
        orders = {
            FIRST_MODE: around_mode(self.space),
            MEAN: self.space.nearest(nearest_the_mean(self.space)),
            PLAINEST: np.argsort(self.samples.clutter.to_numpy(), kind="stable"),
        }
        if self.whole:
            # An image stands for its largest box. One whose boxes are all copies has none.
            paths = self.whole.samples.path.iloc[around_mode(self.whole.space)]
            orders[WHOLE] = paths.map(self.samples.groupby("path").area.idxmax()).dropna().to_numpy(int)
        picks = {name: Pick(everything, order[:shown]) for name, order in orders.items() if len(order)}
        for source, photos in self._sources.items():
            picks[f"source {source}"] = Pick(photos, photos[around_mode(self.space.subset(photos))[:shown]])
        return picks

    def validation(self) -> pd.DataFrame:
        """Each pick against the first mode, and against the densest true view of those it chose among."""
        mode, rows = self.picks[FIRST_MODE].collage[0], []
        for finder, (among, collage) in self.picks.items():
            pick = collage[0]
            row = {"finder": finder, "photos": len(among), "path": self.samples.path[pick]}
            row |= self._closeness(mode, pick)
            if self.truth and len(known := among[self.labelled[among]]):
                true_mode = self.truth.densest(known)
                row["true_view"] = self.truth.describe(true_mode)
                if self.labelled[pick]:
                    row |= {
                        "view": self.truth.describe(pick),
                        "error_deg": self.truth.error_deg(pick, true_mode),
                        "hit": bool(self.truth.same(pick, true_mode)),
                        "collage_agreement": self.truth.same(pick, collage[self.labelled[collage]]).mean(),
                    }
            rows.append(row)
        return self._table("validation", rows)

    def sources(self) -> pd.DataFrame:
        """Whether collections of one category from different sources have the same first mode."""
        rows = []
        for names in combinations(self._sources, 2):
            one, other = (self.picks[f"source {name}"].collage[0] for name in names)
            row = {"source": names[0], "other_source": names[1]} | self._closeness(one, other)
            if self.truth and self.labelled[[one, other]].all():
                row["error_deg"] = self.truth.error_deg(one, other)
                row["same_true_view"] = bool(self.truth.same(one, other))
            rows.append(row)
        return self._table("sources", rows)

    def trials(self, count: int, seed: int) -> pd.DataFrame:
        """Hit rates over collections drawn from this one with a known bias."""
        pool = np.flatnonzero(self.labelled[: len(self.space.among_references)])
        if not (count and self.truth and len(pool) >= 2 * FEWEST_PHOTOS):
            return self._table("trials", [])
        ways = finders(self.space, self.samples.clutter.to_numpy(), self.search)
        hits = pd.DataFrame([self.truth.trial(pool, ways, seed * count + trial) for trial in range(count)])
        return self._table("trials", [(name, count, hit.mean(), hit.sem()) for name, hit in hits.items()])

    @cached_property
    def _sources(self) -> dict[str, Array]:
        """The samples in each of the largest folders just below the one that holds them all."""
        folders = [PurePosixPath(path).parent for path in self.samples.path]
        depth = len(PurePosixPath(commonpath(folders)).parts)
        names = pd.Series(["".join(each.parts[depth : depth + 1]) for each in folders])
        sizes = names[names != ""].value_counts().sort_index().nlargest(MOST_SOURCES)
        large = sorted(sizes[sizes >= FEWEST_PHOTOS].index)
        return {name: np.flatnonzero(names == name) for name in large} if len(large) > 1 else {}

    def _closeness(self, one: int, other: int) -> dict[str, Any]:
        """The share of all pairs of photos that are closer together than these two."""
        squared = self.space.among_references
        closer = int((np.sqrt(squared) < self.space.distances_from(one)[other]).sum()) - len(squared)
        share = max(closer, 0) / max(squared.size - len(squared), 1)
        return {"closeness": share, "agrees": share <= CLOSE_PAIRS}

    def _table(self, name: str, rows: list[Any]) -> pd.DataFrame:
        table = pd.DataFrame(rows, columns=COLUMNS[name])
        table.insert(0, "category", self.samples.category[0])
        flags = [column for column in ("agrees", "hit", "same_true_view") if column in table]
        return table.astype(dict.fromkeys(flags, "boolean"))
