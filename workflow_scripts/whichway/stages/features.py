"""Learning vocabularies, and describing panoramas and photos (Xiao et al. 2012, sections 3 and 7)."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from whichway.backbones.loading import fetch_backbones
from whichway.config.cores import in_parallel
from whichway.config.methods import Encoding
from whichway.errors import UnusableImageError
from whichway.io.array_files import content_digest, read_arrays, write_arrays
from whichway.io.arrays import Arrays, Descriptors, Image
from whichway.io.decoding import read_photo
from whichway.io.feature_tables import Features
from whichway.io.files import digest
from whichway.io.vectors import VectorFile
from whichway.model.encoder import SAMPLE_PANORAMAS, Encoder
from whichway.panorama.pose import correction
from whichway.stages.split import training
from whichway.workflow.code import code_digest, part_digest
from whichway.workflow.earlier import Earlier

IDENTITY_SIDE = 256  # a photo is known by its pixels at one size, so that all methods know it by one name


class Vocabularies(dict[str, Arrays]):
    """What each feature has learned. On disk, each has a file of its name."""

    @classmethod
    def read(cls, files: Sequence[Path]) -> "Vocabularies":
        return cls({file.stem: read_arrays(file) for file in files})

    def write(self, path: Path) -> None:
        write_arrays(path, self[path.stem])


class Described(NamedTuple):
    images: pd.DataFrame
    features: Features  # of the usable ones


def backbone(encoding: Encoding) -> dict[str, Any]:
    """Download what these features need. Returns what identifies each backbone."""
    return fetch_backbones(encoding)


def vocabulary(panoramas: pd.DataFrame, encoding: Encoding, seed: int) -> Vocabularies:
    """Learn from training panoramas of all categories: those whose hashes come first."""
    sample = training(panoramas).drop_duplicates("content").head(SAMPLE_PANORAMAS)
    encoder = Encoder(encoding, {})
    if encoder.learns:
        encoder = encoder.fitted_to_panoramas((_read(encoder, row) for row in sample.itertuples()), seed)
    return Vocabularies(encoder.learned)


def features(
    panoramas: pd.DataFrame,
    vocabularies: Vocabularies,
    encoding: Encoding,
    level: bool,
    earlier: Earlier | None = None,
) -> Features:
    """The descriptors of each usable panorama's views, and of its mirror image's.

    `level` is the setting that gave the table its poses.
    """
    encoder, usable = Encoder(encoding, vocabularies), panoramas[panoramas.reason == ""]
    cache = FeatureCache(encoder, "panorama", earlier, level)
    return cache.panoramas(usable, lambda panorama, _, names: encoder.panorama(panorama, names))


def photo_features(
    images: pd.DataFrame, vocabularies: Vocabularies, encoding: Encoding, earlier: Earlier | None = None
) -> Described:
    """The photos with content and reason, and the descriptors of each and of its flip."""
    encoder = Encoder(encoding, vocabularies)
    cache = FeatureCache(encoder, "photo and flip", earlier)

    def describe(image: Path | Image) -> tuple[str, str, Descriptors]:
        try:
            identity = content_digest(read_photo(image, IDENTITY_SIDE))
        except UnusableImageError as error:
            return "", str(error), {}
        content = f"photo-{identity}"  # the same pixels may serve as a panorama too
        described = cache.get(content, lambda names: encoder.photo(encoder.read_photo(image), True, names))
        return content, "", described

    contents, reasons, described = zip(*in_parallel(describe, images.image), strict=True)
    images = images.assign(content=contents, reason=reasons)
    usable = images[images.reason == ""]
    return Described(images, Features.of(usable, list(filter(None, described)), cache.recipes))


def is_current(table: VectorFile) -> bool:
    """Whether a feature table was made by today's encoder."""
    return all(
        each.startswith(code_digest(Encoder.__module__)) for each in table.metadata["recipes"].values()
    )


def _read(encoder: Encoder, row: Any) -> Image:
    return encoder.read_panorama(row.image, correction(row))


class FeatureCache:
    """Takes descriptors from the feature tables of earlier runs, where those were made in the same way."""

    def __init__(self, encoder: Encoder, kind: str, earlier: Earlier | None, level: bool = False) -> None:
        kind += code_digest("whichway.panorama.levelling") if level else ""  # which decides what views show
        self.encoder, self.earlier, self.recipes = encoder, earlier, {}
        for name, part in encoder.encoding.extractors.items():
            learned = {key: content_digest(array) for key, array in encoder.learned.get(name, {}).items()}
            recipe = digest([kind, encoder.encoding.views, part_digest(part), learned])
            self.recipes[name] = f"{code_digest(Encoder.__module__)}-{recipe}"

    def get(self, content: str, describe: Callable[[list[str]], Descriptors]) -> Descriptors:
        """One image's descriptors. `describe` is given the names of the features that were not found."""
        found = self.earlier.descriptors(content, self.recipes) if self.earlier else {}
        missing = [name for name in self.recipes if name not in found]
        return found | (describe(missing) if missing else {})

    def panoramas(
        self, table: pd.DataFrame, describe: Callable[[Image, str, list[str]], Descriptors]
    ) -> Features:
        """`get` for each row. `describe` takes the levelled panorama, its `content` and the names."""

        def get(row: Any) -> Descriptors:
            return self.get(row.content, lambda names: describe(_read(self.encoder, row), row.content, names))

        return Features.of(table, in_parallel(get, list(table.itertuples())), self.recipes)
