"""Timing a whole command, as a user meets it."""

import os
import re
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import pandas as pd
import psutil


class Usage(NamedTuple):
    seconds: float
    processor_seconds: float
    peak_gb: float  # of all its processes together


def whichway(*arguments: object, cores: int | None = None, **environment: str) -> Usage:
    """`cores` holds the command and its children to that many."""
    command = [sys.executable, "-m", "whichway", *map(str, arguments)]
    pin = (lambda: os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:cores])) if cores else None
    before, started, peak = os.times(), time.perf_counter(), 0
    with psutil.Popen(
        command, stdout=subprocess.DEVNULL, preexec_fn=pin, env=os.environ | environment
    ) as run:
        while run.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in [run, *run.children(recursive=True)]))
            time.sleep(min(0.25, 0.005 + (time.perf_counter() - started) / 50))
    if run.returncode:
        sys.exit(f"Failed: {' '.join(command)}")
    after = os.times()
    spent = after.children_user + after.children_system - before.children_user - before.children_system
    return Usage(time.perf_counter() - started, spent, peak / 1e9)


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
