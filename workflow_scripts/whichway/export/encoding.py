"""A picture and its metadata as the content of a file."""

import struct
from io import BytesIO
from typing import Any

import cv2
from PIL import Image as Pillow
from PIL.Image import Exif
from PIL.Image import Image as Picture
from PIL.PngImagePlugin import PngInfo
from PIL.TiffImagePlugin import XMP

from whichway.errors import UnusableImageError
from whichway.export import xmp
from whichway.export.exif import PREFIX
from whichway.export.tags import IPTC, Metadata
from whichway.io.arrays import Array
from whichway.io.colour import eight_bit
from whichway.io.decoding import PILLOW_ERRORS

BROWSER_SUFFIXES = frozenset({".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".webp", ".avif"})
WRITABLE_SUFFIXES = BROWSER_SUFFIXES | {".tif", ".tiff", ".hdr"}
APP1, APP13 = 0xFFE1, 0xFFED


def encoded(picture: Picture, suffix: str, metadata: Metadata, quality: int) -> bytes:
    """In the format that `suffix` names, with this metadata and no other."""
    kind = Pillow.registered_extensions()[suffix]
    picture.info = {}  # Pillow would write the comment and profile that a picture inherited
    options: dict[str, Any] = {"icc_profile": metadata.profile}
    packet = xmp.packet(metadata.properties) if metadata.properties and kind != "JPEG" else b""
    content = BytesIO()
    try:
        if kind == "JPEG":
            picture = eight_bit(picture)
            options |= {"quality": quality, "subsampling": metadata.subsampling}
            options |= {"comment": metadata.comment, "extra": _jpeg_segments(metadata)}
        elif kind == "PNG":
            options |= {"exif": metadata.exif, "pnginfo": (texts := PngInfo())}
            if packet:
                texts.add_itxt("XML:com.adobe.xmp", packet)
            for key, text in metadata.texts.items():
                texts.add_text(key, text)
        elif kind == "TIFF":
            (exif := Exif()).load(metadata.exif)
            exif.update({XMP: packet} if packet else {})
            options |= {"exif": exif.tobytes()}  # the TIFF writer cannot follow nested tags otherwise
        else:
            options |= {"quality": quality, "exif": metadata.exif, "xmp": packet}
        picture.save(content, kind, **options)
    except PILLOW_ERRORS as error:
        raise UnusableImageError(f"cannot be written as {kind}: {error}") from error
    return content.getvalue()


def encoded_radiance(light: Array, original: bytes) -> bytes:
    """A Radiance HDR file, with the lines of the original's header that still hold, such as EXPOSURE."""
    header = original[: original.find(b"\n\n")]
    stale = (b"#?", b"FORMAT=", b"VIEW=") + (b"PRIMARIES=",) * (b"32-bit_rle_xyze" in header)  # now it is RGB
    kept = [line for line in header.splitlines() if not line.strip().startswith(stale)]
    magic, _, rest = cv2.imencode(".hdr", light)[1].tobytes().partition(b"\n")
    return b"\n".join([magic, *kept, rest])


def jpeg_segment(marker: int, content: bytes) -> bytes:
    return struct.pack(">HH", marker, len(content) + 2) + content


def _jpeg_segments(metadata: Metadata) -> bytes:
    """Pillow refuses EXIF and XMP that outgrow one segment, and writes no IPTC."""
    exif, step = metadata.exif.removeprefix(PREFIX), xmp.SEGMENT_BYTES - len(PREFIX)
    segments = [(APP1, PREFIX + exif[at : at + step]) for at in range(0, len(exif), step)]
    if metadata.properties:
        segments += [(APP1, each) for each in xmp.jpeg_segments(metadata.properties)]
    if iptc := metadata.iptc:
        resource = struct.pack(">4sHHL", b"8BIM", IPTC, 0, len(iptc)) + iptc + bytes(len(iptc) % 2)
        segments.append((APP13, b"Photoshop 3.0\0" + resource))
    return b"".join(jpeg_segment(*each) for each in segments)
