"""Features, backbones, learners and aligners are chosen by name and imported only when they are used."""

from collections.abc import Mapping
from pkgutil import resolve_name
from typing import Any

from whichway.config.methods import Part
from whichway.errors import WhichwayError, suggestion

# A feature takes one line, in the group that tells job planning what it needs. A test checks the groups.
FIXED = {
    "gist": "whichway.features.gist:Gist",
    "hog_cells": "whichway.features.hog_cells:HogCells",
    "lbp": "whichway.features.lbp:Lbp",
    "tiny": "whichway.features.tiny:Tiny",
}
LEARNED = {  # these have `fit`
    "geo_map": "whichway.features.geo_map:GeoMap",
    "geo_texton": "whichway.features.geo_texton:GeoTexton",
    "hog2x2": "whichway.features.hog2x2:Hog2x2",
    "sift": "whichway.features.sift:Sift",
    "ssim": "whichway.features.ssim:Ssim",
    "texton": "whichway.features.texton:Texton",
}
ON_BACKBONE = {  # these have the option `backbone`
    "dinov2": "whichway.features.dinov2:Dinov2",
    "part_layout": "whichway.features.part_layout:PartLayout",
}
EXTRACTORS = FIXED | LEARNED | ON_BACKBONE
# On a backbone too, but for words and no method.
WINDOWS, HALVES = "whichway.features.windows:Windows", "whichway.features.halves:Halves"

BACKBONES = {
    "dinov2-small": "whichway.backbones.dinov2:Small",
    "dinov2-base": "whichway.backbones.dinov2:Base",
    "siglip": "whichway.backbones.siglip:Siglip",
}
DEFAULT_BACKBONE = "dinov2-small"

LEARNERS = {"svm": "whichway.learners.svm:Svm", "ridge": "whichway.learners.ridge:Ridge"}

ALIGNERS = {
    "incremental": "whichway.alignment.incremental:Incremental",
    "joint": "whichway.alignment.joint:Joint",
    "pairwise": "whichway.alignment.pairwise:Pairwise",
}
ONE_START = {"pairwise"}  # job planning must know these without importing them


def is_learned(extractor: str) -> bool:
    """A user's `module:Class` is always fitted."""
    return extractor in LEARNED or extractor not in EXTRACTORS


def backbone_of(part: Part) -> str | None:
    has_one = part.use in [*ON_BACKBONE, WINDOWS, HALVES]
    return str(part.options.get("backbone", DEFAULT_BACKBONE)) if has_one else None


def is_onnx_file(backbone: str) -> bool:
    return backbone.lower().endswith(".onnx")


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
