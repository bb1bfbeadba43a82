"""One category's alignment in memory, as the workflow does it on disk."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd

from whichway.alignment import MINIMUM_PANORAMAS
from whichway.alignment.aligner import Panoramas
from whichway.alignment.anchors import Anchors
from whichway.alignment.selection import select, try_starts
from whichway.config.cores import workers
from whichway.config.methods import Comparison, Encoding, Search
from whichway.errors import UnusableImageError, WhichwayError, require_known
from whichway.io.arrays import Image
from whichway.io.duplicates import panorama_copies
from whichway.io.given import Given, warn_of_skipped
from whichway.kernels.basis import Basis, flatten
from whichway.model.encoder import SAMPLE_PANORAMAS, Encoder, stack
from whichway.panorama.identity import identify


def align_collection(
    given: list[Given],
    encoding: Encoding,
    comparison: Comparison,
    search: Search,
    pins: Mapping[str, float],
    examples: list[Path | Image] | None,
    seed: int,
) -> pd.DataFrame:
    """A row for each usable panorama, in the order given: its path and placement."""
    with workers() as pool:
        table = _identified(given, pool)
        for path in pins:
            require_known("usable panorama", path, set(table.path))
        encoder = Encoder(encoding, {})
        if encoder.learns:
            sample = table.drop_duplicates("content").image[:SAMPLE_PANORAMAS]
            encoder = encoder.fitted_to_panoramas(map(encoder.read_panorama, sample), seed)
        descriptors = stack(
            list(pool.map(lambda each: encoder.panorama(encoder.read_panorama(each)), table.image))
        )
        basis, similarity = Basis.fit(
            flatten(descriptors), comparison.terms, comparison.exact_views, comparison.rank
        )
        groups = pd.factorize(panorama_copies(np.stack(table.signature)))[0]
        panoramas = Panoramas(similarity, encoding.views.count, groups, search.mirror)
        runs = pool.map(
            lambda start: try_starts(panoramas, search, slice(start, start + 1)), range(len(table))
        )
        photos = [encoder.photo(encoder.read_photo(example)) for example in examples or []]
        coordinates = (
            basis.coordinates(flatten(stack(photos))).reshape(len(photos), 2, -1) if photos else None
        )
        anchors = Anchors(
            {row: pins[path] for row, path in enumerate(table.path) if path in pins}, coordinates
        )
        alignment = select(panoramas, search, pd.concat(runs, ignore_index=True), anchors)
    placed = table.join(alignment.headings.table(alignment.symmetry))
    return placed.sort_values("position", ignore_index=True)


def _identified(given: list[Given], pool: ThreadPoolExecutor) -> pd.DataFrame:
    """The usable panoramas in the order of their content, so that the order given changes nothing."""
    work = [pool.submit(lambda image: identify(image)[1:], each.image) for each in given]
    rows = []
    for position, (each, identity) in enumerate(zip(given, work, strict=True)):
        try:
            rows.append((*identity.result(), position, *each))
        except UnusableImageError as error:
            warn_of_skipped(each.name, str(error))
    if len(rows) < MINIMUM_PANORAMAS:
        raise WhichwayError(
            f"Aligning needs {MINIMUM_PANORAMAS} usable panoramas, and there are {len(rows)}."
        )
    table = pd.DataFrame(rows, columns=["content", "signature", "position", "path", "image"])
    return table.sort_values("content", kind="stable", ignore_index=True)
