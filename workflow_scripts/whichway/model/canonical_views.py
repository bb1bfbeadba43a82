"""Canonical views in memory, with no workflow: what `whichway.canonical_views` runs."""

import os
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from whichway.canonical.samples import notes, read_sample
from whichway.canonical.survey import Collection, survey
from whichway.config.cores import workers
from whichway.config.modes import Describing, ModeSearch
from whichway.errors import UnusableImageError, WhichwayError
from whichway.io.arrays import Array, Image
from whichway.io.boxes import Box, read_boxes
from whichway.io.given import Images, given_images, warn_of_skipped
from whichway.io.listing import list_images
from whichway.model.encoder import Encoder


class Sample(NamedTuple):
    category: str
    path: str
    image: Path | Image
    box: Box | None = None


def samples_of(photos: Images, boxes: Path | None) -> list[Sample]:
    """A folder has categories, as for the command. Anything else is one category, `photos`."""
    if isinstance(photos, str | os.PathLike) and (root := Path(photos)).is_dir():
        samples = [Sample(each.category, each.path, root / each.path) for each in list_images(root).images]
    else:
        samples = [Sample("photos", each.name, each.image) for each in given_images(photos)]
    if boxes is None:
        return samples
    images = {sample.path: sample.image for sample in samples}
    return [Sample(box.category, box.path, images[box.path], box) for box in read_boxes(boxes, images)[0]]


def modes_table(samples: list[Sample], describing: Describing, search: ModeSearch, seed: int) -> pd.DataFrame:
    categories = defaultdict(list)
    for sample in samples:
        categories[sample.category].append(sample)
    with workers() as pool:
        collections = (collect(categories[name], describing, pool) for name in sorted(categories))
        tables = [survey(collection, search, seed).modes for collection in collections if collection]
    if not tables:
        raise WhichwayError("There is no usable photo.")
    return pd.concat(tables, ignore_index=True)


def collect(samples: list[Sample], describing: Describing, pool: ThreadPoolExecutor) -> Collection | None:
    """Describes the samples on every core. One that cannot be used is left out, with a warning."""
    encoder = Encoder(describing.encoding, {})

    def describe(sample: Sample) -> tuple[dict[str, Any], Array] | UnusableImageError:
        try:
            image, area = read_sample(sample.image, sample.box)
        except UnusableImageError as error:
            return error
        (values,) = encoder.photo(image, describing.mirror_as_one).values()
        return {"category": sample.category, "path": sample.path} | notes(image, area, sample.box), values

    rows: list[dict[str, Any]] = []
    for sample, described in zip(samples, pool.map(describe, samples), strict=True):
        if isinstance(described, UnusableImageError):
            warn_of_skipped(sample.path, str(described))
            continue
        row, values = described
        if not rows:
            descriptors = np.empty((len(samples), *values.shape), values.dtype)
        descriptors[len(rows)] = values
        rows.append(row)
    return Collection.of(pd.DataFrame(rows), descriptors) if rows else None
