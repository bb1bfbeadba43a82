"""Turn 360° panoramas to face the same way, tell which way a photo faces, and find canonical views."""

import os
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from whichway.api import (
        align,
        align_features,
        align_kernel,
        canonical_views,
        gist,
        level,
        load,
        orient,
        views,
    )
    from whichway.errors import WhichwayError

__all__ = [
    "WhichwayError",
    "align",
    "align_features",
    "align_kernel",
    "canonical_views",
    "gist",
    "level",
    "load",
    "orient",
    "views",
]

# These libraries report usage to their makers unless told otherwise before they are imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")


def __getattr__(name: str) -> Any:
    """Import the functions on first use: commands and jobs need only a part of the package."""
    if name not in __all__:
        raise AttributeError(f"module 'whichway' has no attribute {name!r}")
    from whichway import api

    return getattr(api, name)


def __dir__() -> list[str]:
    return __all__
