"""Gathering every category's canonical views into the tables, and into a section of the report."""

import shutil
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from whichway.canonical.tally import tally_of, with_verdicts
from whichway.errors import WhichwayError
from whichway.io.verdicts import Verdict
from whichway.report.canonical import Findings, canonical_section
from whichway.workflow.sources import folder_name


class Gathered(NamedTuple):
    modes_csv: pd.DataFrame
    images_csv: pd.DataFrame
    summary_csv: pd.DataFrame
    tally_csv: pd.DataFrame
    validation_csv: pd.DataFrame
    sources_csv: pd.DataFrame
    trials_csv: pd.DataFrame
    balanced_csv: pd.DataFrame
    objects_csv: pd.DataFrame | None
    coverage_csv: pd.DataFrame | None
    gaps_csv: pd.DataFrame | None
    photos: pd.DataFrame  # path, root and content: what the others were made from
    section: str


def canonical_tables(
    samples: pd.DataFrame,
    modes: pd.DataFrame,
    images: pd.DataFrame,
    summary: pd.DataFrame,
    chosen: pd.DataFrame,
    validation: pd.DataFrame,
    sources: pd.DataFrame,
    trials: pd.DataFrame,
    drawn: list[Path],
    method: str,
    verdicts: list[Verdict],
    sections: int,
    collages: Path,
    objects: pd.DataFrame | None = None,
    coverage: pd.DataFrame | None = None,
    gaps: pd.DataFrame | None = None,
    wheels: list[Path] | None = None,
) -> Gathered:
    """`drawn` has each category's folder of collages. The report will have this many `sections`.

    The last four come from the stage `azimuths`, if it ran.
    """
    if summary.empty:
        first = samples.iloc[0]
        raise WhichwayError(
            f"None of the photos of objects can be used. For example, {first.path}: {first.reason}."
        )
    homes, folders = {folder.parent.name: folder for folder in drawn}, {}
    for category in summary.category.unique():
        folders[category] = (
            collages / folder_name(category),
            homes[folder_name(category)].with_name("controls"),
        )
    for folder in [*drawn, *(wheels or [])]:
        if any(folder.glob("*.jpg")):
            copy = collages / folder.parent.name
            shutil.copytree(folder, copy, ignore=shutil.ignore_patterns(".*"), dirs_exist_ok=True)
    judged = with_verdicts(summary, verdicts, method)
    findings = Findings(
        method, judged, validation, sources, trials, folders, verdicts, objects, coverage, gaps
    )
    photos = samples.loc[samples.reason == "", ["path", "root", "content"]]
    tables = (
        modes,
        images,
        judged,
        tally_of(judged),
        validation,
        sources,
        trials,
        chosen,
        objects,
        coverage,
        gaps,
    )
    return Gathered(*tables, photos, canonical_section(findings, sections))
