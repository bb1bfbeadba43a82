"""The last stage: nothing that is gone stays in the results, and nothing outdated passes for current.

It removes only files that whichway wrote and that are unchanged since, and never a model.
Messages call the folder <results>.
"""

import json
import re
import shlex
import shutil
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd

from whichway.errors import ERROR_MARK, WhichwayError
from whichway.export.outdated import tidy_export
from whichway.export.record import SCRATCH
from whichway.io.labels import read_pins
from whichway.report.wording import count
from whichway.stages.staleness import MADE_FROM, ThisRun
from whichway.workflow import earlier
from whichway.workflow.exports import exports_elsewhere
from whichway.workflow.hooks import MOVED, PLANNED
from whichway.workflow.last_training import LastTraining
from whichway.workflow.records import Records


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
    run = ThisRun(results, examined, set(unexamined), methods, given, set(planned["files"]))
    removed, edited = _remove_stale(run, records)
    _remove_leftovers(run, records)

    done = [MOVED.format(path) for path in planned["moved"]]
    if public := sorted({_top(file, results) for file in removed if not records.is_intermediate(file)}):
        done.append(f"Removed from <results>, as outdated: {', '.join(public)}")
    names = [file.relative_to(results).as_posix() for file in edited]
    outdated = {name: f"Outdated, but left since you changed it: <results>/{name}" for name in names}
    if methods["panoramas"]:
        done += [*_dropped_pins(run, training), *_tidy_exports(run)]
        outdated.update(_outdated_models(run, makes_models))
        training.save(results)
    (results / PLANNED).unlink()
    outputs = [str(file.relative_to(results)) for file in removed]
    return {"done": done, "outdated": outdated, "notes": _notes(examined), "outputs": outputs}


def _remove_stale(run: ThisRun, records: Records) -> tuple[list[Path], list[Path]]:
    """Returns the files that were removed, and those that were left because the user has edited them."""
    missing = {file for file in records.files() if not file.exists()}
    stale = [file for file in sorted(records.files()) if file not in missing and not run.keeps(file)]
    edited = [file for file in stale if not records.is_unchanged(file)]
    removed = sorted({*stale} - {*edited})
    for file in [*missing, *removed]:
        records.remove(file)
    return removed, edited


def _remove_leftovers(run: ThisRun, records: Records) -> None:
    """Tables that were set aside, scratch files of killed jobs, and the logs of jobs that are no more."""
    shutil.rmtree(run.results / earlier.FOLDER, ignore_errors=True)
    for file in run.results.rglob(".*.partial*"):
        if SCRATCH.match(file.name):
            file.unlink()
    for log in list(run.results.glob("logs/**/*.log")):
        is_past = str(log.relative_to(run.results)) not in run.planned and log.name != "snakemake.log"
        if is_past and re.search(f"^(Took |{ERROR_MARK})", log.read_text(errors="replace"), re.MULTILINE):
            records.remove(log)


def _tidy_exports(run: ThisRun) -> Iterator[str]:
    """An export outside the results folder may be online, so it is only named."""
    results = run.results
    table = results / run.methods["panoramas"][0] / MADE_FROM["panoramas"]
    inside = [(folder, folder.parent, True) for folder in sorted(results.glob("*/export*/"))]
    elsewhere = [(folder, results / method, False) for folder, method in exports_elsewhere(results).items()]
    for folder, home, may_remove in inside + elsewhere:
        for line in tidy_export(folder, home, table, may_remove):
            yield line.replace(f"{results}/", "<results>/")


def _dropped_pins(run: ThisRun, now: LastTraining) -> Iterator[str]:
    before = LastTraining.of(run.results)
    if dropped := set(before.pinned) - set(now.pinned):
        line = f"This run has dropped {count(len(dropped), 'pin')} of the run before, such as {min(dropped)}."
        files = [file for file in before.pins_files if file not in now.pins_files and Path(file).exists()]
        options = shlex.join(word for file in files for word in ("--pins", file))
        can_be_kept = files and _can_be_given(run, [*files, *now.pins_files])
        yield f"{line} To keep them, add {options}" if can_be_kept else line


def _can_be_given(run: ThisRun, pins_files: list[str]) -> bool:
    try:
        return bool(read_pins(map(Path, pins_files), {*run.examined.path, *run.unexamined}))
    except WhichwayError:
        return False


def _outdated_models(run: ThisRun, renewed: bool) -> Iterator[tuple[str, str]]:
    usable, methods = run.examined[run.examined.split.fillna("") != ""], run.methods["panoramas"]
    for home in sorted(file.parents[1] for file in run.results.glob("*/model/model.json")):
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


def _notes(examined: pd.DataFrame) -> Counter[str]:
    """How many of the images in use have each note."""
    notes = examined.note[examined.reason == ""].dropna() if "note" in examined else []
    return Counter(filter(None, notes))


def _top(file: Path, results: Path) -> str:
    """The file, or the folder of results that it lies in."""
    parts = file.relative_to(results).parts
    depth = 1 if parts[0] in ("tables", "figures", "demo") and not file.parent.exists() else 3
    return "/".join(parts[:depth]) + "/" * (len(parts) > depth)
