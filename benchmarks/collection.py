"""The labelled panoramas and photos of a data folder, described once and then drawn from many times."""

import dataclasses
import io
from functools import cache, cached_property

import numpy as np
import pandas as pd
import PIL.Image

from whichway.alignment.aligner import Panoramas
from whichway.alignment.selection import conclude, try_starts
from whichway.alignment.survey import survey
from whichway.config.loading import load_config
from whichway.config.methods import SplitLabel
from whichway.config.registry import ALIGNERS, LEARNERS, build
from whichway.io.array_files import read_arrays, write_arrays
from whichway.io.files import digest
from whichway.io.listing import list_images
from whichway.kernels.basis import Basis, flatten, take
from whichway.model.encoder import SAMPLE_PANORAMAS, Encoder, stack
from whichway.panorama.lenses import lens_views
from whichway.panorama.levelling import read_pose
from whichway.panorama.pose import Pose, correction
from whichway.panorama.reading import read_panorama
from whichway.stages.select import with_hints
from whichway.stages.split import is_test
from whichway.symmetry import SYMMETRIES


class Collection:
    """DATA as one method sees it. A category is a folder, such as panoramas/street or places/kitchen."""

    def __init__(self, data, method, cache_folder):
        self.data, self.method, self.config = data, method, load_config()
        self.encoding, self.comparison = self.config.encoding(method), self.config.comparison(method)
        self.definition = self.config.definition(method)
        self.folder = cache_folder / digest(dataclasses.asdict(self.encoding))[:16]
        labels = {"panoramas": "labels.csv", "places": "places.csv"}
        table = pd.concat({name: pd.read_csv(data / file) for name, file in labels.items()}, names=["top"])
        table = table.reset_index("top").reset_index(drop=True)
        table["path"] = table.top + "/" + table.path
        table["category"] = table.path.str.rpartition("/")[0]
        # The panoramas that teach the vocabularies train in every draw.
        trainees = table.query("top == 'panoramas' and split == 'train'").sort_values("group", kind="stable")
        teachers = trainees.groupby("category").head(SAMPLE_PANORAMAS // trainees.category.nunique())
        self.table = table.assign(teaches=table.index.isin(teachers.index))
        self.cached = cache(self._cached)

    def rows(self, category):
        return self.table[self.table.category == category]

    def read(self, category, width):
        """Its panoramas, levelled as `train` levels them."""
        found = pd.DataFrame(self.cached(poses, category)).itertuples()
        for path, pose in zip(self.rows(category).path, found, strict=True):
            yield read_panorama(self.data / path, width, correction(pose))

    @cached_property
    def encoder(self):
        plain, paths = Encoder(self.encoding, {}), self.table.path[self.table.teaches]
        if not plain.learns:
            return plain
        return plain.fitted_to_panoramas(plain.read_panorama(self.data / path) for path in paths)

    def _cached(self, describe, category):
        file = self.folder / f"{describe.__name__}-{category.replace('/', '-')}.safetensors"
        if not file.exists():
            write_arrays(file, describe(self, category))
        return read_arrays(file)

    def training_half(self, category, seed):
        """Which panoramas train, by group."""
        rows = self.rows(category)
        labels = [SplitLabel(None, None, teaches) for teaches in rows.teaches]
        return ~is_test(pd.factorize(rows.group)[0], labels, list(rows.path), True, seed)


def poses(collection, category):
    found = [read_pose(collection.data / path)[0] for path in collection.rows(category).path]
    return {name: np.array([getattr(pose, name) for pose in found]) for name in Pose._fields}


def panoramas(collection, category):
    encoder = collection.encoder
    return stack([encoder.panorama(each) for each in collection.read(category, encoder.panorama_width)])


def saved_again(collection, category):
    """`panoramas` after another round of JPEG."""
    described = []
    for panorama in collection.read(category, 1024):
        PIL.Image.fromarray(panorama).save(file := io.BytesIO(), "JPEG")
        described.append(collection.encoder.panorama(np.asarray(PIL.Image.open(file))))
    return stack(described)


def lenses(collection, category):
    """As the compass for photos sees them."""
    read = collection.read(category, 1024)
    return stack([collection.encoder.ring(lens_views(each, seed)) for seed, each in enumerate(read)])


def photos(collection, category):
    folder, encoder = collection.data / "photos" / category, collection.encoder
    return stack(
        [encoder.photo(encoder.read_photo(folder / each.path)) for each in list_images(folder).images]
    )


class Draw:
    """Some panoramas of one category, and what they say without hints."""

    def __init__(self, collection, category, chosen=slice(None), symmetry="auto", describe=panoramas):
        self.collection, self.rows = collection, collection.rows(category).iloc[chosen]
        self.true_deg, comparison = self.rows.heading_deg.to_numpy(), collection.comparison
        self.described = take(collection.cached(describe, category), chosen)
        self.basis, similarity = Basis.fit(
            flatten(self.described), comparison.terms, comparison.exact_views, comparison.rank
        )
        walls_deg = collection.cached(poses, category)["walls_deg"][chosen]
        groups, views = pd.factorize(self.rows.group)[0], collection.encoding.views.count
        self.panoramas = self._with_hints(Panoramas(similarity, views, groups, True, walls_deg), {}, None)[0]
        search = dataclasses.replace(collection.config.search(collection.method, category), symmetry=symmetry)
        types = [each for name, each in SYMMETRIES.items() if symmetry in ("auto", name)]
        runs = try_starts(self.panoramas, search)
        self.survey = survey(self.panoramas, build(ALIGNERS, search.aligner), types, runs)

    def hints(self, pins=(), photos=None):
        """`pins` are the numbers of panoramas whose true headings are given."""
        return self._with_hints(self.panoramas, {pin: self.true_deg[pin] for pin in pins}, photos)[1]

    def aligned(self, hints=None):
        learner = build(LEARNERS, self.collection.definition.learner)
        return conclude(self.panoramas, self.survey, learner, hints or self.hints())

    def random_pins(self, count, seed):
        return np.random.default_rng(seed).choice(np.flatnonzero(np.isfinite(self.true_deg)), count, False)

    def _with_hints(self, panoramas, pins, photos):
        unmirrored = take(self.described, np.s_[:, 0])
        return with_hints(panoramas, unmirrored, pins, photos, self.basis, self.collection.encoding)
