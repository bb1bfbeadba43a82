"""Running the Snakefile from any folder, with OUT in the place of results/."""

import fcntl
import json
import re
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import IO

import yaml

from whichway.config.home import HOME, commit
from whichway.config.schema import Config
from whichway.errors import ERROR_MARK, NOTE_MARK, WhichwayError
from whichway.io.files import write_text
from whichway.io.listing import SYSTEM_NAMES

STATE = ".work"  # Snakemake's own folder in OUT, which also marks OUT as ours
PROGRESS = re.compile(r"(\d+) of (\d+) steps|^total +(\d+)")
FAILED_RULE = re.compile(r"Error in (?:rule|group) (\S+):")
LIBRARIES = ("whichway", "snakemake", "numpy", "numba", "opencv-python-headless", "onnxruntime", "pillow")


def check_output(out: Path, config: Config) -> None:
    for name in ("panoramas", "like", "photos", "scenes", "objects"):
        folder = getattr(config, name)
        if folder and out.resolve().is_relative_to(folder.resolve()):
            raise WhichwayError(
                f"The output folder {out} lies inside the input {folder}. Choose one beside it."
            )
    if out.exists() and not out.is_dir():
        raise WhichwayError(f"{out} is a file. The output must be a folder.")
    if out.exists() and not (out / STATE).is_dir():
        names = [each.name for each in out.iterdir()]
        if foreign := [name for name in names if name.lower() not in {".ds_store", *SYSTEM_NAMES}]:
            raise WhichwayError(
                f"{out} holds files that whichway did not write, such as {min(foreign)}. "
                "Choose a new or empty folder."
            )


@contextmanager
def locked(out: Path) -> Iterator[IO[str]]:
    """Wait for any other run on this folder. The system frees the lock of one that was killed."""
    (out / STATE).mkdir(parents=True, exist_ok=True)
    with (out / STATE / "lock").open("a") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            print(f"Another run is using {out}. Waiting for it to end.", file=sys.stderr)
            fcntl.flock(lock, fcntl.LOCK_EX)
        yield lock


def launch(
    config: Config,
    out: Path,
    lock: IO[str],
    cores: int,
    options: Sequence[str],
    on_progress: Callable[[int, int], None],
) -> Path:
    """Run the workflow, and return its log. `options` go to Snakemake."""
    out, log = out.resolve(), out / "logs" / "snakemake.log"
    settings = config.model_dump(mode="json")
    write_text(out / "config.yaml", yaml.safe_dump(settings, sort_keys=False, allow_unicode=True))
    versions = {"commit": commit() or None} | {name: version(name) for name in LIBRARIES}
    write_text(out / "versions.json", json.dumps(versions, indent=2))
    write_text(out / STATE / "config.json", json.dumps(settings | {"pathvars": {"results": ".."}}))
    command = [
        *(sys.executable, "-m", "snakemake", "--snakefile", HOME / "Snakefile", "--directory", out / STATE),
        *("--configfile", out / STATE / "config.json", "--workflow-profile", HOME / "profiles" / "default"),
        # Our own lock stands in for Snakemake's, which a killed run would leave behind.
        *("--nolock", "--rerun-incomplete", "--cores", str(cores), *options),
    ]
    log.parent.mkdir(exist_ok=True)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "pass_fds": [lock.fileno()]}
    causes, failed = [], []
    with log.open("w", buffering=1) as file, subprocess.Popen(command, errors="replace", **pipes) as process:  # type: ignore[call-overload]
        try:
            for line in process.stdout:
                file.write(line)
                if progress := PROGRESS.search(line):
                    on_progress(int(progress[1] or 0), int(progress[2] or progress[3]))
                if ERROR_MARK in line:
                    causes.append(line.partition(ERROR_MARK)[2].strip())
                if line.startswith(NOTE_MARK):
                    print(line.removeprefix(NOTE_MARK), end="", file=sys.stderr)
                failed += FAILED_RULE.findall(line)
        except KeyboardInterrupt:
            file.write(process.communicate()[0])  # Snakemake had the signal too: let it tidy up
            raise
    if process.returncode:
        raise WhichwayError(causes[0] if causes else _unexplained(failed, log))
    return log


def _unexplained(failed: list[str], log: Path) -> str:
    lines = [line for line in log.read_text().splitlines() if line.strip()]
    errors = [line for line in lines if re.search(r"^[\w.]*Error: |error: |Killed|No space left", line)]
    what = f"The stage {failed[0]}" if failed else "Snakemake"
    return f"{what} failed: {(errors or lines or ['it was killed'])[0 if errors else -1].strip()} (see {log})"
