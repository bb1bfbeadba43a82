"""Timing a whole command, as a user meets it."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from typing import NamedTuple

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
