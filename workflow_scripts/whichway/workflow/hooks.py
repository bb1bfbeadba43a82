"""What the Snakefile does before its first job and after its last."""

import json
import os
import sys
from collections.abc import Collection
from itertools import count
from pathlib import Path
from typing import Any

from whichway.errors import ERROR_MARK
from whichway.io.files import write_text
from whichway.workflow import earlier
from whichway.workflow.forecast import announce
from whichway.workflow.jobs.processes import lift_rate_limit, start_fork_server
from whichway.workflow.records import STATE, Records, files_in
from whichway.workflow.resources import Needs
from whichway.workflow.upgrade import adopt

PLANNED = f"{STATE}/planned.json"  # from a run's start until it is tidied: its outputs and logs
TIDIED = f"{STATE}/tidied.json"  # what the last run removed and left, in lines for the summary
EDITED = "edited-results"
MOVED = "You had changed a result that this run replaced. It is now <results>/{}"
DAMAGED = "Intermediate files were damaged, and have been removed. Run again to make them anew."


def before(workflow: Any, needs: Needs) -> None:
    results, jobs = needs.plan.results, list(workflow.dag.needrun_jobs())
    records = Records(results)
    stages = [job for job in jobs if job.params.get("call")]
    outputs = [Path(file) for job in stages for file in job.output]
    _refuse_to_replace(needs.plan.config.given, outputs)
    adopt(records)
    moved = _move_edited(records, outputs)
    planned = {_inside(results, file) for job in workflow.dag.jobs for file in [*job.output, *job.log]}
    write_text(results / PLANNED, json.dumps({"files": sorted(planned), "moved": moved}))
    (results / TIDIED).unlink(missing_ok=True)  # so that a run that fails is never taken for finished
    earlier.set_aside(results, outputs)
    announce(needs, [(job.rule.name, job.wildcards_dict) for job in jobs])
    lift_rate_limit(workflow)
    start_fork_server(workflow, [job.params.call for job in reversed(stages)])


def after_success(workflow: Any, results: Path) -> None:
    from snakemake.io import IOFile

    if (results / PLANNED).exists():  # only some files were asked for, so the rule `tidy` has not run
        lines = [MOVED.format(path) for path in json.loads((results / PLANNED).read_bytes())["moved"]]
        (results / PLANNED).unlink()
    else:
        tidied = json.loads((results / TIDIED).read_bytes())
        lines = [*tidied["done"], *tidied["outdated"].values()]
        for file in tidied["outputs"]:  # Snakemake's notes on them name their images
            workflow.persistence.cleanup_metadata(IOFile(str(results / file), workflow.get_rule("all")))
    for line in lines:
        print(line.replace("<results>", str(results)), file=sys.stderr)


def after_error(results: Path) -> None:
    if Records(results).remove_damaged():
        print(f"{ERROR_MARK}{DAMAGED}", file=sys.stderr)


def _refuse_to_replace(given: Collection[Path], outputs: list[Path]) -> None:
    real = {output.resolve() for output in outputs}
    for path in given:
        if real.intersection([path, *path.parents]):
            sys.exit(
                f"{ERROR_MARK}This run would replace {path}, which it was given. Give it a copy instead."
            )


def _move_edited(records: Records, outputs: list[Path]) -> list[str]:
    """Move the user's edits and additions out of the way of the jobs. Returns where they now lie."""
    results, unfinished = records.results, records.results / PLANNED
    moved = json.loads(unfinished.read_bytes())["moved"] if unfinished.exists() else []
    for file in (
        file for output in outputs if not records.is_intermediate(output) for file in files_in(output)
    ):
        # A job that was killed leaves files without a record.
        if (records.knows(file) or not unfinished.exists()) and not records.is_unchanged(file):
            wanted = results / EDITED / file.relative_to(results)
            names = (wanted.with_stem(f"{wanted.stem}~{n}") if n > 1 else wanted for n in count(1))
            target = next(name for name in names if not name.exists())
            target.parent.mkdir(parents=True, exist_ok=True)
            moved.append(_inside(results, file.rename(target)))
    return moved


def _inside(results: Path, file: str | Path) -> str:
    return Path(os.path.relpath(file, results)).as_posix()
