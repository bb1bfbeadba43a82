"""Training and testing what the model is compared with: true headings, and each symmetry type."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from whichway.alignment.aligner import Panoramas
from whichway.alignment.compass import PseudoLabels
from whichway.alignment.incremental import Incremental
from whichway.alignment.runs import ranked, runs_by_start
from whichway.alignment.selection import try_starts
from whichway.config.methods import Comparison, Encoding, Part, Search
from whichway.config.registry import ALIGNERS, LEARNERS, build
from whichway.evaluation.baselines import OneStage, ViewpointBaseline
from whichway.evaluation.behaviour import LearningCurves
from whichway.evaluation.comparison import ONE_STAGE, TWO_STAGE, VIEWS
from whichway.io.array_files import read_arrays
from whichway.io.arrays import Descriptors
from whichway.io.tables import read_tables, write_table
from whichway.kernels.basis import Basis, flatten
from whichway.stages.alignment import read_panoramas, training_rows
from whichway.stages.cache import FeatureCache
from whichway.stages.evaluate import describe_tests, judged_in_batches
from whichway.symmetry import SYMMETRIES

PAPERS_PLACE = "street"  # the one that its Figure 9 shows
MOST_IN_A_TRIAL = 150  # panoramas on each side


def one_stage(
    truth: Path,
    images: Path,
    encoding: Encoding,
    comparison: Comparison,
    learner: Part,
    predicted: Path,
    results: Path,
) -> None:
    cache, training = FeatureCache.open(results, encoding), training_rows(truth)
    model = OneStage.fit(cache.panoramas(training), training, build(LEARNERS, learner), comparison)

    def judge(rows: pd.DataFrame, descriptors: Descriptors) -> Iterator[pd.DataFrame]:
        yield rows.assign(alignment=ONE_STAGE, **model.predict(descriptors, rows.category.to_numpy()))

    write_table(predicted, judged_in_batches(pd.read_parquet(images), cache, judge))


def other_compasses(
    panoramas: Path,
    similarity: Path,
    basis: Path,
    runs: list[Path],
    truth: Path,
    images: Path,
    encoding: Encoding,
    comparison: Comparison,
    search: Search,
    predicted: Path,
    aligned: Path,
    results: Path,
) -> None:
    """One category's test images under a compass from the true headings, and under one of each symmetry type.

    `aligned` gets the training panoramas as each type placed them. The type is the `alignment` in both.
    """
    cache, tests = FeatureCache.open(results, encoding), pd.read_parquet(images)
    training = (
        training_rows(panoramas)[["path"]].merge(training_rows(truth), on="path").assign(anchored=False)
    )
    category = read_panoramas(similarity, search.mirror)
    if category is None or training.true_deg.isna().all():
        write_table(predicted, pd.DataFrame())
        write_table(aligned, pd.DataFrame())
        return

    learner, tried = build(LEARNERS, search.learner), read_tables(runs)
    true_deg, true_mirrored = training.true_deg.to_numpy(), training.true_mirrored.to_numpy()
    compasses, tables = {TWO_STAGE: ViewpointBaseline.manual(category, learner, true_deg, true_mirrored)}, []
    for symmetry in (each for each in SYMMETRIES.values() if not each.isotropic):
        by_start = runs_by_start(tried, symmetry) or runs_by_start(  # where the user fixed another type
            try_starts(category, replace(search, symmetry=symmetry.name)), symmetry
        )
        best = ranked(category, symmetry, by_start)[0].headings
        labels = PseudoLabels(best, symmetry, search.mirror)
        compasses[symmetry.name] = ViewpointBaseline.fit(category, learner, labels, np.arange(len(category)))
        tables.append(training.assign(alignment=symmetry.name, **vars(best)))
    fitted = Basis.restored(read_arrays(basis), flatten(cache.panoramas(training)), comparison.terms)

    def judge(rows: pd.DataFrame, descriptors: Descriptors) -> Iterator[pd.DataFrame]:
        coordinates = fitted.coordinates(flatten(descriptors)).reshape(len(rows), 2, -1)
        for name, compass in compasses.items():
            yield rows.assign(alignment=name, **compass.predict(coordinates))

    write_table(aligned, pd.concat(tables))
    write_table(predicted, judged_in_batches(tests[tests.category == training.category[0]], cache, judge))


def behaviour(
    truth: Path,
    images: Path,
    encoding: Encoding,
    comparison: Comparison,
    aligner: Part,
    learner: Part,
    mirror: bool,
    curves: Path,
    errors: Path,
    results: Path,
) -> None:
    """Figure 9's runs: on streets, as in the paper, or else on the category with the most true headings."""
    training, tests = training_rows(truth), pd.read_parquet(images)
    tests = tests[(tests.test_set == VIEWS) & tests.true_deg.notna()]
    labelled = training.category[training.true_deg.notna() & training.category.isin(tests.category)]
    if labelled.empty:
        write_table(curves, pd.DataFrame(columns=["category"]))
        write_table(errors, pd.DataFrame(columns=["category"]))
        return
    place = PAPERS_PLACE if PAPERS_PLACE in set(labelled) else labelled.mode()[0]
    views, cache = encoding.views.count, FeatureCache.open(results, encoding)
    training = training[training.category == place].sort_values("true_deg", key=pd.isna, kind="stable")
    training, tests = (
        training.head(MOST_IN_A_TRIAL),
        tests[tests.category == place].head(MOST_IN_A_TRIAL * views),
    )

    described = flatten(cache.panoramas(training))
    basis, similarity = Basis.fit(described, comparison.terms, comparison.exact_views, comparison.rank)
    own = build(ALIGNERS, aligner)
    trial = LearningCurves(
        Panoramas(similarity, views, training.group.to_numpy(), mirror),
        training.true_deg.to_numpy(),
        basis.coordinates(flatten(describe_tests(tests, cache))).reshape(len(tests), 2, -1),
        tests.true_deg.to_numpy(),
        own if isinstance(own, Incremental) else Incremental(),
        build(LEARNERS, learner),
    )
    for file, table in zip((curves, errors), trial.tables(), strict=True):
        write_table(file, table.assign(category=place))
