"""A labels file as a job's setting. Only the evaluation's stages are given one."""

from dataclasses import dataclass
from pathlib import Path

from whichway.io.labels import Label, read_labels


@dataclass(frozen=True)
class LabelsFile:
    file: Path
    digest: str  # of its content, so that an edit redoes the job
    known_paths: list[str]


def read_truth(sheet: LabelsFile | None) -> dict[str, Label]:
    return read_labels(sheet.file, sheet.known_paths) if sheet else {}
