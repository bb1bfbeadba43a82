"""A labels file as a job's setting. Only the evaluation's steps are given one."""

from dataclasses import dataclass
from pathlib import Path

from whichway.io.labels import Label, read_labels


@dataclass(frozen=True)
class LabelsFile:
    file: Path  # absolute, or relative to the results folder
    digest: str  # of its content, so that an edit redoes the job
    known_paths: list[str]


def read_truth(sheet: LabelsFile | None, results: Path) -> dict[str, Label]:
    return read_labels(results / sheet.file, sheet.known_paths) if sheet else {}
