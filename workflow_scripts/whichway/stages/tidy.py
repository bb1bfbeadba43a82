"""The last stage: nothing that is gone stays in the results, and nothing outdated passes for current.

It removes only files that whichway wrote and that are unchanged since, and never a model. A run on
panoramas leaves the results on objects alone, and the other way round. Messages call the folder <results>.
"""

import json
import re
import shlex
import shutil
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from whichway.errors import ERROR_MARK
from whichway.export.outdated import tidy_export
from whichway.export.record import SCRATCH
from whichway.io.files import image_digest
from whichway.io.vectors import VectorFile
from whichway.report.wording import count
from whichway.stages.features import is_current
from whichway.workflow import earlier
from whichway.workflow.hooks import PLANNED
from whichway.workflow.last_training import LastTraining
from whichway.workflow.records import Records

ON_OBJECTS = re.compile(
    r"[^/]+/canonical/|work/(features|photos)/[^/]+/objects/|demo/objects/|\.work/\w+/objects\."
)
LASTING = re.compile(r"\w+/model/|work/(vocabularies|backbones)/")
MADE_FROM = {"panoramas": "panoramas.parquet", "objects": "canonical/photos.parquet"}  # in a method's folder


@dataclass(frozen=True)
class Inputs:
    """What this run was given."""

    results: Path
    examined: pd.DataFrame  # a row for each image that it decoded
    unexamined: Collection[str]  # the paths that it left out by their names alone

    @cached_property
    def present(self) -> set[tuple[str, str]]:
        return set(zip(self.examined.path, self.examined.content, strict=True))

    def gone(self, table: pd.DataFrame) -> int:
        """How many of an earlier run's images have been deleted or changed."""
        decoded, gone = {file.resolve() for file in self.examined.image}, 0
        for row in table.drop_duplicates("path").itertuples():
            if (row.path, row.content) not in self.present:
                file, digest = (self.results / row.root / row.path).resolve(), getattr(row, "file_digest", "")
                gone += not file.is_file() or file in decoded or digest not in ("", image_digest(file))
        return gone


def tidy(
    examined: pd.DataFrame,
    unexamined: list[str],
    methods: dict[str, list[str]],
    given: list[Path],
    training: LastTraining,
    makes_models: bool,
    results: Path,
) -> dict[str, Any]:
    """`methods` are those that ran, on panoramas and on objects. Returns the lines for the summary.

    `done` tells what happened in this run, and `outdated` has a line for each path that stays outdated.
    """
    planned, records = json.loads((results / PLANNED).read_bytes()), Records(results)
    inputs, current = Inputs(results, examined, set(unexamined)), set(planned["files"])
    # The stage `fronts` declares only its index, and looks after the files beside it.
    current |= {name.removesuffix("/index.json") for name in current}
    folders = {name.rpartition("/")[0] for name in current}

    @cache
    def holds_nothing_gone(method: str, kind: str) -> bool:
        table = results / method / MADE_FROM[kind]
        return (
            method not in [*methods[kind], "work"]
            and table.exists()
            and not inputs.gone(pd.read_parquet(table))
        )

    def stays(file: Path) -> bool:
        path = file.relative_to(results)
        name, kind = path.as_posix(), "objects" if ON_OBJECTS.match(path.as_posix()) else "panoramas"
        if not methods[kind] or LASTING.match(name) or current.intersection(map(str, [path, *path.parents])):
            return True
        if name.startswith("work/features/"):
            return str(path.parent) not in folders and _is_reusable(file, inputs)
        return any(map(file.resolve().is_relative_to, given)) or holds_nothing_gone(path.parts[0], kind)

    stale = [file for file in records.files() if not (file.exists() and stays(file))]
    edited = {file for file in stale if file.exists() and not records.is_unchanged(file)}
    removed = [file for file in stale if file.exists() and file not in edited]
    for file in (file for file in stale if file not in edited):
        records.remove(file)
    _remove_leftovers(results, current)

    done = [
        f"You had changed a result that this run replaced. It is now <results>/{at}"
        for at in planned["moved"]
    ]
    if public := sorted({_top(file, results) for file in removed if not records.is_intermediate(file)}):
        done.append(f"Removed from <results>, as outdated: {', '.join(public)}")
    outdated = {
        (
            name := file.relative_to(results).as_posix()
        ): f"Outdated, but left since you changed it: <results>/{name}"
        for file in sorted(edited)
    }
    if methods["panoramas"]:
        done += _dropped_pins(LastTraining.of(results), training)
        training.save(results)
        outdated |= _outdated_models(results, inputs, methods["panoramas"], makes_models)
        for export in sorted(results.glob("*/export")):
            lines = tidy_export(export.parent, results / methods["panoramas"][0] / MADE_FROM["panoramas"])
            done += [line.replace(f"{results}/", "<results>/") for line in lines]
    (results / PLANNED).unlink()
    notes = (
        Counter(examined.note[(examined.reason == "") & (examined.note.fillna("") != "")])
        if "note" in examined
        else {}
    )
    return {
        "done": done,
        "outdated": outdated,
        "notes": notes,
        "outputs": [str(file.relative_to(results)) for file in removed],
    }


