"""One encoder for every image: a panorama's view, a photo or an object."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from whichway.angles import mirrored_views
from whichway.config.cores import in_parallel
from whichway.config.methods import Encoding, Part
from whichway.config.registry import EXTRACTORS, is_learned, part_class
from whichway.errors import WhichwayError
from whichway.features.extractor import Extractor, Picture
from whichway.io.arrays import Array, Arrays, Descriptors, Image
from whichway.io.decoding import read_photo
from whichway.panorama.pose import Tilt
from whichway.panorama.reading import read_panorama
from whichway.panorama.views import panorama_width, views

SAMPLE_PANORAMAS = 50  # vocabularies are learned from this many,
SAMPLE_VIEWS = 3  # and from this many views of each


def stack(described: Sequence[Descriptors]) -> Descriptors:
    return {feature: np.stack([one[feature] for one in described]) for feature in described[0]}


@dataclass(frozen=True)
class Encoder:
    encoding: Encoding
    learned: dict[str, Arrays]  # by feature; one that learns nothing may be absent

    @cached_property
    def extractors(self) -> dict[str, Extractor]:
        return {feature: _extractor(part) for feature, part in self.encoding.extractors.items()}

    @property
    def learns(self) -> bool:
        return any(is_learned(part.use) for part in self.encoding.extractors.values())

    def fitted(self, images: Sequence[Image], seed: int = 0) -> "Encoder":
        """An encoder that has learned its vocabularies from these training images."""
        learned = in_parallel(lambda extractor: extractor.fit(images, seed), self.extractors.values())
        return Encoder(self.encoding, dict(zip(self.extractors, learned, strict=True)))

    def fitted_to_panoramas(self, panoramas: Iterable[Image], seed: int = 0) -> "Encoder":
        """Give it at most SAMPLE_PANORAMAS."""
        return self.fitted([view for each in panoramas for view in self.views(each, SAMPLE_VIEWS)], seed)

    @property
    def panorama_width(self) -> int:
        return panorama_width(self.encoding.views.fov_deg, self.encoding.views.size)

    def read_panorama(self, image: Path | Image, tilt_deg: Tilt | None = None) -> Image:
        """At the size that the views need, levelled by this tilt or else by its tags."""
        return read_panorama(image, self.panorama_width, tilt_deg)

    def read_photo(self, image: Path | Image) -> Image:
        return read_photo(image, max(self.encoding.views.size))

    def views(self, panorama: Image, count: int | None = None) -> Image:
        settings = self.encoding.views
        return views(panorama, count or settings.count, settings.fov_deg, settings.size, settings.pitch_deg)

    def photo(
        self, image: Image, mirrored: bool = True, features: Iterable[str] | None = None
    ) -> Descriptors:
        """For each feature, (2, values) in float16: the image and its flip. (1, values) if not `mirrored`."""
        picture, descriptors = Picture(image), {}
        for feature in features or self.extractors:
            extractor, learned = self.extractors[feature], self.learned.get(feature, {})
            described = extractor.describe(picture, learned)
            flips = [extractor.describe_mirror(picture, learned, described)] if mirrored else []
            descriptors[feature] = _as_float16(np.array([described, *flips]), feature)
        return descriptors

    def panorama(self, panorama: Image, features: Iterable[str] | None = None) -> Descriptors:
        """For each feature, (2, views, values): the views of the panorama and of its mirror image."""
        return self.ring(self.views(panorama), features)

    def ring(self, cut: Iterable[Image], features: Iterable[str] | None = None) -> Descriptors:
        """The same, from views that are already cut."""
        each = [self.photo(view, features=features) for view in cut]
        described, order = stack(each), mirrored_views(len(each))
        return {name: np.stack([values[:, 0], values[order, 1]]) for name, values in described.items()}

    def cells(self, descriptors: Descriptors) -> Array | None:
        """`Extractor.cells` of the first feature that has them."""
        grids = (self.extractors[feature].cells(values) for feature, values in descriptors.items())
        return next((grid for grid in grids if grid is not None), None)


def _as_float16(values: Array, feature: str) -> Array:
    if not np.abs(values).max() <= np.finfo(np.float16).max:  # false for NaN too
        raise WhichwayError(f"The feature {feature} gave NaN, or a value over 65,504. Scale its values down.")
    return values.astype(np.float16)


def _extractor(part: Part) -> Extractor:
    """A saved model names its extractors, and must not be able to have anything else called."""
    named = part_class(EXTRACTORS, part.use)
    if not (isinstance(named, type) and issubclass(named, Extractor)):
        raise WhichwayError(f"{part.use} is not a subclass of whichway's Extractor.")
    return named(**part.options)
