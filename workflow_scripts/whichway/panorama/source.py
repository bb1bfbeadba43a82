"""An image about to be read as a panorama: its header, and its pixels, decoded as seldom as can be."""

import os
from pathlib import Path

import numpy as np
from PIL import Image as Pillow
from PIL.Image import Resampling

from whichway.io.arrays import Image
from whichway.io.companions import skybox
from whichway.io.decoding import Scales, opened, pixels, read_photo, upright_size
from whichway.io.metadata import gpano_tags, xmp_packet
from whichway.panorama.coverage import is_two_to_one
from whichway.panorama.layout import Box

PREVIEW_WIDTH = 512  # decisions are made at this one size, so that every reader comes to the same


class Source:
    """A 2:1 image is decoded at once, to any `width`: nearly always that is the sphere that is wanted."""

    def __init__(self, image: Path | Image, width: int | None = PREVIEW_WIDTH) -> None:
        self.image = image
        self._decoded: dict[tuple[int, int], Image] = {}
        self._scales: Scales = {}
        with opened(image) as picture:
            self.size, self.format = upright_size(picture), picture.format
            self.tags = gpano_tags(xmp_packet(picture))
            if width and is_two_to_one(self.size):
                self._decoded[width, width // 2] = pixels(picture, (width, width // 2), self._scales)
        self.whole = Box(0, 0, *self.size)
        names = [] if isinstance(image, np.ndarray) else skybox(os.fspath(image), os.path.isfile)
        self.skybox = [Path(name) for name in names]

    def scaled(self, size: tuple[int, int]) -> Image:
        """The whole image at this (width, height)."""
        if size not in self._decoded:
            with opened(self.image) as picture:
                self._decoded[size] = pixels(picture, size, self._scales)
        return self._decoded[size]

    @property
    def preview(self) -> Image:
        """The whole image, stretched to 2:1 whatever its shape."""
        return self.scaled((PREVIEW_WIDTH, PREVIEW_WIDTH // 2))

    @property
    def at_hand(self) -> Image:
        """The whole image at any size that is decoded already. Good for ruling things out."""
        return next(iter(self._decoded.values())) if self._decoded else self.preview

    def part(self, box: Box, size: tuple[int, int]) -> Image:
        """A part of the image, at this (width, height)."""
        if box == self.whole:
            return self.scaled(size)
        step = 1
        while step < 8 and all(has >= 4 * step * wants for has, wants in zip(box.size, size, strict=True)):
            step *= 2
        whole = self.scaled((-(-self.size[0] // step), -(-self.size[1] // step)))
        # Cropped first, and inwards, so that nothing of its neighbours bleeds in.
        crop = whole[-(-box.top // step) : box.bottom // step, -(-box.left // step) : box.right // step]
        return _resized(crop, size)

    def squares(self, parts: tuple[Box, ...], side: int) -> list[Image]:
        """The six squares of a cube map."""
        if self.skybox:
            return [_resized(read_photo(file, side), (side, side)) for file in self.skybox]
        return [self.part(box, (side, side)) for box in parts]


def _resized(image: Image, size: tuple[int, int]) -> Image:
    return np.array(Pillow.fromarray(image).resize(size, Resampling.BICUBIC, reducing_gap=2))
