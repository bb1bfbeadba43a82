"""One category: its similarity, the runs from each start, and the choice among them.

A category with no training panorama left still gets its files, empty.
"""

import json
from pathlib import Path

import numpy as np
import pandas as pd

from whichway.alignment import selection
from whichway.alignment.aligner import Headings, Panoramas
from whichway.alignment.anchors import Anchors
from whichway.config.methods import Comparison, Encoding, Search
from whichway.errors import WhichwayError
from whichway.io.array_files import read_arrays, write_arrays
from whichway.io.files import write_text
from whichway.io.tables import HEADING_COLUMNS, read_tables, write_table
from whichway.io.writing import write_image
from whichway.kernels.basis import Basis, flatten
from whichway.kernels.similarity import Similarity
from whichway.model.viewpoint import Viewpoint
from whichway.panorama.views import view
from whichway.stages.cache import FeatureCache
from whichway.stages.previews import read_preview

FRONT_EXAMPLES = 6  # panoramas that show a front, and whose pins choose it


def training_rows(panoramas: Path) -> pd.DataFrame:
    table = pd.read_parquet(panoramas)
    return table[table.split == "train"].reset_index(drop=True)


def read_panoramas(similarity: Path, mirror: bool) -> Panoramas | None:
    if not (arrays := read_arrays(similarity)):
        return None
    coordinates = Similarity(arrays["coordinates"], arrays["explicit"].item())
    return Panoramas(coordinates, arrays["views"].item(), arrays["groups"], mirror)


def compare(
    panoramas: Path, encoding: Encoding, comparison: Comparison, similarity: Path, basis: Path, results: Path
) -> None:
    table = training_rows(panoramas)
    if table.empty:
        write_arrays(similarity, {})
        write_arrays(basis, {})
        return
    descriptors = flatten(FeatureCache.open(results, encoding).panoramas(table))
    fitted, found = Basis.fit(descriptors, comparison.terms, comparison.exact_views, comparison.rank)
    facts = {
        "explicit": not fitted.exact,
        "views": encoding.views.count,
        "groups": pd.factorize(table.group)[0],
    }
    arrays = {"coordinates": found.coordinates} | {name: np.asarray(fact) for name, fact in facts.items()}
    write_arrays(similarity, arrays, compress=False)
    write_arrays(basis, fitted.arrays())


def run(similarity: Path, search: Search, starts: tuple[int, int], runs: Path) -> None:
    panoramas = read_panoramas(similarity, search.mirror)
    write_table(
        runs, selection.try_starts(panoramas, search, slice(*starts)) if panoramas else pd.DataFrame()
    )


def choose(
    panoramas: Path,
    similarity: Path,
    basis: Path,
    runs: list[Path],
    examples: list[Path],
    encoding: Encoding,
    comparison: Comparison,
    search: Search,
    pins: dict[str, float],
    headings: Path,
    findings: Path,
    fronts: Path,
    viewpoint: Path,
    results: Path,
) -> None:
    fronts.mkdir(exist_ok=True)
    table, category = training_rows(panoramas), read_panoramas(similarity, search.mirror)
    if category is None:
        write_table(headings, pd.DataFrame(columns=HEADING_COLUMNS))
        write_text(findings, "{}")
        write_arrays(viewpoint, {})
        return
    if unusable := sorted(pins.keys() - set(table.path)):
        reason = pd.read_parquet(panoramas).set_index("path").reason[unusable[0]]
        raise WhichwayError(f"{unusable[0]} is pinned, but cannot be used: {reason}.")

    cache = FeatureCache.open(results, encoding)
    fitted = Basis.restored(read_arrays(basis), flatten(cache.panoramas(table)), comparison.terms)
    pinned = {row: pins[path] for row, path in enumerate(table.path) if path in pins}
    anchors = Anchors(pinned, _example_coordinates(examples, cache, fitted))
    alignment = selection.select(category, search, read_tables(runs), anchors)

    placed = alignment.headings.table(alignment.symmetry)
    write_table(headings, table.join(placed)[HEADING_COLUMNS].sort_values("path"))
    classifier = Viewpoint.of(alignment, fitted)
    write_arrays(viewpoint, classifier.arrays() if classifier else {})
    for number, front in enumerate([alignment.headings, *alignment.rivals] if classifier else [], start=1):
        _write_front(fronts, number, front, table, results)
    found = {
        "category": table.category[0],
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
    write_text(findings, json.dumps(found, indent=2))


def _example_coordinates(examples: list[Path], cache: FeatureCache, basis: Basis) -> np.ndarray | None:
    if not examples:
        return None
    table = read_tables(examples)
    usable = table[table.reason == ""].sort_values("content")
    if usable.empty:
        raise WhichwayError(
            f"No example of {table.category[0]!r} can be used. {table.path[0]}: {table.reason[0]}."
        )
    return basis.coordinates(flatten(cache.photos(usable))).reshape(len(usable), 2, -1)


def _write_front(folder: Path, number: int, front: Headings, table: pd.DataFrame, results: Path) -> None:
    """A picture of the front in the surest panoramas, one a site, and the pins that choose that front."""
    placed = table.assign(heading_deg=front.heading_deg, confidence=front.confidence)
    surest = placed.sort_values("confidence", ascending=False, kind="stable").drop_duplicates("group")
    surest = surest.head(FRONT_EXAMPLES)
    views = [
        view(read_preview(results, row.content), row.heading_deg, 90, (160, 120))
        for row in surest.itertuples()
    ]
    write_image(folder / f"{number}.jpg", np.hstack(views))
    write_table(folder / f"{number}.csv", surest[["path", "heading_deg"]])
