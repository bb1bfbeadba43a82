"""The labelled panoramas and photos of a data folder, described once and then drawn from many times."""

import dataclasses
from functools import cache, cached_property

import numpy as np
import pandas as pd

from whichway.alignment.aligner import Panoramas
from whichway.alignment.selection import select, try_starts
from whichway.angles import wrap_deg
from whichway.config.loading import load_config
from whichway.config.methods import SplitLabel
from whichway.io.array_files import read_arrays, write_arrays
from whichway.io.files import digest
from whichway.io.listing import list_images
from whichway.kernels.basis import Basis, flatten, take
from whichway.model.encoder import SAMPLE_PANORAMAS, Encoder, stack
from whichway.stages.split import is_test

ROLLS_PER_VIEW = 2  # where headings are known, views are cut this much more densely, and a roll picks some


class Collection:
    """DATA/panoramas, DATA/labels.csv and DATA/photos as one method sees them."""

    def __init__(self, data, method, cache_folder):
        self.data, self.method, self.config = data, method, load_config()
        self.encoding, self.comparison = self.config.encoding(method), self.config.comparison(method)
        self.folder = cache_folder / digest(dataclasses.asdict(self.encoding))[:16]
        table = pd.read_csv(data / "labels.csv")
        table["category"] = table.path.str.split("/").str[0]
        # The panoramas that teach the vocabularies train in every draw.
        trainees = table[table.split == "train"].sort_values("group", kind="stable")
        teachers = trainees.groupby("category").head(SAMPLE_PANORAMAS // table.category.nunique())
        self.table = table.assign(teaches=table.index.isin(teachers.index))
        self.categories = sorted(set(table.category))
        self.cached = cache(self._cached)

    def rows(self, category):
        return self.table[self.table.category == category]

    def read(self, paths):
        return (self.plain.read_panorama(self.data / "panoramas" / path) for path in paths)

    @property
    def plain(self):
        return Encoder(self.encoding, {})

    @cached_property
    def encoder(self):
        if not self.plain.learns:
            return self.plain
        return self.plain.fitted_to_panoramas(self.read(self.table.path[self.table.teaches]))

    def _cached(self, describe, category):
        file = self.folder / f"{describe.__name__}-{category}.safetensors"
        if not file.exists():
            write_arrays(file, describe(self, category))
        return read_arrays(file)

    def halves(self, category, seed):
        """Which panoramas are held out, by group."""
        rows = self.rows(category)
        sides = [SplitLabel(None, None, teaches) for teaches in rows.teaches]
        return is_test(pd.factorize(rows.group)[0], sides, list(rows.path), True, seed)

    def rolled(self, category, random):
        """Descriptors (panoramas, 2, views, values) of randomly rolled panoramas, and the rolls."""
        described = self.cached(panoramas, category)
        count, _, cut, _ = next(iter(described.values())).shape
        steps = random.integers(cut, size=count)
        views = np.arange(0, cut, cut // self.encoding.views.count) + np.outer(steps, [1, -1])[..., None]
        index = np.arange(count)[:, None, None], np.arange(2)[:, None], views % cut
        return take(described, index), steps * 360 / cut


def panoramas(collection, category):
    rows, views = collection.rows(category), collection.encoding.views
    count = views.count * (ROLLS_PER_VIEW if rows.heading_deg.notna().any() else 1)
    encoding = dataclasses.replace(collection.encoding, views=dataclasses.replace(views, count=count))
    encoder = Encoder(encoding, collection.encoder.learned)
    return stack([encoder.panorama(panorama) for panorama in collection.read(rows.path)])


def photos(collection, category):
    folder, encoder = collection.data / "photos" / category, collection.encoder
    return stack(
        [encoder.photo(encoder.read_photo(folder / each.path)) for each in list_images(folder).images]
    )


class Draw:
    """One category, rolled and halved at random."""

    def __init__(self, collection, category, seed, roll=0, whole=False, comparison=None):
        self.collection, self.category, self.seed = collection, category, seed
        rows, comparison = collection.rows(category), comparison or collection.comparison
        self.test = np.zeros(len(rows), bool) if whole else collection.halves(category, seed)
        self.described, self.rolls_deg = collection.rolled(category, np.random.default_rng([seed, roll]))
        self.true_deg = wrap_deg(rows.heading_deg.to_numpy() - self.rolls_deg)
        training = flatten(take(self.described, ~self.test))
        self.basis, similarity = Basis.fit(
            training, comparison.terms, comparison.exact_views, comparison.rank
        )
        groups = pd.factorize(rows.group[~self.test])[0]
        self.panoramas = Panoramas(similarity, collection.encoding.views.count, groups)
        self.search = collection.config.search(collection.method, category)

    @cached_property
    def runs(self):
        return try_starts(self.panoramas, self.search)

    def aligned(self, anchors, **changes):
        return select(self.panoramas, dataclasses.replace(self.search, **changes), self.runs, anchors)
