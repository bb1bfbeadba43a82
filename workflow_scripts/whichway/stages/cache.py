"""Descriptors on disk: a file for each image and feature, under a key of all that decides its values."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from whichway.config.methods import Encoding
from whichway.config.registry import is_learned
from whichway.io.array_files import content_digest, read_arrays, write_arrays
from whichway.io.arrays import Arrays, Descriptors
from whichway.io.files import digest
from whichway.model.encoder import Encoder
from whichway.workflow.code import code_digest


def vocabulary_file(results: Path, feature: str) -> Path:
    return results / "work" / "vocabularies" / f"{feature}.parquet"


def feature_folder(results: Path, feature: str, learned: Arrays) -> Path:
    """Holds what one vocabulary gave. Its neighbours hold what others did."""
    name = digest({name: content_digest(array) for name, array in learned.items()})
    return results / "work" / "cache" / "features" / feature / name


def open_encoder(results: Path, encoding: Encoding) -> Encoder:
    learners = [feature for feature, extractor in encoding.extractors.items() if is_learned(extractor.use)]
    return Encoder(
        encoding, {feature: read_arrays(vocabulary_file(results, feature)) for feature in learners}
    )


class FeatureCache:
    """Whatever is asked for and missing is computed and kept. Tables need content, root and path."""

    def __init__(self, results: Path, encoder: Encoder) -> None:
        self.results, self.encoder, self.folders = results, encoder, {}
        for feature, extractor in encoder.extractors.items():
            code = code_digest(Encoder.__module__, type(extractor).__module__)
            key = digest([code, encoder.encoding.views, extractor])
            self.folders[feature] = feature_folder(results, feature, encoder.learned.get(feature, {})) / key

    @classmethod
    def open(cls, results: Path, encoding: Encoding) -> "FeatureCache":
        return cls(results, open_encoder(results, encoding))

    def panoramas(self, table: pd.DataFrame, part: object = ...) -> Descriptors:
        """For each feature, (panoramas, 2, views, values), or the index `part` of each panorama's."""
        return self.gather(table.content, [partial(self.panorama, file) for file in self.files(table)], part)

    def photos(self, table: pd.DataFrame) -> Descriptors:
        """For each feature, (photos, 2, values)."""
        return self.gather(table.content, [partial(self.photo, file) for file in self.files(table)])

    def panorama(self, file: Path, features: list[str]) -> Descriptors:
        return self.encoder.panorama(self.encoder.read_panorama(file), features)

    def photo(self, file: Path, features: list[str]) -> Descriptors:
        return self.encoder.photo(self.encoder.read_photo(file), features=features)

    def files(self, table: pd.DataFrame) -> list[Path]:
        return [self.results / root / path for root, path in zip(table.root, table.path, strict=True)]

    def fill(self, content: str, describe: Callable[[list[str]], Descriptors]) -> None:
        """Have `describe` compute those features of an image that are not here yet."""
        missing = [feature for feature in self.folders if not self._file(feature, content).exists()]
        for feature, values in (describe(missing) if missing else {}).items():
            write_arrays(self._file(feature, content), {"values": values})

    def gather(
        self,
        contents: Iterable[str],
        describers: list[Callable[[list[str]], Descriptors]],
        part: object = ...,
    ) -> Descriptors:
        gathered: Descriptors = {}
        for row, (content, describe) in enumerate(zip(contents, describers, strict=True)):
            self.fill(content, describe)
            for feature in self.folders:
                values = read_arrays(self._file(feature, content))["values"][part]  # type: ignore[call-overload]
                if not row:
                    gathered[feature] = np.empty((len(describers), *values.shape), values.dtype)
                gathered[feature][row] = values
        return gathered

    def _file(self, feature: str, content: str) -> Path:
        return self.folders[feature] / f"{content}.parquet"
