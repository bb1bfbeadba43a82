"""Replacing a file's XMP, and no other byte of it. Each function takes a file's content and gives the new."""

import re
import struct
import zlib

from PIL.Image import Image as Picture

from whichway.export import xmp
from whichway.export.encoding import APP1, jpeg_segment
from whichway.io.metadata import JPEG_XMP

MARKER = re.compile(rb"\xff[^\x00\xff]")
APP0, APP15, START_OF_SCAN = 0xFFE0, 0xFFEF, 0xFFDA
PNG_KEYWORD = b"XML:com.adobe.xmp\0"
HAS_ALPHA, HAS_XMP = 0x10, 0x04  # WebP's flags


def _jpeg(content: bytes, picture: Picture, properties: xmp.Properties) -> bytes:
    first, rest, at, is_indexed = [content[:2]], [], 2, False
    while (found := MARKER.search(content, at)) and (marker := int.from_bytes(found[0])) != START_OF_SCAN:
        end = found.end() + int.from_bytes(content[found.end() : found.end() + 2])
        segment, body, at = content[at:end], content[found.end() + 2 : end], end
        is_indexed |= body.startswith(b"MPF\0")
        if marker == APP1 and body.startswith((JPEG_XMP, xmp.EXTENSION)):
            if is_indexed:  # MPF finds further pictures by their distance from itself, which must not change
                rest.append(jpeg_segment(APP15, bytes(len(segment) - 4)))
        else:
            (first if marker in (APP0, APP1) and not rest else rest).append(segment)
    return b"".join(
        [*first, *(jpeg_segment(APP1, each) for each in xmp.jpeg_segments(properties)), *rest, content[at:]]
    )


def _png(content: bytes, picture: Picture, properties: xmp.Properties) -> bytes:
    chunks, at = [], 8
    while at < len(content):
        end = at + 12 + int.from_bytes(content[at : at + 4])
        if not content.startswith(PNG_KEYWORD, at + 8):
            chunks.append(content[at:end])
        at = end
    text = b"iTXt" + PNG_KEYWORD + bytes(4) + xmp.packet(properties)
    chunks.insert(1, struct.pack(">L", len(text) - 4) + text + struct.pack(">L", zlib.crc32(text)))
    return b"".join([content[:8], *chunks])


def _webp(content: bytes, picture: Picture, properties: xmp.Properties) -> bytes:
    chunks, at = [], 12
    while at < 8 + int.from_bytes(content[4:8], "little"):
        name, length = struct.unpack_from("<4sL", content, at)
        if name != b"XMP ":
            chunks.append((name, content[at + 8 : at + 8 + length]))
        at += 8 + length + length % 2
    if chunks[0][0] != b"VP8X":  # only the extended format has metadata
        sides = b"".join((side - 1).to_bytes(3, "little") for side in picture.size)
        chunks.insert(0, (b"VP8X", struct.pack("<L", HAS_ALPHA * picture.has_transparency_data) + sides))
    chunks[0] = b"VP8X", bytes([chunks[0][1][0] | HAS_XMP]) + chunks[0][1][1:]
    chunks.append((b"XMP ", xmp.packet(properties)))
    body = b"".join(
        struct.pack("<4sL", name, len(data)) + data + bytes(len(data) % 2) for name, data in chunks
    )
    return struct.pack("<4sL4s", b"RIFF", 4 + len(body), b"WEBP") + body


RETAGGERS = {"JPEG": _jpeg, "MPO": _jpeg, "PNG": _png, "WEBP": _webp}  # by Pillow's name for the format
