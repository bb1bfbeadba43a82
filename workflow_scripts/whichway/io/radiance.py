"""Radiance HDR files, as a Pillow plug-in that tone-maps them to 8-bit RGB."""

import re

import numpy as np
from PIL import Image as Pillow
from PIL import ImageFile

from whichway.errors import UnusableImageError
from whichway.io.arrays import Array, Image

MAX_PIXELS = 16384 * 8192  # decoded whole, at 12 bytes a pixel
MIDDLE_GREY = 0.18


class RadianceFile(ImageFile.ImageFile):
    format = "RADIANCE"
    format_description = "Radiance HDR"

    def _open(self) -> None:
        assert self.fp is not None
        size = re.search(rb"\n-Y (\d+) \+X (\d+)\n", self.fp.read(65536))
        if not size:
            raise SyntaxError("no size in the header")
        self._mode, self._size = "RGB", (int(size[2]), int(size[1]))
        if self.width * self.height > MAX_PIXELS:
            raise UnusableImageError(f"more than {MAX_PIXELS / 1e6:.0f} megapixels, the limit for HDR files")
        self.tile = [ImageFile._Tile(self.format, (0, 0, *self.size), 0, None)]


class RadianceDecoder(ImageFile.PyDecoder):
    _pulls_fd = True

    def decode(self, buffer: object) -> tuple[int, int]:
        assert self.fd is not None
        self.set_as_raw(tone_map(linear_light(self.fd.read())).tobytes(), "BGR")
        return -1, 0


def linear_light(content: bytes) -> Array:
    """A file's pixels as (height, width, 3) float32, blue first."""
    import cv2  # no other format needs it

    radiance = cv2.imdecode(np.frombuffer(content, np.uint8), cv2.IMREAD_UNCHANGED)
    if radiance is None:
        raise OSError("its HDR pixels cannot be decoded")
    return radiance


def tone_map(radiance: Array) -> Image:
    """Expose linear light so that its geometric mean is middle grey, compress x to x/(1+x), apply gamma."""
    step = max(1, len(radiance) // 512)
    brightness = radiance[::step, ::step].mean(axis=2)
    lit = brightness[brightness > 0]
    exposure = MIDDLE_GREY / float(np.exp(np.log(lit).mean())) if lit.size else 1.0
    image = np.empty(radiance.shape, np.uint8)
    for row, light in zip(image, radiance, strict=True):  # by rows, so that a large file is not held twice
        row[:] = 255 * (1 - 1 / (1 + exposure * light)) ** (1 / 2.2) + 0.5
    return image


def register() -> None:
    Pillow.register_open(RadianceFile.format, RadianceFile, lambda start: start.startswith(b"#?R"))
    Pillow.register_decoder(RadianceFile.format, RadianceDecoder)
