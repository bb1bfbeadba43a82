"""From any of Pillow's pixel formats and colour spaces to 8-bit sRGB."""

from functools import lru_cache
from io import BytesIO
from itertools import product

import numpy as np
from PIL import Image as Pillow
from PIL import ImageCms
from PIL.Image import Image as Picture

from whichway.errors import UnusableImageError


def eight_bit(picture: Picture) -> Picture:
    """The picture as opaque 8-bit grey, RGB or CMYK. What is transparent becomes white."""
    if picture.mode.startswith(("I", "F")):
        picture = _from_sixteen_bit(picture)
    if picture.has_transparency_data:
        layer = picture.convert("RGBA")
        picture = Pillow.new("RGB", picture.size, "white")
        picture.paste(layer, mask=layer)
    return picture if picture.mode in ("L", "RGB", "CMYK") else picture.convert("RGB")


def srgb(picture: Picture, profile: bytes | None) -> Picture:
    """An 8-bit picture as RGB, converted from its ICC profile if it has one."""
    if profile and (transform := _transform(profile, picture.mode)):
        return transform.apply(picture)
    return picture if picture.mode == "RGB" else picture.convert("RGB")


def _from_sixteen_bit(picture: Picture) -> Picture:
    """Pillow's own conversion clips at 255, which turns nearly all of a 16-bit image white."""
    lowest, highest = (values := np.asarray(picture)).min(), values.max()
    if picture.mode == "F" or lowest < 0 or highest > 65535:
        raise UnusableImageError("its 32-bit pixels have no known range: save it with 8 or 16 bits")
    grey = (values >> 8).astype(np.uint8)
    if "transparency" in picture.info:
        grey[values == picture.info["transparency"]] = 255
    return Pillow.fromarray(grey)


@lru_cache(maxsize=16)
def _transform(profile: bytes, mode: str) -> ImageCms.ImageCmsTransform | None:
    """None if there is nothing to convert, or if the profile is damaged or made for other channels."""
    try:
        source = ImageCms.ImageCmsProfile(BytesIO(profile))
        flags = ImageCms.Flags.NOCACHE  # so that threads can share it
        transform = ImageCms.buildTransform(source, ImageCms.createProfile("sRGB"), mode, "RGB", flags=flags)
        claims_srgb = mode == "L" or "sRGB" in (source.profile.profile_description or "")
    except (OSError, ValueError, ImageCms.PyCMSError):
        return None
    return None if claims_srgb and _changes_little(transform, mode) else transform


def _changes_little(transform: ImageCms.ImageCmsTransform, mode: str) -> bool:
    """Makers' sRGB profiles differ by a few levels. A linear one with sRGB's primaries differs by dozens."""
    colours = np.array([list(product(range(0, 256, 51), repeat=3))], np.uint8)
    chart = Pillow.fromarray(colours).convert(mode)
    return bool(np.abs(np.asarray(transform.apply(chart), int) - np.asarray(chart.convert("RGB"))).mean() < 4)
