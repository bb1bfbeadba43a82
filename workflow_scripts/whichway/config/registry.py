"""Features, learners and aligners are chosen by name and imported only when they are used."""

from collections.abc import Mapping
from pkgutil import resolve_name
from typing import Any

from whichway.config.methods import Encoding, Part
from whichway.errors import WhichwayError, suggestion

EXTRACTORS = {
    "dinov2": "whichway.features.dinov2:Dinov2",
    "geo_map": "whichway.features.geo_map:GeoMap",
    "geo_texton": "whichway.features.geo_texton:GeoTexton",
    "gist": "whichway.features.gist:Gist",
    "hog2x2": "whichway.features.hog2x2:Hog2x2",
    "hog_cells": "whichway.features.hog_cells:HogCells",
    "lbp": "whichway.features.lbp:Lbp",
    "part_layout": "whichway.features.part_layout:PartLayout",
    "sift": "whichway.features.sift:Sift",
    "ssim": "whichway.features.ssim:Ssim",
    "texton": "whichway.features.texton:Texton",
    "tiny": "whichway.features.tiny:Tiny",
}

# Job planning must know these without importing the extractors. A user's `module:Class` is always fitted.
LEARNED = {"geo_map", "geo_texton", "hog2x2", "sift", "ssim", "texton"}
ON_BACKBONE = {"dinov2", "part_layout"}

LEARNERS = {"svm": "whichway.learners.svm:Svm", "ridge": "whichway.learners.ridge:Ridge"}

ALIGNERS = {
    "incremental": "whichway.alignment.incremental:Incremental",
    "joint": "whichway.alignment.joint:Joint",
    "pairwise": "whichway.alignment.pairwise:Pairwise",
}
ONE_START = {"pairwise"}  # job planning must know these without importing them


def is_learned(extractor: str) -> bool:
    return extractor in LEARNED or extractor not in EXTRACTORS


def on_backbone(encoding: Encoding) -> bool:
    return any(extractor.use in ON_BACKBONE for extractor in encoding.extractors.values())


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
