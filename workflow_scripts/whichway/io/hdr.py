"""Pillow plug-ins that tone-map files of linear light to 8-bit RGB: Radiance, OpenEXR, float TIFF."""

from io import BytesIO
from typing import IO

import numpy as np
from PIL import Image as Pillow
from PIL import ImageFile, TiffImagePlugin
from PIL.ExifTags import Base

from whichway.errors import UnusableImageError
from whichway.io import radiance
from whichway.io.arrays import Array, Image

MAX_PIXELS = 16384 * 8192  # decoded whole, at 12 bytes a pixel
MIDDLE_GREY = 0.18
FLOATING_POINT = 3  # TIFF's SampleFormat


class HdrFile(ImageFile.ImageFile):
    """A format gives the bytes that its files start with, its size from a header, and its pixels."""

    format: str
    signatures: tuple[bytes, ...]

    def read_size(self, file: IO[bytes]) -> tuple[int, int]:
        """Raises SyntaxError if the file is not of this format."""
        raise NotImplementedError

    def decode(self, content: bytes) -> Image:
        raise NotImplementedError

    def _open(self) -> None:
        assert self.fp is not None
        self._mode, self._size = "RGB", self.read_size(self.fp)
        if self.width * self.height > MAX_PIXELS:
            raise UnusableImageError(f"more than {MAX_PIXELS / 1e6:.0f} megapixels, the limit for HDR files")
        self.tile = [ImageFile._Tile("HDR", (0, 0, *self.size), 0, (self.decode,))]  # type: ignore[arg-type]


class HdrDecoder(ImageFile.PyDecoder):
    _pulls_fd = True

    def decode(self, buffer: object) -> tuple[int, int]:
        assert self.fd is not None
        self.set_as_raw(self.args[0](self.fd.read()).tobytes(), "RGB")
        return -1, 0


class RadianceFile(HdrFile):
    format, signatures = "RADIANCE", (b"#?R",)

    def read_size(self, file: IO[bytes]) -> tuple[int, int]:
        return radiance.size(file.read(65536))

    def decode(self, content: bytes) -> Image:
        return tone_map(radiance.linear_light(content)[..., ::-1])


class ExrFile(HdrFile):
    format, signatures = "EXR", (b"v/1\x01",)

    def read_size(self, file: IO[bytes]) -> tuple[int, int]:
        import OpenEXR  # no other format needs it

        first, last = OpenEXR.File(file, header_only=True).header()["dataWindow"]
        return int(last[0]) - int(first[0]) + 1, int(last[1]) - int(first[1]) + 1

    def decode(self, content: bytes) -> Image:
        import OpenEXR

        channels = OpenEXR.File(BytesIO(content)).channels()
        for name in ("RGB", "RGBA", "Y"):
            if name in channels:
                return tone_map(_three_channels(channels[name].pixels))
        raise UnusableImageError(f"it has no RGB or Y channels, only {', '.join(channels)}")


class FloatTiffFile(HdrFile):
    format, signatures = "FLOAT TIFF", tuple(TiffImagePlugin.PREFIXES)

    def read_size(self, file: IO[bytes]) -> tuple[int, int]:
        start = file.read(16)
        tags = TiffImagePlugin.ImageFileDirectory_v2(start if start[2] == ord("+") else start[:8])  # BigTIFF
        file.seek(tags.next)
        tags.load(file)
        if tags.get(Base.SampleFormat, (1,))[0] != FLOATING_POINT:
            raise SyntaxError("an ordinary TIFF")
        if tags.get(Base.PlanarConfiguration) == 2 and tags.get(Base.SamplesPerPixel, 1) > 1:
            raise UnusableImageError("a floating-point TIFF in separate planes: save it interleaved")
        if tags[Base.BitsPerSample][0] < 32:
            raise UnusableImageError("a TIFF of half floats, which is not supported: save it with 32 bits")
        self.has_profile = Base.InterColorProfile in tags
        self.info["xmp"] = tags.get(TiffImagePlugin.XMP)
        size = tags[Base.ImageWidth], tags[Base.ImageLength]
        return size[::-1] if tags.get(Base.Orientation, 1) > 4 else size  # OpenCV turns it upright

    def decode(self, content: bytes) -> Image:
        import cv2

        values = cv2.imdecode(np.frombuffer(content, np.uint8), cv2.IMREAD_UNCHANGED)
        if values is None:
            raise OSError("its floating-point pixels cannot be decoded")
        values = _three_channels(values)[..., ::-1]
        if self.has_profile or values.max() > 1:
            return tone_map(values)
        return np.rint(255 * values).astype(np.uint8)  # as arrays of floats are taken


HDR_FILES = (RadianceFile, ExrFile, FloatTiffFile)
HDR_FORMATS = tuple(each.format for each in HDR_FILES)


def tone_map(light: Array) -> Image:
    """Expose linear light so that its geometric mean is middle grey, compress x to x/(1+x), apply gamma."""
    step = max(1, len(light) // 512)
    brightness = light[::step, ::step].mean(axis=2)
    lit = brightness[brightness > 0]
    exposure = MIDDLE_GREY / float(np.exp(np.log(lit).mean())) if lit.size else 1.0
    image = np.empty(light.shape, np.uint8)
    for row, values in zip(image, light, strict=True):  # by rows, so that a large file is not held twice
        row[:] = 255 * (1 - 1 / (1 + exposure * values)) ** (1 / 2.2) + 0.5
    return image


def _three_channels(values: Array) -> Array:
    """Grey or colour, with or without alpha, as finite float32. Renderers leave NaN and infinite pixels."""
    values = np.atleast_3d(values)
    values = values[..., :3] if values.shape[2] >= 3 else values[..., [0, 0, 0]]
    values = np.nan_to_num(values.astype(np.float32, copy=False), copy=False)
    return values.clip(0, 1e12, out=values)


def register() -> None:
    Pillow.register_decoder("HDR", HdrDecoder)
    for each in HDR_FILES:
        Pillow.register_open(each.format, each, lambda start, each=each: start.startswith(each.signatures))  # type: ignore[misc]
