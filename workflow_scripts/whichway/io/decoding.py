"""The one place where image files become pixels: upright, 8-bit sRGB, and no larger than needed."""

import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pi_heif
from PIL import ExifTags, UnidentifiedImageError
from PIL import Image as Pillow
from PIL.Image import Image as Picture
from PIL.Image import Resampling, Transpose

from whichway.errors import UnusableImageError, WhichwayError
from whichway.io import hdr
from whichway.io.arrays import Array, Image
from whichway.io.colour import eight_bit, srgb
from whichway.io.nclx import from_nclx

MAX_PIXELS = 300_000_000  # a 21,000-wide panorama has 220 million
MAX_FILE_BYTES = 2 * 1024**3
# Told by content, whatever the extension. The commonest come first: later ones load more of Pillow.
FORMATS = ("JPEG", "PNG", "BMP", "GIF", "PPM", "WEBP", *hdr.HDR_FORMATS, "TIFF", "AVIF", "HEIF")
UPRIGHTING = {
    2: Transpose.FLIP_LEFT_RIGHT,
    3: Transpose.ROTATE_180,
    4: Transpose.FLIP_TOP_BOTTOM,
    5: Transpose.TRANSPOSE,
    6: Transpose.ROTATE_270,
    7: Transpose.TRANSVERSE,
    8: Transpose.ROTATE_90,
}
SIDEWAYS = (5, 6, 7, 8)
PILLOW_ERRORS = (
    OSError,
    ValueError,
    SyntaxError,
    EOFError,
    RuntimeError,
    LookupError,
    TypeError,
    struct.error,
)

Scales = dict[tuple[int, int], Picture]

pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False, decode_threads=1)
hdr.register()
if Pillow.MAX_IMAGE_PIXELS is not None:  # Pillow's own limit would refuse the largest panoramas
    Pillow.MAX_IMAGE_PIXELS = max(Pillow.MAX_IMAGE_PIXELS, MAX_PIXELS)


def read_photo(path: Path | Image, shortest: int | None = None) -> Image:
    """(height, width, 3), reduced so that the shorter side is `shortest`; never enlarged."""
    with opened(path) as picture:
        width, height = upright_size(picture)
        scale = min(1, shortest / min(width, height)) if shortest else 1
        return pixels(picture, (round(width * scale), round(height * scale)))


def as_image(image: Array | Picture) -> Image:
    """An image in memory as RGB bytes. Arrays are grey, RGB or RGBA: uint8, uint16, or floats in 0..1."""
    if isinstance(image, Picture):
        return pixels(image, upright_size(image))
    array = np.asarray(image)
    if array.ndim == 3 and array.shape[2] == 1:
        array = array[..., 0]
    if not array.size or not (array.ndim == 2 or (array.ndim == 3 and array.shape[2] in (3, 4))):
        raise WhichwayError(
            f"An image has the shape (height, width) or (height, width, 3), not {array.shape}."
        )
    if array.dtype == np.uint16:
        array = array >> 8
    elif array.dtype != np.uint8:
        white = 255 if array.dtype.kind in "iu" else 1
        if array.dtype.kind not in "iufb" or not 0 <= array.min() <= array.max() <= white * 1.001:
            raise WhichwayError(
                f"An image of {array.dtype} needs values in 0..{white}. Scale it, or pass uint8."
            )
        array = np.rint(array * (255 / white))
    array = np.ascontiguousarray(array, np.uint8)
    return array if array.shape[2:] == (3,) else as_image(Pillow.fromarray(array))


@contextmanager
def opened(path: Path | Image) -> Iterator[Picture]:
    """The file with only its header read. Any failure to decode it in the block is an UnusableImageError."""
    if isinstance(path, np.ndarray):
        yield Pillow.fromarray(path)
        return
    too_many_pixels = f"more than {MAX_PIXELS // 10**6} megapixels, the limit"
    try:
        size = Path(path).stat().st_size
        if not 0 < size <= MAX_FILE_BYTES:
            raise UnusableImageError(
                f"larger than {MAX_FILE_BYTES >> 30} GiB, the limit" if size else "an empty file"
            )
        with Pillow.open(path, formats=FORMATS) as picture:
            if picture.width * picture.height > MAX_PIXELS:
                raise UnusableImageError(too_many_pixels)
            yield picture
    except WhichwayError:
        raise
    except (Pillow.DecompressionBombError, Pillow.DecompressionBombWarning) as error:
        raise UnusableImageError(too_many_pixels) from error
    except UnidentifiedImageError as error:
        raise UnusableImageError("not an image in a supported format, or its header is damaged") from error
    except PILLOW_ERRORS as error:
        if isinstance(error, OSError) and error.strerror:
            raise UnusableImageError(f"cannot be read: {error.strerror}") from error
        raise UnusableImageError(f"truncated or damaged: {str(error).strip()}") from error


def upright_size(picture: Picture) -> tuple[int, int]:
    """Width and height once the EXIF orientation is applied."""
    return picture.size[::-1] if orientation(picture) in SIDEWAYS else picture.size


def pixels(picture: Picture, size: tuple[int, int], scales: Scales | None = None) -> Image:
    """Decode to this upright (width, height). A JPEG is decoded at the smallest scale that covers it.

    `scales` keeps a JPEG's reduced scales, for the next call on the same file.
    """
    stored_as, profile = orientation(picture), picture.info.get("icc_profile")
    nclx = picture.info.get("nclx_profile")
    stored_size = size[::-1] if stored_as in SIDEWAYS else size
    full_size, drafted = picture.size, picture.draft(None, stored_size)
    if scales is not None and picture.size != full_size:
        picture = scales.setdefault(picture.size, picture)
    picture = eight_bit(picture)
    if picture.size != stored_size:
        box = drafted[1] if drafted else None  # a scaled JPEG's last row and column are only partly image
        picture = picture.resize(stored_size, Resampling.BICUBIC, box, reducing_gap=2)
    picture = srgb(upright(picture, stored_as), profile)
    return np.array(from_nclx(picture, nclx) if nclx and not profile else picture)


def upright(picture: Picture, stored_as: int) -> Picture:
    return picture.transpose(UPRIGHTING[stored_as]) if stored_as in UPRIGHTING else picture


def orientation(picture: Picture) -> int:
    """The EXIF orientation that is ours to apply. Pillow turns a TIFF itself."""
    if picture.format == "TIFF":
        return 1
    try:
        return picture.getexif().get(ExifTags.Base.Orientation, 1)
    except (SyntaxError, struct.error):  # viewers show an image with damaged EXIF as it is stored
        return 1
