"""Training a second viewpoint classifier for one category, on views like ordinary photos."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from whichway.alignment.aligner import Headings, Panoramas
from whichway.alignment.compass import PseudoLabels
from whichway.config.methods import Comparison, Encoding, Part, Views
from whichway.config.registry import LEARNERS, build
from whichway.io.array_files import read_arrays
from whichway.io.arrays import Arrays, Descriptors, Image
from whichway.io.feature_tables import Features
from whichway.kernels.basis import Basis, flatten
from whichway.model.classifier import LANDMARKS, Classifier
from whichway.model.encoder import Encoder
from whichway.model.viewpoint import Viewpoint
from whichway.panorama.lenses import COUNT, lens_views
from whichway.panorama.views import FOV_DEG, SIZE
from whichway.stages.features import FeatureCache, Vocabularies
from whichway.stages.split import training
from whichway.workflow.code import code_digest
from whichway.workflow.earlier import Earlier


class PhotoCompass(NamedTuple):
    features: Features  # of the views through other lenses
    compass: Arrays  # empty if the panoramas' viewpoint classifier serves photos too, or there is none


def photo_compass(
    panoramas: pd.DataFrame,
    aligned: pd.DataFrame,
    viewpoint: Path,
    vocabularies: Vocabularies,
    encoding: Encoding,
    comparison: Comparison,
    learner: Part,
    most: int,
    level: bool,
    earlier: Earlier | None = None,
) -> PhotoCompass:
    """Learn the `aligned` headings from `most` training panoramas: those whose hashes come first."""
    arrays, table = read_arrays(viewpoint, without=LANDMARKS), training(panoramas)
    if not (arrays and most):
        return PhotoCompass(Features.of(table[:0], [], {}), {})
    table = table.drop_duplicates("content").head(most).merge(aligned, on=["path", "category"])
    features = lens_features(table, vocabularies, encoding, level, earlier)
    descriptors = features.descriptors(table.content, comparison.terms)
    like = Viewpoint.from_arrays(arrays, comparison.terms)
    return PhotoCompass(features, retrained(like, table, descriptors, comparison, learner).arrays())


def lens_features(
    panoramas: pd.DataFrame,
    vocabularies: Vocabularies,
    encoding: Encoding,
    level: bool,
    earlier: Earlier | None = None,
) -> Features:
    """As `features`, but through the lenses of `lens_views`."""
    encoder = Encoder(replace(encoding, views=Views(COUNT, FOV_DEG, *SIZE)), vocabularies)
    cache = FeatureCache(encoder, f"lenses {code_digest(__name__)}", earlier, level)

    def describe(panorama: Image, content: str, names: list[str]) -> Descriptors:
        return encoder.ring(lens_views(panorama, seed=int(content[:8], 16)), names)

    return cache.panoramas(panoramas, describe)


def retrained(
    like: Viewpoint, table: pd.DataFrame, descriptors: Descriptors, comparison: Comparison, learner: Part
) -> Viewpoint:
    """The same kind of classifier, from other descriptors. `table` has headings.csv's columns and `group`."""
    basis, similarity = Basis.fit(
        flatten(descriptors), comparison.terms, comparison.exact_views, comparison.rank
    )
    panoramas = Panoramas(similarity, len(similarity) // len(table) // 2, pd.factorize(table.group)[0])
    headings = Headings(*(table[name].to_numpy() for name in ("heading_deg", "mirrored", "confidence")))
    labels = PseudoLabels(headings, like.symmetry, like.mirror, like.also)
    compass, _ = labels.calibrated(panoramas, build(LEARNERS, learner))
    return replace(like, compass=Classifier.of(basis, compass), on_walls=False)
