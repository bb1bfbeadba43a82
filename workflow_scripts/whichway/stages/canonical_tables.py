"""Gathering every category's canonical views into the tables, and into a section of the report."""

import shutil
from pathlib import Path

import pandas as pd

from whichway.canonical.tally import tally_of, with_verdicts
from whichway.errors import WhichwayError
from whichway.io.files import write_text
from whichway.io.tables import write_table
from whichway.io.verdicts import Verdict
from whichway.report.canonical import Findings, canonical_section


def gather(
    surveys: list[Path],
    controls: list[Path],
    method: str,
    verdicts: list[Verdict],
    sections: int,
    templates: str,  # their digest, so that an edit redoes the section
    modes: Path,
    images: Path,
    summary: Path,
    tally: Path,
    validation: Path,
    sources: Path,
    trials: Path,
    collages: Path,
    section: Path,
) -> None:
    usable = [pair for pair in zip(surveys, controls, strict=True) if (pair[0] / "modes.parquet").exists()]
    if not usable:
        reason = pd.read_parquet(min(surveys[0].with_name("samples").glob("[!.]*.parquet"))).iloc[0]
        raise WhichwayError(
            f"None of the photos of objects can be used. For example, {reason.path}: {reason.reason}."
        )
    surveys, controls = [pair[0] for pair in usable], [pair[1] for pair in usable]

    def tables(folders: list[Path], name: str) -> list[pd.DataFrame]:
        return [pd.read_parquet(folder / f"{name}.parquet") for folder in folders]

    summaries = tables(surveys, "summary")
    judged = with_verdicts(pd.concat(summaries, ignore_index=True), verdicts, method)
    checks = {file: pd.concat(tables(controls, file.stem)) for file in (validation, sources, trials)}
    listed = {file: pd.concat(tables(surveys, file.stem)) for file in (modes, images)}
    for file, table in (listed | checks | {summary: judged, tally: tally_of(judged)}).items():
        write_table(file, table)
    for folder in surveys:
        shutil.copytree(folder, collages / folder.parent.name, ignore=shutil.ignore_patterns("*.parquet"))
    folders = {table.category[0]: pair for table, pair in zip(summaries, usable, strict=True)}
    write_text(
        section,
        canonical_section(
            Findings(method, judged, checks[validation], checks[sources], checks[trials], folders), sections
        ),
    )
