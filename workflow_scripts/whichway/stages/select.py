"""Choosing one category's symmetry, best run and front, and training its viewpoint classifier."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import pandas as pd

from whichway.alignment import selection
from whichway.alignment.aligner import Headings, Panoramas
from whichway.alignment.detector import columns_of
from whichway.alignment.hints import Hints
from whichway.config.methods import Comparison, Encoding, Search
from whichway.errors import WhichwayError
from whichway.io.arrays import Arrays, Descriptors
from whichway.io.feature_tables import Features
from whichway.io.tables import HEADING_COLUMNS
from whichway.kernels.basis import Basis, count, flatten
from whichway.model.encoder import Encoder
from whichway.model.naming import alikeness, look
from whichway.model.profile import Profile
from whichway.model.viewpoint import Viewpoint
from whichway.stages.similarity import SimilarityTable, restored_basis
from whichway.stages.split import training
from whichway.stages.words import front_scores

FRONT_EXAMPLES = 6  # panoramas that show a front, and whose pins choose it
FRONT_COLUMNS = ["front", "path", "category", "content", "heading_deg", "example", "passed_over"]


class Selected(NamedTuple):
    headings: pd.DataFrame  # as headings.csv, with the index of the panoramas given
    findings: dict[str, Any]  # the symmetry and the evidence for it
    fronts: pd.DataFrame  # every panorama's heading under the front (1) and under each other one (2...)
    viewpoint: Arrays  # the classifier; empty where every direction looks alike
    profile: Arrays  # for telling other kinds of place from this one; empty for features without cells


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
    encoding: Encoding | None = None,
    words: Sequence[str] = (),
    windows: Features | None = None,
    captions: Arrays | None = None,
) -> Selected:
    """`examples` are photos of the front, and `features` describes them too. `pins` are headings by path.

    `encoding` says how the features were made; it is None for a user's own embeddings.
    `words` describe the front. They come with the panoramas' `windows` and their own `captions`.
    """
    table, category = training(panoramas), similarity.panoramas(search.mirror)
    if category is None:
        return Selected(
            pd.DataFrame(columns=HEADING_COLUMNS), {}, pd.DataFrame(columns=FRONT_COLUMNS), {}, {}
        )
    if unusable := sorted(pins.keys() - set(table.path)):
        reason = panoramas.set_index("path").reason[unusable[0]]
        raise WhichwayError(f"{unusable[0]} is pinned, but cannot be used: {reason}.")

    fitted = restored_basis(basis, table, features, comparison)
    pinned = {row: pins[path] for row, path in enumerate(table.path) if path in pins}
    photos = _described(examples, features, comparison) if len(examples) else None
    descriptors = features.descriptors(table.content, comparison.terms, part=0)
    category, hints = with_hints(category, descriptors, pinned, photos, fitted, encoding)
    if windows and captions:
        hints = replace(hints, words=front_scores(table.content, windows, captions, words))
    alignment = selection.select(category, search, runs, hints)

    classifier = Viewpoint.of(alignment, fitted)
    findings = {
        "category": table.category.iloc[0],
        "panoramas": len(table),
        "symmetry": alignment.symmetry.name,
        "fixed": search.symmetry != "auto",
        "weak": bool(alignment.weak),
        "evidence": json.loads(alignment.evidence.to_json(orient="records")),
        "pins": len(pins),
        "examples": 0 if hints.examples is None else len(hints.examples),
        "words": list(words),
        "alikeness": alikeness(look(descriptors)),
        "front": alignment.front,
        "on_walls": alignment.on_walls,
        "certainty": alignment.certainty,
        "rivals": len(alignment.rivals),
        "exact": fitted.exact,
    }
    headings = table.assign(**vars(alignment.headings), symmetry=alignment.symmetry.name)[HEADING_COLUMNS]
    profile = Profile.fit(category, alignment.headings.heading_deg, alignment.detector_weight)
    arrays = classifier.arrays() if classifier else {}
    return Selected(
        headings.sort_values("path"),
        findings,
        _fronts(table, alignment),
        arrays,
        profile.arrays() if profile else {},
    )


def _fronts(table: pd.DataFrame, alignment: selection.Alignment) -> pd.DataFrame:
    """A front's `example` panoramas are its surest, one a site."""

    def under(number: int, headings: Headings) -> pd.DataFrame:
        rows = table.assign(**vars(headings), front=number, passed_over=number > 1 + len(alignment.rivals))
        rows = rows.dropna(subset="heading_deg").sort_values("confidence", ascending=False, kind="stable")
        return rows.assign(example=rows.path.isin(rows.drop_duplicates("group").path.head(FRONT_EXAMPLES)))

    fronts = [alignment.headings, *alignment.rivals, *alignment.passed_over]
    return pd.concat(under(*each) for each in enumerate(fronts, start=1))[FRONT_COLUMNS]


def with_hints(
    category: Panoramas,
    descriptors: Descriptors,
    pins: dict[int, float],
    photos: Descriptors | None,
    basis: Basis,
    encoding: Encoding | None,
) -> tuple[Panoramas, Hints]:
    """The panoramas with their columns, if a feature has cells, and the hints with examples to match.

    `descriptors` are the unmirrored views' (panoramas, views, values), and `photos` (photos, 2, values).
    """
    if encoding:
        encoder = Encoder(encoding, {})
        mirror_loss = max(each.mirror_loss for each in encoder.extractors.values())
        category = replace(category, mirror_loss=mirror_loss)
        if (cells := encoder.cells(descriptors)) is not None:
            theirs = encoder.cells(photos) if photos else None
            category = replace(category, columns=columns_of(cells, encoding.views.fov_deg))
            return category, Hints(pins, None if theirs is None else theirs[:, 0, :, 1])
    examples = basis.coordinates(flatten(photos)).reshape(count(photos), 2, -1) if photos else None
    return category, Hints(pins, examples)


def _described(examples: pd.DataFrame, features: Features, comparison: Comparison) -> Descriptors:
    usable, first = examples[examples.reason == ""].sort_values("content"), examples.iloc[0]
    if usable.empty:
        raise WhichwayError(f"No example of {first.category!r} can be used. {first.path}: {first.reason}.")
    return features.descriptors(usable.content, comparison.terms)
