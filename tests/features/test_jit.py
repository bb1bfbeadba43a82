import numba
import numba.core.caching

from whichway.config.jit import compiled


def double(x):
    return 2 * x


def test_functions_compile_where_no_cache_can_be_written(monkeypatch):
    def read_only(locator):
        raise PermissionError

    assert compiled()(double).stats.cache_path
    monkeypatch.setattr(numba.core.caching._CacheLocator, "ensure_cache_path", read_only)
    uncached = compiled()(double)
    assert uncached(21) == 42
    assert uncached.signatures
    assert uncached.stats.cache_path is None
