"""The report's section on canonical views: collages to accept or reject, and the controls beside them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
from markupsafe import Markup

from whichway.canonical.tally import REJECTED, UNCHECKED, UNNAMED, tally_of, uncounted
from whichway.io.decoding import read_photo
from whichway.io.verdicts import VIEW_TYPES, Verdict
from whichway.report.page import render
from whichway.report.pictures import jpeg_uri
from whichway.report.wording import object_advice

PICTURE_BYTES = 6_000_000  # for all methods together
FEWEST_BYTES = 8_000  # a collage must stay fit to judge, however many there are
MOST_IN_DETAIL = 30  # with more categories than this, the modes alone are pictured


class Findings(NamedTuple):
    """The tables are those of the same names in <method>/canonical."""

    method: str
    summary: pd.DataFrame
    validation: pd.DataFrame
    sources: pd.DataFrame
    trials: pd.DataFrame
    folders: dict[str, tuple[Path, Path]]  # by category: the collages of its modes, and of its controls
    verdicts: Sequence[Verdict] = ()  # all that the run was given
    objects: pd.DataFrame | None = None
    coverage: pd.DataFrame | None = None
    gaps: pd.DataFrame | None = None


def canonical_section(findings: Findings, sections: int = 1) -> Markup:
    """One method's part of the page, of `sections` such parts."""
    in_detail = len(findings.folders) <= MOST_IN_DETAIL
    pictures = len(findings.summary) + in_detail * len(findings.validation)
    pictures += in_detail * (0 if findings.coverage is None else len(findings.coverage))
    most_bytes = max(FEWEST_BYTES, PICTURE_BYTES // (sections * pictures))

    def picture(file: Path, wanted: bool = True) -> str | None:
        return jpeg_uri(read_photo(file), most_bytes=most_bytes) if wanted and file.exists() else None

    categories = []
    for name, (of_modes, of_controls) in findings.folders.items():
        modes, controls = _rows(findings.summary, name), _rows(findings.validation, name)
        category = {
            "name": name,
            "modes": [mode | {"picture": picture(of_modes / f"mode{mode['mode']}.jpg")} for mode in modes],
            "rarest": picture(of_modes / "rarest.jpg", in_detail),
            "object": next(iter(_rows(findings.objects, name)), None),
            "views": [
                view | {"picture": picture(of_modes / f"view{number}.jpg", in_detail)}
                for number, view in enumerate(_rows(findings.coverage, name))
            ],
            "gaps": _rows(findings.gaps, name),
            "set_apart": picture(of_modes / "set_apart.jpg", in_detail),
            "controls": [
                control | {"picture": picture(of_controls / f"{row}.jpg", in_detail)}
                for row, control in enumerate(controls)
            ],
            "sources": _rows(findings.sources, name),
            "trials": _rows(findings.trials, name),
        }
        categories.append(category)
    return render(
        "canonical.html",
        method=findings.method,
        categories=categories,
        view_types=VIEW_TYPES,
        advice=object_advice,
        uncounted=[each.cells for each in uncounted(findings.summary, findings.verdicts, findings.method)],
        outcomes={"unnamed": UNNAMED, "rejected": REJECTED, "unchecked": UNCHECKED},
        tally=tally_of(findings.summary).to_dict("records"),
    )


def _rows(table: pd.DataFrame | None, category: str) -> list[dict[str, Any]]:
    """With None for whatever is missing."""
    if table is None or table.empty:
        return []
    rows = table[table.category == category]
    return rows.astype(object).where(rows.notna(), None).to_dict("records")
