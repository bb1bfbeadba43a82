"""Google's Photo Sphere (GPano) tags, which cameras write into an image's XMP packet.

The packet is searched as text: real ones are often padded, cut short or otherwise not well-formed XML.
"""

import math
import re
from collections.abc import Mapping

from PIL.Image import Image as Picture

NAMESPACE = "http://ns.google.com/photos/1.0/panorama/"


def xmp_packet(picture: Picture) -> str:
    packet = picture.info.get("xmp") or b""
    return packet.decode(errors="replace").rstrip("\0") if isinstance(packet, bytes) else str(packet)


def gpano_tags(packet: str) -> dict[str, str]:
    """Name and value of every GPano tag, whether written as an attribute or as an element."""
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
    declared = re.findall(rf"""xmlns:(\w+)\s*=\s*["']{re.escape(NAMESPACE)}""", packet)
    prefix = f"(?:{'|'.join(sorted({'GPano', *declared}))})"
    return re.compile(
        rf"""\s{prefix}:(?P<attribute>\w+)\s*=\s*(?P<quote>["'])(?P<quoted>[^<]*?)(?P=quote)"""
        rf"|<{prefix}:(?P<element>\w+)(?:\s[^<>]*)?>(?P<content>[^<]*)</{prefix}:\w+\s*>"
    )
