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
    photos: pd.DataFrame  # path, root and content: what the others were made from
    section: str


def canonical_tables(
    samples: pd.DataFrame,
    modes: pd.DataFrame,
    images: pd.DataFrame,
    summary: pd.DataFrame,
    validation: pd.DataFrame,
    sources: pd.DataFrame,
    trials: pd.DataFrame,
    drawn: list[Path],
    method: str,
    verdicts: list[Verdict],
    sections: int,
    collages: Path,
) -> Gathered:
    """`drawn` has each category's folder of collages. The report will have this many `sections`."""
    if summary.empty:
        first = samples.iloc[0]
        raise WhichwayError(
            f"None of the photos of objects can be used. For example, {first.path}: {first.reason}."
        )
    homes, folders = {folder.parent.name: folder for folder in drawn}, {}
    for category in summary.category.unique():
        folder = homes[folder_name(category)]
        folders[category] = folder, folder.with_name("controls")
        shutil.copytree(folder, collages / folder.parent.name, ignore=shutil.ignore_patterns(".*"))
    judged = with_verdicts(summary, verdicts, method)
    section = canonical_section(Findings(method, judged, validation, sources, trials, folders), sections)
    photos = samples.loc[samples.reason == "", ["path", "root", "content"]]
    return Gathered(modes, images, judged, tally_of(judged), validation, sources, trials, photos, section)
