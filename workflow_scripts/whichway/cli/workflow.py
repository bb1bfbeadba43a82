"""`reproduce`, `train` and `canonical`: settle the settings, launch the workflow, and say what it found."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from whichway.backbones.loading import fetch_backbones
from whichway.cli.progress import progress_bar
from whichway.cli.summary import Before, summary
from whichway.config.cores import usable_cores
from whichway.config.loading import load_config, read_settings
from whichway.workflow.folder import check_output, locked
from whichway.workflow.launch import launch, with_cores, write_settings
from whichway.workflow.plan import Plan

ONLY_LOOKING = {"-n", "--dry-run", "--dryrun", "--dag", "--rulegraph", "--summary", "--list-rules", "--lint"}


def run_workflow(
    out: Path,
    configfile: Path | None,
    cores: int | None,
    options: Sequence[str],
    defaults: dict[str, Any],
    given: dict[str, Any],
) -> None:
    """The command line's settings, `given`, outrank the file's, which outrank the command's `defaults`."""
    from_file = read_settings(configfile) if configfile else {}
    config = load_config(defaults, from_file, _without_none(given))
    check_output(out, config)
    plan = Plan(config, out).checked()
    for encoding in plan.encodings:
        fetch_backbones(encoding)  # here, where its progress bar can be seen
    with locked(out) as lock:
        if ONLY_LOOKING & set(options):
            log = launch(config, out, lock, with_cores(options, cores, usable_cores()), lambda *_: None)
            print(log.read_text())
            return
        before = Before.of(plan)
        write_settings(config, out, configfile)
        with progress_bar("jobs") as on_progress:
            launch(config, out, lock, with_cores(options, cores, usable_cores()), on_progress)
        print(summary(plan, before))


def _without_none(settings: dict[str, Any]) -> dict[str, Any]:
    kept = {name: value for name, value in settings.items() if value is not None}
    return {name: _without_none(value) if isinstance(value, dict) else value for name, value in kept.items()}
