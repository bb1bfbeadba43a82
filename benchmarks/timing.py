"""How every benchmark times things."""

import time
from collections.abc import Callable

import cv2
from threadpoolctl import threadpool_limits


def one_core() -> None:
    """Hold the libraries imported so far to one thread."""
    threadpool_limits(1)
    cv2.setNumThreads(1)


def best_seconds(work: Callable[[], object], repeats: int = 5) -> float:
    """The least processor time of several calls, after one that warms caches and compiles."""
    work()
    times = []
    for _ in range(repeats):
        started = time.process_time()
        work()
        times.append(time.process_time() - started)
    return min(times)


def wall_seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started
