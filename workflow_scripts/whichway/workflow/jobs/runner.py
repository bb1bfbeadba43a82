"""Running one job. As a program, this is the server whose forks run a local workflow's jobs."""

import gc
import json
import os
import re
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
from whichway.errors import ERROR_MARK, LESS_MEMORY, WhichwayError
from whichway.workflow.jobs.arguments import call_with_files
from whichway.workflow.jobs.forking import Job, serve
from whichway.workflow.records import Records

RSS_UNIT = 1 if sys.platform == "darwin" else 1024  # bytes
OUT_OF_MEMORY = re.compile(
    "bad_alloc|Insufficient memory|allocate memory|can't start new thread"
)  # libraries' words
ON_FIRST_USE = ("pyarrow.dataset", "pydantic.fields", "scipy.linalg")  # most jobs would load these midway


def prepare(request: bytes) -> Job:
    load(json.loads(request.splitlines()[0])["modules"])
    return partial(run, request)


def load(modules: list[str]) -> None:
    """Import what a stage needs of this package. A user's module might not survive a fork, so it waits."""
    gc.disable()  # scanning what the imports make would take a fifth of a short job
    with suppress(Exception):  # the job will meet the same fault, and has a log to tell it to
        for module in modules:
            if module.startswith("whichway."):
                import_module(module)
    if "numba" in sys.modules:
        _start_numba()
    gc.freeze()
    gc.enable()


def run(request: bytes) -> int:
    stage, files, threads = map(json.loads, request.splitlines())
    os.environ[THREADS], results = str(threads), Path(os.environ["WHICHWAY_RESULTS"])
    started, processor = time.perf_counter(), time.process_time()
    try:
        call_with_files(resolve_name(stage["function"]), stage["settings"], **files, results=results)
        for output in map(Path, files["outputs"].values()):
            if output.is_relative_to(results):
                Records(results).add(output)
    except Exception as error:
        if not isinstance(error, WhichwayError):
            traceback.print_exc()
        print(f"{ERROR_MARK}{_cause(error, stage['function'].partition(':')[2])}", file=sys.stderr)
        return 1
    seconds, core_seconds = time.perf_counter() - started, time.process_time() - processor
    peak_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * RSS_UNIT / 1e6
    print(f"Took {seconds:.3f} s, {core_seconds:.3f} core-seconds and {peak_mb:.0f} MB", flush=True)
    return 0


def _cause(error: Exception, stage: str) -> str:
    text = " ".join(str(error).split())
    if isinstance(error, WhichwayError):
        return text
    if isinstance(error, MemoryError) or OUT_OF_MEMORY.search(text):
        return f"The stage {stage} ran out of memory. {LESS_MEMORY}"
    return f"The stage {stage} failed: {type(error).__name__}: {text}"


@cache
def _start_numba() -> None:
    """It sets itself up at the first call of any function, even a cached one."""
    import_module("numba").njit(lambda: None)()


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        for module in ON_FIRST_USE:
            import_module(module)
        listener, *planned = sys.argv[1:]
        serve(socket.socket(fileno=int(listener)), prepare, [partial(load, [module]) for module in planned])
    os._exit(0)  # the run waits for this process, and unloading its libraries is slow
