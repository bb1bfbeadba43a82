"""The data from which the page's scripts draw the sheet of panoramas, and offer the fronts."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from whichway.alignment.fronts import APART_DEG
from whichway.io.labels import Pin, place_pins
from whichway.report.finding import Finding

MOST_SHOWN = 1200  # more would be too blurred to judge


def worth_showing(places: Mapping[str, Sequence[Finding]], pins: Mapping[str, Pin]) -> set[str]:
    """The pinned panoramas, those that stand for a front, and the least confident of each place.

    Small places show all, and large ones share the rest.
    """
    sizes = [len(findings[0].headings) for findings in places.values()]
    quota = next(
        (most for most in range(max(sizes), 0, -1) if np.minimum(sizes, most).sum() <= MOST_SHOWN), 1
    )
    shown: set[str] = set()
    for findings in places.values():
        sureness = [each.judged[["confidence", "place_probability"]].min(axis=1) for each in findings]
        ranks = pd.concat([each.rank() for each in sureness], axis=1).min(axis=1)
        shown.update(ranks.nsmallest(quota).index, ranks.index.intersection(list(pins)))
        for finding in findings:
            shown.update(dict(finding.glimpses), *(front.examples for front in finding.fronts))
    return shown


def pin_rows(pins: Mapping[str, Pin]) -> list[dict[str, Any]]:
    """As the rows of a pins file."""
    corrections = {path: pin.heading_deg for path, pin in pins.items() if pin.scope == "panorama"}
    return _rows(place_pins(pins), "place") + _rows(corrections, "panorama")


def place_data(name: str, finding: Finding, shown: set[str], pins: Mapping[str, Pin]) -> dict[str, Any]:
    fronts = finding.fronts if len(finding.fronts) > 1 else []
    choices = [_rounded(front.examples) for front in fronts]
    if fronts and (
        given := {path: deg for path, deg in place_pins(pins).items() if path in fronts[0].headings}
    ):
        choices[0] = given  # they made the front in use
    headings = [_rounded(front.headings) for front in fronts]
    table = finding.judged
    panoramas = [
        {
            "path": row.Index,
            "yawDeg": round(row.front_deg, 1),
            "frontsDeg": [each.get(row.Index) for each in headings],
            "confidence": None if np.isnan(row.confidence) else row.confidence,
            "doubtfulFront": row.doubtful_front,
            "doubtfulName": row.doubtful_name,
            "pinned": row.Index in pins,
            "note": finding.note(row),
            "rank": _rank(row, pins),
        }
        for row in table[table.index.isin(shown)].itertuples()
    ]
    return {
        "name": name,
        "panoramas": panoramas,
        "fronts": [{"pins": _rows(each, "place")} for each in choices],
        "periodDeg": 360 / max(finding.symmetry.turns, 1),
        "apartDeg": APART_DEG,
    }


def _rank(row: Any, pins: Mapping[str, Pin]) -> float:
    """The doubtful come first, then the pinned, then the others; last, those that have no front."""
    if row.doubtful_front or row.doubtful_name:
        return round(float(np.fmin(row.confidence, row.place_probability)) - 1, 4)
    return 0 if row.Index in pins else 2 if np.isnan(row.confidence) else round(row.confidence, 4)


def _rounded(headings: Mapping[str, float]) -> dict[str, float]:
    return {path: round(heading_deg, 1) for path, heading_deg in headings.items()}


def _rows(headings: Mapping[str, float], scope: str) -> list[dict[str, Any]]:
    return [{"path": path, "heading_deg": deg, "scope": scope} for path, deg in headings.items()]
