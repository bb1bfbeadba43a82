"""Running one job. As a program, this is the server whose forks run a local workflow's jobs."""

import gc
import json
import os
import resource
import socket
import sys
import time
import traceback
from contextlib import suppress
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name

from whichway.config.cores import THREADS
from whichway.errors import ERROR_MARK, WhichwayError
from whichway.workflow.jobs.arguments import call_with_files
from whichway.workflow.jobs.forking import Job, serve

ON_FIRST_USE = ("pyarrow.dataset", "pydantic.fields", "scipy.linalg")  # most jobs would load these midway


def prepare(request: bytes) -> Job:
    """Import what the stage needs of this package. A user's module might not survive a fork, so it waits."""
    gc.disable()  # scanning what the imports make would take a fifth of a short job
    with suppress(Exception):  # the job will meet the same fault, and has a log to tell it to
        for module in json.loads(request.splitlines()[0])["modules"]:
            if module.startswith("whichway."):
                import_module(module)
    if "numba" in sys.modules:
        _start_numba()
    gc.freeze()
    gc.enable()
    return partial(run, request)


def run(request: bytes) -> int:
    try:
        started, processor = time.perf_counter(), time.process_time()
        _call(*map(json.loads, request.splitlines()))
        seconds, core_seconds = time.perf_counter() - started, time.process_time() - processor
        peak_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
        print(f"Took {seconds:.3f} s, {core_seconds:.3f} core-seconds and {peak_mb:.0f} MB", flush=True)
        return 0
    except (WhichwayError, OSError) as error:
        print(f"{ERROR_MARK}{error}", file=sys.stderr)
    except Exception:
        traceback.print_exc()
    return 1


def _call(stage: dict, files: dict, threads: int) -> None:
    os.environ[THREADS] = str(threads)
    function, results = resolve_name(stage["function"]), Path(os.environ["WHICHWAY_RESULTS"])
    call_with_files(function, stage["settings"], files["inputs"], files["outputs"], results)


@cache
def _start_numba() -> None:
    """It sets itself up at the first call of any function, even a cached one."""
    import_module("numba").njit(lambda: None)()


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        for module in ON_FIRST_USE:
            import_module(module)
        serve(socket.socket(fileno=int(sys.argv[1])), prepare)
