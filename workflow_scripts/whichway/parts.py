"""Features, learners and aligners are chosen by name and imported only when they are used."""

from collections.abc import Mapping
from pkgutil import resolve_name
from typing import Any

from whichway.errors import WhichwayError, suggestion
from whichway.settings import Part


def part_class(registry: Mapping[str, str], name: str) -> Any:
    """The class registered under `name`, or the user's own where the name reads `module:Class`."""
    if name not in registry and ":" not in name:
        raise WhichwayError(f"{name!r} is none of {', '.join(registry)}.{suggestion(name, registry)}")
    try:
        return resolve_name(registry.get(name, name))
    except (ImportError, AttributeError) as error:
        raise WhichwayError(f"Cannot import {name}: {error}") from error


def build(registry: Mapping[str, str], part: Part) -> Any:
    return part_class(registry, part.use)(**part.options)
