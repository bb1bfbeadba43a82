"""The heading of every named panorama. Those of one kind help each other."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from whichway.alignment.aligner import Panoramas
from whichway.alignment.detector import columns_of
from whichway.alignment.orienting import orient_kind
from whichway.alignment.words import like_whole_views
from whichway.config.methods import UNKNOWN, Comparison, Encoding
from whichway.config.places import Kind
from whichway.features.windows import parts
from whichway.io.arrays import Array, Arrays
from whichway.io.feature_tables import Features
from whichway.io.tables import HEADING_COLUMNS
from whichway.kernels.basis import Basis, flatten, take
from whichway.model.encoder import Encoder
from whichway.panorama.pose import Pose
from whichway.stages.headings import corrected, require_usable
from whichway.stages.words import front_scores, scored, sought
from whichway.symmetry import ISOTROPIC, SYMMETRIES

COLUMNS = [*HEADING_COLUMNS, *Pose._fields, "place_probability", "facing"]
FRONT, TYPICAL = "front", "typical view"  # what a heading is `facing`
# The findings of `select` that have no counterpart here.
NO_SEARCH = {"fixed": False, "weak": False, "evidence": [], "rivals": 0, "examples": 0}


class Oriented(NamedTuple):
    headings: pd.DataFrame  # as headings.csv
    oriented: pd.DataFrame  # with the panoramas' columns
    places: dict[str, Any]  # the findings on each kind that occurs, and the names of all kinds


def orient(
    panoramas: pd.DataFrame,
    features: Features,
    windows: Features,
    captions: Arrays,
    kinds: dict[str, Kind],
    encoding: Encoding,
    comparison: Comparison,
    pins: dict[str, float],
    corrections: dict[str, float],
) -> Oriented:
    """`pins` show the front of their kind, and `corrections` move no other heading. Both are by path."""
    require_usable(panoramas, [*pins, *corrections])
    tables, findings = [], []
    for category, rows in panoramas[panoramas.reason == ""].groupby("category"):
        kind = kinds.get(category)
        front = kind.front if kind else []
        words = front_scores(rows.content, windows, captions, front)
        if words is None:
            words = _typical(rows.content, windows, sought(captions, kind.place) if kind else None)
        pinned = {row: pins[path] for row, path in enumerate(rows.path) if path in pins}
        found = orient_kind(
            _together(rows, features, encoding, comparison),
            SYMMETRIES[kind.symmetry] if kind else ISOTROPIC,
            words,
            pinned if category != UNKNOWN else {},  # those that fit no kind have no front in common
        )
        facing = TYPICAL if found.symmetry.isotropic else FRONT
        rows = rows.assign(**vars(found.headings), symmetry=found.symmetry.name, facing=facing)
        tables.append(rows.assign(confidence=rows.confidence * rows.place_probability))  # it needs both right
        findings.append(
            {
                "category": category,
                "panoramas": len(rows),
                "symmetry": found.symmetry.name,
                "on_walls": found.on_walls,
                "words": [] if found.by_pins else front,
                "pins": len(pinned),
                "front": "turned" if found.by_pins else "kept",
            }
            | NO_SEARCH
        )
    table, given = pd.concat(tables).sort_values("path"), pins | corrections
    table = corrected(table.assign(front_deg=table.heading_deg), given)
    table["facing"] = table.facing.mask(table.path.isin(given), FRONT)
    return Oriented(table[COLUMNS], table, {"findings": findings, "names": sorted(kinds)})


def _together(
    rows: pd.DataFrame, features: Features, encoding: Encoding, comparison: Comparison
) -> Panoramas:
    descriptors = features.descriptors(rows.content, comparison.terms)
    similarity = Basis.fit(flatten(descriptors), comparison.terms, comparison.exact_views, comparison.rank)[1]
    cells = Encoder(encoding, {}).cells(take(descriptors, np.s_[:, 0]))
    columns = None if cells is None else columns_of(cells, encoding.views.fov_deg)
    groups, walls_deg = pd.factorize(rows.group)[0], rows.walls_deg.to_numpy(float)
    return Panoramas(similarity, encoding.views.count, groups, False, walls_deg, columns)


def _typical(contents: pd.Series, windows: Features, place: Array | None) -> Array:
    """How much each heading looks like the kind's names or, without any, like its own panorama as a whole."""

    def score(described: Array) -> Array:
        return like_whole_views(described, parts(described)[0].mean(axis=0) if place is None else place)

    return scored(contents, windows, score)
