"""A panorama file turned to face its front, at full resolution and with its metadata."""

from io import BytesIO
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from PIL import Image as Pillow
from PIL.Image import Image as Picture
from PIL.JpegImagePlugin import get_sampling
from PIL.PngImagePlugin import PngInfo
from PIL.TiffImagePlugin import XMP

from whichway.errors import UnusableImageError
from whichway.export.tags import sphere_height, turned_exif, turned_gpano
from whichway.io.colour import eight_bit
from whichway.io.decoding import MAX_PIXELS, PILLOW_ERRORS, opened, orientation, upright, upright_size
from whichway.io.metadata import gpano_tags, with_gpano_tags, xmp_packet
from whichway.io.radiance import linear_light
from whichway.panorama.coverage import Coverage, coverage
from whichway.panorama.projection import level
from whichway.panorama.reading import fill_poles
from whichway.panorama.turning import turn, turn_columns

BROWSER_SUFFIXES = frozenset({".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".webp", ".avif"})
WRITABLE_SUFFIXES = BROWSER_SUFFIXES | {".tif", ".tiff", ".hdr"}


def turned_file(path: Path, suffix: str, heading_deg: float, mirrored: bool, quality: int) -> bytes:
    """The content of the turned file, in the format that `suffix` names."""
    with opened(path) as picture:
        size, packet = upright_size(picture), xmp_packet(picture)
        tags = gpano_tags(packet)
        covered = coverage(size, tags)
        if suffix.lower() == ".hdr":
            return _turned_radiance(path, heading_deg, mirrored)
        turn_deg = turn_columns(heading_deg, size[0]) * 360 / size[0]
        options = {
            "exif": turned_exif(picture, turn_deg),
            "icc_profile": picture.info.get("icc_profile"),
            "subsampling": get_sampling(picture),
        }
        panorama, top = _levelled(_plain(upright(picture, orientation(picture))), covered)
        panorama = _turned(panorama, heading_deg, mirrored)
        picture.close()  # each copy of a large panorama takes most of a gigabyte
    packet = with_gpano_tags(packet, turned_gpano(tags, panorama.size, top, turn_deg))
    return encoded(panorama, suffix, quality, packet, **options)


def encoded(picture: Picture, suffix: str, quality: int, packet: str = "", **options: Any) -> bytes:
    """The picture as a file, with an XMP packet and any of Pillow's options for saving."""
    kind = Pillow.registered_extensions()[suffix.lower()]
    if kind == "JPEG":
        picture = eight_bit(picture)
    else:
        options.pop("subsampling", None)
    if kind == "PNG" and packet:
        options["pnginfo"] = PngInfo()
        options["pnginfo"].add_itxt("XML:com.adobe.xmp", packet)
    if kind == "TIFF":
        options["exif"][XMP] = packet.encode()
        options["exif"] = options["exif"].tobytes()  # the TIFF writer cannot follow nested tags otherwise
    elif kind != "PNG":
        options |= {"quality": quality, "xmp": packet.encode()}
    content = BytesIO()
    try:
        picture.save(content, kind, **options)
    except PILLOW_ERRORS as error:
        raise UnusableImageError(f"cannot be written as {kind}: {error}") from error
    return content.getvalue()


def _plain(picture: Picture) -> Picture:
    """With the file's own channels and colour space. Only a palette is expanded."""
    if picture.mode.startswith("I"):
        return Pillow.fromarray(np.asarray(picture).astype("<u2"))
    if picture.mode not in ("L", "LA", "RGB", "RGBA", "CMYK") or "transparency" in picture.info:
        return picture.convert("RGBA" if picture.has_transparency_data else "RGB")
    return picture


def _levelled(panorama: Picture, covered: Coverage) -> tuple[Picture, int]:
    """The level panorama and its first row on the sphere. A tilted band becomes a whole sphere."""
    width, full_height = panorama.width, sphere_height(panorama.size)
    top = min(round(covered.top * full_height), full_height - panorama.height)
    if not (covered.pitch_deg or covered.roll_deg):
        return panorama, top
    if width * full_height > MAX_PIXELS:
        raise UnusableImageError(f"once levelled, more than {MAX_PIXELS // 10**6} megapixels, the limit")
    sphere = level(fill_poles(np.asarray(panorama), top, full_height), covered.pitch_deg, covered.roll_deg)
    return Pillow.frombytes(panorama.mode, (width, full_height), sphere.data), 0


def _turned(panorama: Picture, heading_deg: float, mirrored: bool) -> Picture:
    """As `turn` does. Going through an array and back would take as long as decoding and encoding."""
    turned = Pillow.new(panorama.mode, panorama.size, None)
    columns = turn_columns(heading_deg, panorama.width) % panorama.width
    for left in (-columns, panorama.width - columns):
        turned.paste(panorama, (left, 0))
    return turned.transpose(Pillow.Transpose.FLIP_LEFT_RIGHT) if mirrored else turned


def _turned_radiance(path: Path, heading_deg: float, mirrored: bool) -> bytes:
    """HDR stays linear light, which Pillow cannot hold."""
    return cv2.imencode(".hdr", turn(linear_light(path.read_bytes()), heading_deg, mirrored))[1].tobytes()
