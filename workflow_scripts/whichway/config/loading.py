"""Merging the user's settings over the defaults, and naming what is wrong with them."""

import dataclasses
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import yaml
from pydantic import ValidationError

from whichway.config.home import HOME
from whichway.config.methods import Part
from whichway.config.registry import ALIGNERS, EXTRACTORS, LEARNED, LEARNERS, build, part_class
from whichway.config.schema import Config
from whichway.errors import WhichwayError, require_known, suggestion

RESERVED = {"demo", "figures", "logs", "tables", "work"}  # folders beside those of the methods


class _Loader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):  # type: ignore[misc]
    """Reads 1e-3 as a number, as YAML 1.2 does."""


_Loader.add_implicit_resolver("tag:yaml.org,2002:float", re.compile(r"\d+\.?\d*[eE][-+]?\d+$"), "0123456789")


def load_config(*changes: Mapping[str, Any]) -> Config:
    """The defaults with each set of changes merged over them, checked as far as can be without any image."""
    settings = defaults()
    for change in changes:
        settings = _merged(settings, change)
    try:
        config = Config.model_validate(settings)
    except ValidationError as error:
        raise WhichwayError(" ".join(_explained(problem) for problem in error.errors())) from None
    _check_names(config)
    _check_canonical(config)
    _check_parts(config)
    return config


def read_settings(file: Path) -> dict[str, Any]:
    """The settings in a YAML file. A key that is given twice is an error."""
    try:
        with file.open("rb") as stream:
            loader = _Loader(stream)
            document = loader.get_single_node()
        _check_keys(file, document, set())
        settings = (document and loader.construct_document(document)) or {}
    except (OSError, yaml.YAMLError) as error:
        raise WhichwayError(f"Cannot read the settings in {file}: {error}") from None
    if not isinstance(settings, dict):
        raise WhichwayError(f"{file} must hold settings as `name: value` lines.")
    return settings


@cache
def defaults() -> dict[str, Any]:
    return read_settings(HOME / "config.yaml")


def _check_keys(file: Path, node: yaml.Node | None, seen: set[int]) -> None:
    """Refuse a repeated key. Merges (`<<`) are not yet applied here, so overriding one stays allowed."""
    if not isinstance(node, yaml.MappingNode) or id(node) in seen:
        return
    seen.add(id(node))
    first: dict[str, yaml.Node] = {}
    for key, value in node.value:
        if key.value != "<<" and (earlier := first.setdefault(str(key.value), key)) is not key:
            raise WhichwayError(
                f"{file}, line {key.start_mark.line + 1}: {key.value} is already set in line "
                f"{earlier.start_mark.line + 1}. Keep one of them, or join the two."
            )
        _check_keys(file, value, seen)


def _merged(base: dict[str, Any], change: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    if change.get("use", base.get("use")) != base.get("use"):
        merged.pop("options", None)  # they were another class's
    for key, value in change.items():
        # A section whose lines are all commented out reads as None.
        nested = isinstance(value, Mapping | None) and isinstance(merged.get(key), dict)
        merged[key] = _merged(merged[key], value or {}) if nested else value
    return merged


def _explained(problem: Any) -> str:
    *parents, last = (str(key) for key in problem["loc"])
    setting = ".".join([*parents, last])
    if problem["type"] not in ("extra_forbidden", "unexpected_keyword_argument"):
        return f"The setting {setting} is wrong: {problem['msg'].removeprefix('Value error, ')}."
    section: Any = defaults()
    for parent in parents:  # a section that the user added takes the keys of its first sibling
        section = section.get(parent) or next(iter(section.values()), {})
    return f"There is no setting {setting}.{suggestion(last, [*section, 'options', 'symmetry'])}"


def _check_names(config: Config) -> None:
    for name in [*config.definitions, *config.canonical.definitions, *config.features]:
        if not re.fullmatch(r"\w+", name, re.ASCII) or name.lower() in RESERVED:  # macOS ignores case
            raise WhichwayError(
                f"{name!r} cannot name a method or feature: use letters, digits and _, "
                f"and none of {', '.join(sorted(RESERVED))}."
            )
    for method in [*config.methods, *config.baselines]:
        require_known("method", method, config.definitions)
    for method, definition in config.definitions.items():
        if not definition.weights:
            raise WhichwayError(f"The method {method} needs a feature with a weight above 0.")
        for feature in filter(None, [*definition.features, definition.busy_by]):
            require_known("feature", feature, config.features)


def _check_canonical(config: Config) -> None:
    for method in [*config.canonical.methods, *config.canonical.definitions]:
        feature = config.canonical.definition(method).feature
        require_known("feature", feature, config.features)
        if config.features[feature].use in LEARNED:
            raise WhichwayError(
                f"{feature} learns a vocabulary from panoramas, so it cannot serve canonical views."
            )


def _check_parts(config: Config) -> None:
    """Build the parts that differ from the defaults'. Only these, because importing them is slow."""
    standard = Config.model_validate(defaults())
    for registry, part in _parts(config):
        if (registry, part) not in _parts(standard):
            options = [field.name for field in dataclasses.fields(part_class(registry, part.use))]
            for option in part.options:
                require_known(f"option of {part.use} called", option, options)
            build(registry, part)
    for kernel in _kernels(config) - _kernels(standard):
        resolve_name("whichway.kernels.functions:kernel_function")(kernel)


def _parts(config: Config) -> list[tuple[Mapping[str, str], Part]]:
    return [
        *((EXTRACTORS, feature.extractor) for feature in config.features.values()),
        *((LEARNERS, definition.learner) for definition in config.definitions.values()),
        *((LEARNERS, each.photo_learner) for each in config.definitions.values() if each.photo_learner),
        *((ALIGNERS, definition.aligner) for definition in config.definitions.values()),
    ]


def _kernels(config: Config) -> set[str]:
    return {feature.kernel for feature in config.features.values()}
