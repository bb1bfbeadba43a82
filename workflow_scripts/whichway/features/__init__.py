"""Image features. A new one is a file with an `Extractor` and a line in this table."""

from whichway.settings import Encoding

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


def is_learned(extractor: str) -> bool:
    return extractor in LEARNED or extractor not in EXTRACTORS


def on_backbone(encoding: Encoding) -> bool:
    return any(extractor.use in ON_BACKBONE for extractor in encoding.extractors.values())
