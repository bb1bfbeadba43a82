"""Training and testing what the model is compared with: true headings, and each symmetry type."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from whichway.alignment.aligner import Panoramas
from whichway.alignment.compass import PseudoLabels
from whichway.alignment.incremental import Incremental
from whichway.alignment.runs import ranked, runs_by_start
from whichway.alignment.selection import try_starts
from whichway.config.methods import Comparison, Part, Search
from whichway.config.registry import ALIGNERS, LEARNERS, build
from whichway.evaluation.baselines import OneStage, ViewpointBaseline
from whichway.evaluation.behaviour import LearningCurves
from whichway.evaluation.comparison import ONE_STAGE, TWO_STAGE, VIEWS
from whichway.io.arrays import Arrays, Descriptors
from whichway.io.feature_tables import Features
from whichway.kernels.basis import Basis, flatten
from whichway.stages.similarity import SimilarityTable, restored_basis
from whichway.stages.split import training
from whichway.stages.testing import descriptors_of, predicted_in_batches
from whichway.symmetry import SYMMETRIES

PAPERS_PLACE = "street"  # the one that its Figure 9 shows
MOST_IN_CURVES = 150  # panoramas on each side


class Compasses(NamedTuple):
    predicted: pd.DataFrame  # the test images; `alignment` is the type, or says that the headings were true
    aligned: pd.DataFrame  # the training panoramas, as each type aligned them


class Behaviour(NamedTuple):
    curves: pd.DataFrame
    errors: pd.DataFrame


def manual_one_stage(
    truth: pd.DataFrame, images: pd.DataFrame, features: Features, comparison: Comparison, learner: Part
) -> pd.DataFrame:
    """The test images under one classifier of every viewpoint of every place, trained on true headings."""
    table = training(truth)
    descriptors = features.descriptors(table.content, comparison.terms)
    model = OneStage.fit(descriptors, table, build(LEARNERS, learner), comparison)

    def predict(rows: pd.DataFrame, descriptors: Descriptors) -> Iterator[pd.DataFrame]:
        yield rows.assign(alignment=ONE_STAGE, **model.predict(descriptors, rows.category.to_numpy()))

    return predicted_in_batches(images, features, comparison.terms, predict)


def other_compasses(
    truth: pd.DataFrame,
    images: pd.DataFrame,
    features: Features,
    similarity: SimilarityTable,
    basis: Arrays,
    runs: pd.DataFrame,
    comparison: Comparison,
    search: Search,
) -> Compasses:
    """One category's test images under a compass from true headings, and under one of each symmetry type."""
    table = truth.set_index("path").loc[similarity.paths].reset_index().assign(anchored=False)
    category = similarity.panoramas(search.mirror)
    if category is None or table.true_deg.isna().all():
        return Compasses(pd.DataFrame(), pd.DataFrame())

    learner = build(LEARNERS, search.learner)
    true_deg, true_mirrored = table.true_deg.to_numpy(), table.true_mirrored.to_numpy()
    compasses, tables = {TWO_STAGE: ViewpointBaseline.manual(category, learner, true_deg, true_mirrored)}, []
    for symmetry in (each for each in SYMMETRIES.values() if not each.isotropic):
        by_start = runs_by_start(runs, symmetry) or runs_by_start(  # where the user fixed another type
            try_starts(category, replace(search, symmetry=symmetry.name)), symmetry
        )
        best = ranked(category, symmetry, by_start)[0].headings
        labels = PseudoLabels(best, symmetry, search.mirror)
        compasses[symmetry.name] = ViewpointBaseline.fit(category, learner, labels, np.arange(len(category)))
        tables.append(table.assign(alignment=symmetry.name, symmetry=symmetry.name, **vars(best)))
    fitted = restored_basis(basis, table, features, comparison)

    def predict(rows: pd.DataFrame, descriptors: Descriptors) -> Iterator[pd.DataFrame]:
        coordinates = fitted.coordinates(flatten(descriptors)).reshape(len(rows), 2, -1)
        for name, compass in compasses.items():
            yield rows.assign(alignment=name, **compass.predict(coordinates))

    tests = images[images.category == table.category[0]]
    return Compasses(predicted_in_batches(tests, features, comparison.terms, predict), pd.concat(tables))


def behaviour(
    truth: pd.DataFrame,
    images: pd.DataFrame,
    features: Features,
    comparison: Comparison,
    aligner: Part,
    learner: Part,
    mirror: bool,
) -> Behaviour:
    """Figure 9's runs: on streets, as in the paper, or else on the category with the most true headings."""
    table, tests = training(truth), images[(images.test_set == VIEWS) & images.true_deg.notna()]
    labelled = table.category[table.true_deg.notna() & table.category.isin(tests.category)]
    if labelled.empty:
        return Behaviour(pd.DataFrame(), pd.DataFrame())
    place, views = (
        PAPERS_PLACE if PAPERS_PLACE in set(labelled) else labelled.mode()[0],
        tests.yaw_deg.nunique(),
    )
    table = table[table.category == place].sort_values("true_deg", key=pd.isna, kind="stable")
    table, tests = table.head(MOST_IN_CURVES), tests[tests.category == place].head(MOST_IN_CURVES * views)

    described = flatten(features.descriptors(table.content, comparison.terms))
    basis, similarity = Basis.fit(described, comparison.terms, comparison.exact_views, comparison.rank)
    coordinates = basis.coordinates(flatten(descriptors_of(tests, features, comparison.terms)))
    own = build(ALIGNERS, aligner)
    curves = LearningCurves(
        Panoramas(similarity, views, table.group.to_numpy(), mirror),
        table.true_deg.to_numpy(),
        coordinates.reshape(len(tests), 2, -1),
        tests.true_deg.to_numpy(),
        own if isinstance(own, Incremental) else Incremental(),
        build(LEARNERS, learner),
    )
    return Behaviour(*(each.assign(category=place) for each in curves.tables()))
