"""Running the Snakefile from any folder, with OUT in the place of results/."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import IO

import yaml

from whichway.config.home import HOME, commit
from whichway.config.schema import Config
from whichway.errors import ERROR_MARK, LESS_MEMORY, NOTE_MARK, WhichwayError
from whichway.io.files import write_text
from whichway.workflow.hooks import DAMAGED
from whichway.workflow.records import STATE, Records

PROGRESS = re.compile(r"(\d+) of (\d+) steps|^total +(\d+)")
FAILED_RULE = re.compile(r"Error in (?:rule|group) (\S+):")
OLD_SETTINGS = re.compile("(Params have changed since last execution):.*")  # they name old images
LIBRARIES = ("whichway", "snakemake", "numpy", "numba", "opencv-python-headless", "onnxruntime", "pillow")


def write_settings(config: Config, out: Path, configfile: Path | None) -> None:
    """For people, config.yaml, unless that is the file that was given; and versions.json."""
    if configfile is None or configfile.resolve() != (out / "config.yaml").resolve():
        settings = yaml.safe_dump(config.model_dump(mode="json"), sort_keys=False, allow_unicode=True)
        write_text(out / "config.yaml", settings)
    versions = {"commit": commit() or None} | {name: version(name) for name in LIBRARIES}
    write_text(out / "versions.json", json.dumps(versions, indent=2))


def launch(
    config: Config,
    out: Path,
    lock: IO[str] | None,
    options: Sequence[str],
    on_progress: Callable[[int, int], None],
) -> Path:
    """Run the workflow, and return its log. `options` go to Snakemake."""
    state, log = out.resolve() / STATE, out / "logs" / "snakemake.log"
    settings = config.model_dump(mode="json") | {"pathvars": {"results": ".."}}
    write_text(state / "config.json", json.dumps(settings))
    command = [
        *(
            sys.executable,
            "-m",
            "snakemake",
            "--snakefile",
            str(HOME / "Snakefile"),
            "--directory",
            str(state),
        ),
        *(
            "--configfile",
            str(state / "config.json"),
            "--workflow-profile",
            str(HOME / "profiles" / "default"),
        ),
        # Our own lock stands in for Snakemake's, which a killed run would leave behind.
        *(["--nolock"] if lock else []),
        *("--rerun-incomplete", *options),
    ]
    if folders := os.environ.get("PYTHONPATH"):  # jobs run in another folder
        os.environ["PYTHONPATH"] = ":".join(str(Path(folder).absolute()) for folder in folders.split(":"))
    if lock:
        Records(out).remove_damaged(by_size_alone=True)
    log.parent.mkdir(exist_ok=True)
    causes = _run(command, log, lock, on_progress)
    if DAMAGED in causes:
        causes = _run(command, log, lock, on_progress)
    shutil.rmtree(state / ".snakemake" / "log", ignore_errors=True)  # its own copies of that log
    if causes:
        raise WhichwayError(causes[0])
    return log


def with_cores(options: Sequence[str], chosen: int | None, usable: int) -> list[str]:
    """Snakemake's options with --cores: all of this machine's, unless the user or a profile has a number."""
    if not chosen and (options or "SNAKEMAKE_PROFILE" in os.environ):
        from snakemake.cli import parse_args

        parsed = parse_args([*options, "--workflow-profile", "none"])[1]
        if parsed.cores or parsed.executor not in (None, "local"):
            return list(options)
    return ["--cores", str(chosen or usable), *options]


def _run(
    command: list[str], log: Path, lock: IO[str] | None, on_progress: Callable[[int, int], None]
) -> list[str]:
    """Returns the causes of a failure, the first of them first; none after a success."""
    # With a handler here, Snakemake heeds SIGINT even where a shell has the command ignore it.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    pipes = {
        "stdout": subprocess.PIPE,
        "stderr": subprocess.STDOUT,
        "pass_fds": [lock.fileno()] if lock else [],
    }
    causes, failed = [], []
    with log.open("w", buffering=1) as file, subprocess.Popen(command, errors="replace", **pipes) as process:  # type: ignore[call-overload]
        for number in (signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
                signal.signal(number, lambda number, _: _stop(process.pid, number))
        try:
            for line in process.stdout:
                file.write(OLD_SETTINGS.sub(r"\1", line))
                if progress := PROGRESS.search(line):
                    on_progress(int(progress[1] or 0), int(progress[2] or progress[3]))
                if ERROR_MARK in line:
                    causes.append(line.partition(ERROR_MARK)[2].strip())
                if line.startswith(NOTE_MARK):
                    print(line.removeprefix(NOTE_MARK), end="", file=sys.stderr)
                failed += FAILED_RULE.findall(line)
        except (KeyboardInterrupt, SystemExit):
            file.write(process.communicate()[0])  # Snakemake had a signal too: let it tidy up
            raise
    return (causes or [_unexplained(failed, log)]) if process.returncode else []


def _stop(snakemake: int, number: int) -> None:
    """End the jobs at once. On SIGINT Snakemake cancels those on a cluster; on SIGTERM it would wait."""
    import psutil

    with suppress(psutil.Error):
        parent = psutil.Process(snakemake)
        jobs = parent.children(recursive=True)
        parent.send_signal(signal.SIGINT)
        for job in jobs:
            with suppress(psutil.Error):
                job.terminate()
    sys.exit(128 + number)


def _unexplained(failed: list[str], log: Path) -> str:
    """A job that fails by itself says why, so one that says nothing was killed."""
    text = log.read_text()
    if failed:
        return f"The stage {failed[0]} was killed, perhaps for lack of memory. {LESS_MEMORY}"
    if "LockException" in text:
        return "Another run is using the output folder. If it was killed, run once with `-- --unlock`."
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    errors = [line for line in lines if re.search(r"^[\w.]*Error: |error: |No space left", line)]
    return f"Snakemake failed: {(errors[:1] or lines[-1:] or ['it was killed'])[0]} (see {log})"
