"""The report's card for each place: averages, symmetry, rival fronts, and the sheet on which pins are set."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from whichway.alignment.shifts import spread
from whichway.config.cores import in_parallel
from whichway.io.arrays import Image
from whichway.io.labels import Pin
from whichway.panorama.averaging import average
from whichway.panorama.turning import turn
from whichway.report.figures.averages import axis_lines
from whichway.report.page import Section, render
from whichway.report.pictures import horizon_uri, jpeg_uri
from whichway.symmetry import SYMMETRIES, Symmetry

# What keeps the page small and quick, however large the collection.
PANORAMA_BYTES = 12_500_000
AVERAGE_BYTES = 2_000_000
MOST_SHOWN = 1200  # more would be too blurred to judge
MOST_AVERAGED = 300
SHOWN_WIDTH = 1024
AVERAGE_WIDTH = 512


@dataclass(frozen=True)
class Finding:
    """What one method found in one place."""

    method: str
    headings: pd.DataFrame  # by path: heading_deg, mirrored, confidence, and front_deg, which is never NaN
    symmetry: Symmetry
    evidence: pd.DataFrame  # symmetry, bits, standard_error
    fixed: bool = False  # whether the user chose the symmetry
    weak: bool = False
    anchored: bool = False
    fronts: Sequence[Mapping[str, float]] = ()  # pins that choose the front in use, then each rival

    @property
    def rivals(self) -> Sequence[Mapping[str, float]]:
        return self.fronts[1:]


def places_section(
    places: Mapping[str, Sequence[Finding]],
    read: Callable[[str, int], Image],
    pins: Mapping[str, Pin],
    fov_deg: float,
) -> Section:
    """`read(path, width)` gives a panorama as it lies in its file. `pins` are those of this run."""
    quota = _quota([len(findings[0].headings) for findings in places.values()])
    shown = {name: _worth_showing(findings, pins, quota) for name, findings in places.items()}
    panorama_bytes = PANORAMA_BYTES // sum(map(len, shown.values()))
    averages = sum(1 + len(findings) for findings in places.values())

    def horizon(path: str) -> tuple[str, str]:
        return path, horizon_uri(read(path, SHOWN_WIDTH), panorama_bytes)

    def card(name: str) -> dict[str, Any]:
        paths = places[name][0].headings.index
        small = {path: read(path, AVERAGE_WIDTH) for path in paths[spread(len(paths), MOST_AVERAGED)]}
        return _card(name, places[name], small, shown[name], AVERAGE_BYTES // averages)

    horizons = in_parallel(horizon, [path for paths in shown.values() for path in sorted(paths)])
    cards = in_parallel(card, places)
    data = {"horizons": horizons, "pins": [(path, *pin) for path, pin in pins.items()], "fovDeg": fov_deg}
    return Section("places", "Places", render("places.html", cards=cards, data=data, symmetries=SYMMETRIES))


def _quota(sizes: Sequence[int]) -> int:
    """How many panoramas a place may show: small places show all, and large ones share the rest."""
    return next(most for most in range(max(sizes), 0, -1) if np.minimum(sizes, most).sum() <= MOST_SHOWN)


def _worth_showing(findings: Sequence[Finding], pins: Mapping[str, Pin], quota: int) -> set[str]:
    """The pinned panoramas, those that stand for a front, and then the least confident."""
    ranks = pd.concat([finding.headings.confidence.rank() for finding in findings], axis=1).min(axis=1)
    fronts = {path for finding in findings for front in finding.fronts for path in front}
    return {*ranks.fillna(0).nsmallest(quota).index, *fronts, *ranks.index.intersection(list(pins))}


def _card(
    name: str, findings: Sequence[Finding], small: Mapping[str, Image], shown: set[str], most_bytes: int
) -> dict[str, Any]:
    def panel(finding: Finding) -> dict[str, Any]:
        headings = finding.headings.sort_values("confidence", kind="stable")
        averaged, sheet = (headings[headings.index.isin(paths)] for paths in (small, shown))
        turned = (turn(small[row.Index], row.front_deg, row.mirrored) for row in averaged.itertuples())
        return {
            "finding": finding,
            "frontless": headings.heading_deg.isna().all(),
            "after": jpeg_uri(average(turned), 85, most_bytes),
            "axes": [] if finding.anchored else axis_lines(finding.symmetry),
            "sheet": [(row.Index, round(row.front_deg, 1), _note(row)) for row in sheet.itertuples()],
        }

    return {
        "name": name,
        "panoramas": len(findings[0].headings),
        "averaged": len(small),
        "before": jpeg_uri(average(small.values()), 85, most_bytes),
        "panels": [panel(finding) for finding in findings],
    }


def _note(row: Any) -> str:
    if np.isnan(row.heading_deg):
        return "no front"
    return f"{row.confidence:.0%} sure{', mirrored' if row.mirrored else ''}"