def _dropped_pins(before: LastTraining, now: LastTraining) -> list[str]:
    if not (dropped := set(before.pinned) - set(now.pinned)):
        return []
    pins = count(len(dropped), "pin")
    files = [file for file in before.pins_files if file not in now.pins_files and Path(file).exists()]
    advice = f" To keep them, add {shlex.join(word for file in files for word in ('--pins', file))}" * bool(
        files
    )
    return [f"This run has dropped {pins} of the run before, such as {min(dropped)}.{advice}"]


def _is_reusable(file: Path, inputs: Inputs) -> bool:
    """Whether another method's or an excluded category's feature table is worth keeping."""
    try:
        table = VectorFile(file)
        rows = set(zip(table.column("path"), table.column("content"), strict=True))
        return (
            bool(rows)
            and is_current(table)
            and all(path in inputs.unexamined for path, _ in rows - inputs.present)
        )
    except earlier.UNREADABLE:
        return False


def _remove_leftovers(results: Path, current: set[str]) -> None:
    """Tables that were set aside, scratch files of killed jobs, and the logs of jobs that are no more."""
    shutil.rmtree(results / earlier.FOLDER, ignore_errors=True)
    for file in results.rglob(".*.partial*"):
        if SCRATCH.match(file.name):
            file.unlink()
    for log in list(results.glob("logs/**/*.log")):
        is_past = str(log.relative_to(results)) not in current and log.name != "snakemake.log"
        if is_past and re.search(f"^(Took |{ERROR_MARK})", log.read_text(errors="replace"), re.MULTILINE):
            Records(results).remove(log)


def _outdated_models(
    results: Path, inputs: Inputs, methods: list[str], renewed: bool
) -> Iterator[tuple[str, str]]:
    usable = inputs.examined[inputs.examined.split.fillna("") != ""]
    for home in sorted(file.parents[1] for file in results.glob("*/model/model.json")):
        if home.name in methods and renewed:
            continue
        table, copies = home / MADE_FROM["panoramas"], len(list(home.glob("model/panoramas/*.jpg")))
        model = f"{home.name}/model"
        held = f"It still holds small copies of {count(copies, 'panorama')}, and their averages."
        advice = f"{held} Train again with --method {home.name}, or delete it."
        if home.name in methods:
            yield model, f"Outdated: <results>/{model}, which `orient` does not renew. {advice}"
        elif not table.exists():
            yield model, f"Outdated: <results>/{model}, since panoramas are gone or changed. {advice}"
        elif set(pd.read_parquet(table).content) != set(usable.content):
            yield model, f"Outdated: <results>/{home.name}, which is of other panoramas. {advice}"


def _top(file: Path, results: Path) -> str:
    """The file, or the folder of results that it lies in."""
    parts = file.relative_to(results).parts
    depth = 1 if parts[0] in ("tables", "figures", "demo") and not file.parent.exists() else 3
    return "/".join(parts[:depth]) + "/" * (len(parts) > depth)
