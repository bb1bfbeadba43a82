"""How many cores this process may use: a scheduler or `taskset` can allow fewer than the machine has."""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from threadpoolctl import threadpool_limits


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def workers() -> Iterator[ThreadPoolExecutor]:
    """A thread for each core. BLAS keeps to one meanwhile, so its sums are those of the workflow's jobs."""
    with threadpool_limits(1), ThreadPoolExecutor(usable_cores()) as pool:
        yield pool
