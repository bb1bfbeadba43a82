"""Choosing one category's symmetry, best run and front, and training its viewpoint classifier."""

import json
from typing import Any, NamedTuple

import pandas as pd

from whichway.alignment import selection
from whichway.alignment.anchors import Anchors
from whichway.config.methods import Comparison, Search
from whichway.errors import WhichwayError
from whichway.io.arrays import Array, Arrays
from whichway.io.feature_tables import Features
from whichway.io.tables import HEADING_COLUMNS
from whichway.kernels.basis import Basis, flatten
from whichway.model.viewpoint import Viewpoint
from whichway.stages.similarity import SimilarityTable, restored_basis
from whichway.stages.split import training

FRONT_EXAMPLES = 6  # panoramas that show a front, and whose pins choose it
FRONT_COLUMNS = ["front", "path", "category", "content", "heading_deg"]


class Selected(NamedTuple):
    headings: pd.DataFrame  # as headings.csv, with the index of the panoramas given
    findings: dict[str, Any]  # the symmetry and the evidence for it
    fronts: pd.DataFrame  # the surest panoramas, one a site, under the front (1) and each rival (2...)
    viewpoint: Arrays  # the classifier; empty where every direction looks alike


def select(
    panoramas: pd.DataFrame,
    features: Features,
    similarity: SimilarityTable,
    basis: Arrays,
    runs: pd.DataFrame,
    examples: pd.DataFrame,
    comparison: Comparison,
    search: Search,
    pins: dict[str, float],
) -> Selected:
    """`examples` are photos of the front, and `features` describes them too. `pins` are headings by path."""
    table, category = training(panoramas), similarity.panoramas(search.mirror)
    if category is None:
        return Selected(pd.DataFrame(columns=HEADING_COLUMNS), {}, pd.DataFrame(columns=FRONT_COLUMNS), {})
    if unusable := sorted(pins.keys() - set(table.path)):
        reason = panoramas.set_index("path").reason[unusable[0]]
        raise WhichwayError(f"{unusable[0]} is pinned, but cannot be used: {reason}.")

    fitted = restored_basis(basis, table, features, comparison)
    pinned = {row: pins[path] for row, path in enumerate(table.path) if path in pins}
    anchors = Anchors(pinned, _coordinates(examples, features, fitted) if len(examples) else None)
    alignment = selection.select(category, search, runs, anchors)

    classifier = Viewpoint.of(alignment, fitted)
    fronts = pd.concat(
        table.assign(**vars(headings), front=number)
        .sort_values("confidence", ascending=False, kind="stable")
        .drop_duplicates("group")
        .head(FRONT_EXAMPLES if classifier else 0)
        for number, headings in enumerate([alignment.headings, *alignment.rivals], start=1)
    )
    findings = {
        "category": table.category.iloc[0],
        "panoramas": len(table),
        "symmetry": alignment.symmetry.name,
        "fixed": search.symmetry != "auto",
        "weak": bool(alignment.weak),
        "evidence": json.loads(alignment.evidence.to_json(orient="records")),
        "pins": len(pins),
        "examples": 0 if anchors.examples is None else len(anchors.examples),
        "rivals": len(alignment.rivals),
        "exact": fitted.exact,
    }
    headings = table.assign(**vars(alignment.headings), symmetry=alignment.symmetry.name)[HEADING_COLUMNS]
    arrays = classifier.arrays() if classifier else {}
    return Selected(headings.sort_values("path"), findings, fronts[FRONT_COLUMNS], arrays)


def _coordinates(examples: pd.DataFrame, features: Features, basis: Basis) -> Array:
    """(usable examples, 2 mirror images, coordinates)."""
    usable, first = examples[examples.reason == ""].sort_values("content"), examples.iloc[0]
    if usable.empty:
        raise WhichwayError(f"No example of {first.category!r} can be used. {first.path}: {first.reason}.")
    descriptors = flatten(features.descriptors(usable.content, basis.kernel.terms))
    return basis.coordinates(descriptors).reshape(len(usable), 2, -1)
