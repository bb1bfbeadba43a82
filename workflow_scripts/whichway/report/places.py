"""The Places chapter: the sheet on which pins are set, and each place's averages, symmetry and fronts."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from whichway.alignment.shifts import spread
from whichway.config.cores import in_parallel
from whichway.io.arrays import Image
from whichway.io.labels import Pin
from whichway.panorama.averaging import average
from whichway.panorama.turning import turn
from whichway.report.figures.averages import axis_lines
from whichway.report.finding import Finding
from whichway.report.page import Section, render
from whichway.report.pictures import Camera, jpeg_uri
from whichway.report.sheet import pin_rows, place_data, worth_showing
from whichway.report.wording import DOUBTFUL
from whichway.symmetry import SYMMETRIES

# What keeps the page small and quick, however large the collection.
PANORAMA_BYTES = 12_500_000
AVERAGE_BYTES = 2_000_000
MOST_AVERAGED = 300
SHOWN_WIDTH = 1024
AVERAGE_WIDTH = 512


class Naming(NamedTuple):
    """What the page needs in order to correct the names that `orient` gave."""

    choices: list[str]
    labels: Sequence[Mapping[str, str | float]]  # the rows of the labels that the run was given


def places_section(
    places: Mapping[str, Sequence[Finding]],
    read: Callable[[str, int], Image],
    pins: Mapping[str, Pin],
    camera: Camera,
    naming: Naming | None = None,
) -> Section:
    """Each place has a finding for each method. `pins` are this run's, and `camera` cuts the tiles.

    `read(path, width)` gives a panorama, levelled but not turned. Places that `orient` named
    were not found by alignment, so they get no cards.
    """
    shown, by_method = worth_showing(places, pins), list(zip(*places.values(), strict=True))
    averages = sum(1 + len(findings) for findings in places.values())

    def horizon(path: str) -> tuple[str, str]:
        return path, camera.horizon_uri(read(path, SHOWN_WIDTH), PANORAMA_BYTES // len(shown))

    def card(name: str) -> dict[str, Any]:
        paths = places[name][0].headings.index
        small = {path: read(path, AVERAGE_WIDTH) for path in paths[spread(len(paths), MOST_AVERAGED)]}
        return _card(name, places[name], small, AVERAGE_BYTES // averages)

    data = {
        "horizons": in_parallel(horizon, sorted(shown)),
        "partial": len(shown) < sum(len(finding.headings) for finding in by_method[0]),
        "camera": camera.for_scripts(),
        "pins": pin_rows(pins),
        "naming": naming and naming._asdict(),
        "methods": [
            [place_data(name, finding, shown, pins) for name, finding in zip(places, findings, strict=True)]
            for findings in by_method
        ],
    }
    body = render(
        "places.html",
        cards=[] if naming else in_parallel(card, places),
        methods=[findings[0].method for findings in by_method],
        data=data,
        symmetries=SYMMETRIES,
        doubt=DOUBTFUL,
    )
    return Section("places", "Places", body)


def _card(
    name: str, findings: Sequence[Finding], small: Mapping[str, Image], most_bytes: int
) -> dict[str, Any]:
    def panel(finding: Finding) -> dict[str, Any]:
        averaged = finding.headings.loc[list(small)]
        turned = (turn(small[row.Index], row.front_deg, row.mirrored) for row in averaged.itertuples())
        return {
            "finding": finding,
            "after": jpeg_uri(average(turned), 85, most_bytes),
            "axes": [] if finding.steered else axis_lines(finding.symmetry),
        }

    return {
        "name": name,
        "panoramas": len(findings[0].headings),
        "averaged": len(small),
        "before": jpeg_uri(average(small.values()), 85, most_bytes),
        "panels": [panel(finding) for finding in findings],
    }
