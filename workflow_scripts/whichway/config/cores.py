"""The cores that this process may use, and spreading work over them."""

import os
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from threadpoolctl import threadpool_limits

THREADS = "WHICHWAY_THREADS"  # the variable that holds a job to its rule's threads

Item = TypeVar("Item")
Result = TypeVar("Result")


def usable_cores() -> int:
    """A scheduler or `taskset` can allow fewer than the machine has."""
    if THREADS in os.environ:
        return int(os.environ[THREADS])
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_parallel(work: Callable[[Item], Result], items: Collection[Item]) -> list[Result]:
    """The work must release the GIL to gain, and no item's result may depend on another's."""
    if len(items) < 2 or usable_cores() == 1:
        return list(map(work, items))
    with ThreadPoolExecutor(usable_cores()) as pool:
        return list(pool.map(work, items))


@contextmanager
def workers() -> Iterator[ThreadPoolExecutor]:
    """A thread for each core. BLAS keeps to one meanwhile, so its sums are those of the workflow's jobs."""
    with threadpool_limits(1), ThreadPoolExecutor(usable_cores()) as pool:
        yield pool
