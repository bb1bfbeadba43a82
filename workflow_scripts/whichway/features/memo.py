"""Caching results on the object that they were computed from."""

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any, TypeVar

T = TypeVar("T")


class Memoized:
    @cached_property
    def _results(self) -> dict[Hashable, Any]:
        return {}

    def shared(self, key: Hashable, compute: Callable[[], T]) -> T:
        """The result of `compute`, which is called only the first time that `key` is asked for."""
        if key not in self._results:
            self._results[key] = compute()
        return self._results[key]
