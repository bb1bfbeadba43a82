"""Timing a whole command, as a user meets it."""

import os
import re
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from select import select
from typing import NamedTuple

import pandas as pd
import psutil


class Usage(NamedTuple):
    seconds: float
    peak_gb: float  # of all its processes together


def whichway(*arguments: object, cores: int | None = None, **environment: str) -> Usage:
    """`cores` holds the command and its children to that many."""
    command = [sys.executable, "-m", "whichway", *map(str, arguments)]
    pin = (lambda: os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:cores])) if cores else None
    started, peak = time.perf_counter(), 0
    with (
        tempfile.TemporaryFile("w+") as log,
        psutil.Popen(command, stdout=log, stderr=log, preexec_fn=pin, env=os.environ | environment) as run,
    ):
        ended = os.pidfd_open(run.pid)
        while not select([ended], [], [], 0.5)[0]:
            with suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in [run, *run.children(recursive=True)]))
        os.close(ended)
        if run.wait():
            log.seek(0)
            sys.exit(f"Failed: {' '.join(command)}\n{log.read()}")
    return Usage(time.perf_counter() - started, peak / 1e9)


def jobs(out: Path) -> pd.DataFrame:
    """What each job's log tells. Imports are timed only under PYTHONPROFILEIMPORTTIME."""
    rows = []
    for log in sorted((out / "logs").rglob("*.log")):
        if took := re.search(
            r"^Took (\S+) s, (\S+) core-seconds and (\d+) MB$", text := log.read_text(), re.M
        ):
            names = log.relative_to(out / "logs").with_suffix("").parts
            rule, category, *_ = *names[(out / names[0] / "model").exists() :], ""  # below a method's folder
            microseconds = sum(map(int, re.findall(r"^import time: +(\d+)", text, re.M)))
            rows.append(
                (rule, category, float(took[1]), float(took[2]), int(took[3]) / 1000, microseconds / 1e6)
            )
    return pd.DataFrame(
        rows, columns=["rule", "category", "seconds", "core_seconds", "peak_gb", "import_seconds"]
    )
