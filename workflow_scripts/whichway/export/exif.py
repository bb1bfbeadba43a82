"""Correcting an EXIF block in place.

Maker notes hold offsets from the start of the block, in layouts that only their makers know. So nothing in
the block is moved: a library that writes it afresh, as Pillow does, corrupts them.
"""

import struct
from collections.abc import Callable

from PIL.ExifTags import GPS, IFD, Base
from PIL.TiffTags import LONG, RATIONAL

PREFIX = b"Exif\0\0"
ENTRY_BYTES = 12  # tag, type, count, and the value or its offset


class ExifBlock:
    """The TIFF structure of an EXIF block. A damaged one raises struct.error."""

    def __init__(self, block: bytes) -> None:
        self._data = bytearray(block.removeprefix(PREFIX))
        self._order = "<" if self._data.startswith(b"II") else ">"
        self._first = self._get("L", 4)

    def __bytes__(self) -> bytes:
        return PREFIX + self._data

    def drop_preview(self) -> None:
        """Unlink the second directory, and erase the small picture that it holds."""
        link = self._end(self._first)
        second = self._entries(self._get("L", link))
        self._set("L", link, 0)
        if Base.JpegIFOffset in second and Base.JpegIFByteCount in second:
            at, length = second[Base.JpegIFOffset], second[Base.JpegIFByteCount]
            self._erase(self._get("L", at + 8), self._get("L", length + 8))

    def drop_orientation(self) -> None:
        if entry := self._entries(self._first).get(Base.Orientation):
            end = self._end(self._first) + 4
            self._data[entry:end] = self._data[entry + ENTRY_BYTES : end] + bytes(ENTRY_BYTES)
            self._set("H", self._first, self._get("H", self._first) - 1)

    def set_size(self, size: tuple[int, int]) -> None:
        """Correct the tags for width and height that are there."""
        entries = self._entries(self._first) | self._within(IFD.Exif)
        tags = Base.ImageWidth, Base.ImageLength, Base.ExifImageWidth, Base.ExifImageHeight
        for tag, side in zip(tags, size * 2, strict=True):
            if tag in entries:
                self._set("HLL", entries[tag] + 2, LONG, 1, side)

    def change_direction(self, change: Callable[[float], float]) -> None:
        entry = self._within(IFD.GPSInfo).get(GPS.GPSImgDirection)
        if entry and self._get("H", entry + 2) == RATIONAL:
            at = self._get("L", entry + 8)
            if denominator := self._get("L", at + 4):
                self._set("LL", at, round(change(self._get("L", at) / denominator) * 100), 100)

    def change_description(self, change: Callable[[bytes], bytes]) -> None:
        """A changed ImageDescription may be longer, so it goes to the end of the block."""
        if entry := self._entries(self._first).get(Base.ImageDescription):
            length, at = self._get("L", entry + 4), self._get("L", entry + 8)
            text = bytes(self._data[at : at + length]) if length > 4 else b""
            if (changed := change(text)) != text:
                self._erase(at, length)
                self._data += bytes(len(self._data) % 2)
                self._set("LL", entry + 4, len(changed), len(self._data))
                self._data += changed

    def _erase(self, at: int, length: int) -> None:
        self._data[at : at + length] = bytes(length if at + length < len(self._data) else 0)

    def _within(self, tag: int) -> dict[int, int]:
        """The entries of the directory that a tag of the first one points to."""
        entry = self._entries(self._first).get(tag)
        return self._entries(self._get("L", entry + 8)) if entry else {}

    def _entries(self, directory: int) -> dict[int, int]:
        """Each tag with the offset of its entry. Editors leave links that lead nowhere: those have none."""
        if not 0 < directory < len(self._data) - 2 or self._end(directory) > len(self._data):
            return {}
        return {self._get("H", at): at for at in range(directory + 2, self._end(directory), ENTRY_BYTES)}

    def _end(self, directory: int) -> int:
        return directory + 2 + ENTRY_BYTES * self._get("H", directory)

    def _get(self, layout: str, at: int) -> int:
        return struct.unpack_from(self._order + layout, self._data, at)[0]

    def _set(self, layout: str, at: int, *values: int) -> None:
        struct.pack_into(self._order + layout, self._data, at, *values)
