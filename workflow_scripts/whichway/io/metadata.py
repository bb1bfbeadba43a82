"""Google's Photo Sphere (GPano) tags, which cameras write into an image's XMP packet.

The packet is searched as text: real ones are often padded, cut short or otherwise not well-formed XML.
"""

import math
import os
import re
from collections.abc import Mapping
from pathlib import Path

from PIL.Image import Image as Picture

from whichway.io.companions import sidecars

GPANO = "http://ns.google.com/photos/1.0/panorama/"
JPEG_XMP = b"http://ns.adobe.com/xap/1.0/\0"


def xmp_packet(picture: Picture) -> str:
    """All the picture's XMP as one text to search: each packet in the file, then its sidecar's."""
    segments = [content for _, content in getattr(picture, "applist", []) if content.startswith(JPEG_XMP)]
    packets = segments or [picture.info.get("xmp") or b""]  # Pillow keeps only a JPEG's last
    if file := getattr(picture, "filename", ""):
        packets += [Path(name).read_bytes() for name in sidecars(os.fsdecode(file), os.path.isfile)]
    return "".join(
        each.decode(errors="replace") if isinstance(each, bytes) else str(each) for each in packets
    )


def gpano_tags(packet: str) -> dict[str, str]:
    """Name and value of every GPano tag, whether written as an attribute or as an element. The last wins."""
    return {
        match["attribute"] or match["element"]: (match["quoted"] or match["content"] or "").strip()
        for match in _tag_pattern(packet).finditer(packet)
    }


def number(tags: Mapping[str, str], name: str) -> float | None:
    """A tag's value, or None if it is absent or no finite number."""
    try:
        value = float(tags.get(name, "").replace(",", "."))
    except ValueError:
        return None
    return value if math.isfinite(value) else None


def _tag_pattern(packet: str) -> re.Pattern[str]:
    declared = re.findall(rf"""xmlns:(\w+)\s*=\s*["']{re.escape(GPANO)}""", packet)
    prefix = f"(?:{'|'.join(sorted({'GPano', *declared}))})"
    return re.compile(
        rf"""\s{prefix}:(?P<attribute>\w+)\s*=\s*(?P<quote>["'])(?P<quoted>[^<]*?)(?P=quote)"""
        rf"|<{prefix}:(?P<element>\w+)(?:\s[^<>]*)?>(?P<content>[^<]*)</{prefix}:\w+\s*>"
    )
