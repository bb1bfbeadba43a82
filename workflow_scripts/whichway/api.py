"""The Python functions. Wherever they take an image, a path, an RGB array or a PIL image will do."""

import os
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from whichway.alignment.aligner import Panoramas
from whichway.alignment.search import choose, placement_table, run_starts
from whichway.alignment.selection import Anchors
from whichway.array_files import content_digest
from whichway.arrays import Array, Image
from whichway.config import load_config
from whichway.cores import usable_cores
from whichway.errors import UnusableImageError, WhichwayError, require_known
from whichway.evaluation.splits import joined_groups
from whichway.images.decoding import read_photo
from whichway.images.duplicates import panorama_copies, panorama_signature
from whichway.images.given import Given, Images, OneImage, given_image, given_images
from whichway.kernels.basis import Basis, flatten
from whichway.kernels.similarity import Similarity
from whichway.model.encoder import SAMPLE_PANORAMAS, Encoder, stack
from whichway.model.prediction import Model, warn_of_skipped
from whichway.panorama import views as cutting
from whichway.panorama.reading import read_panorama
from whichway.settings import Part
from whichway.tables import HEADING_COLUMNS


def load(folder: str | os.PathLike) -> Model:
    """Open a trained model, such as "OUT/modern/model". Its `predict` takes photos and panoramas."""
    return Model(Path(folder))
