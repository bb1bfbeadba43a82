"""Google's Photo Sphere (GPano) tags, which cameras write into an image's XMP packet.

The packet is searched as text: real ones are often padded, cut short or otherwise not well-formed XML.
"""

import math
import re
from collections.abc import Mapping

from PIL.Image import Image as Picture

NAMESPACE = "http://ns.google.com/photos/1.0/panorama/"
EMPTY_PACKET = (
    '<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?><x:xmpmeta xmlns:x="adobe:ns:meta/">'
    '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"></rdf:RDF></x:xmpmeta>'
    '<?xpacket end="w"?>'
)
STALE_TAGS = re.compile(
    r"""\s(?:tiff:Orientation|exif:GPSImgDirection)=["'][^"']*["']"""
    r"|<(tiff:Orientation|exif:GPSImgDirection)>[^<]*</\1>"
)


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


def with_gpano_tags(packet: str, tags: Mapping[str, str]) -> str:
    """The packet with exactly these GPano tags, and all else as it was.

    Values are XML text, as `gpano_tags` gives them. XMP's copies of the EXIF orientation and direction are
    dropped, since they describe the pixels as they were.
    """
    if "</rdf:RDF>" not in packet:
        packet = EMPTY_PACKET
    packet = _tag_pattern(packet).sub("", packet)
    packet = STALE_TAGS.sub("", packet)
    attributes = "".join(
        f' GPano:{name}="{value.replace(chr(34), "&quot;")}"' for name, value in tags.items()
    )
    description = f'<rdf:Description rdf:about="" xmlns:GPano="{NAMESPACE}"{attributes}/>'
    return packet.replace("</rdf:RDF>", description + "</rdf:RDF>", 1)


def _tag_pattern(packet: str) -> re.Pattern[str]:
    declared = re.findall(rf"""xmlns:(\w+)\s*=\s*["']{re.escape(NAMESPACE)}""", packet)
    prefix = f"(?:{'|'.join(sorted({'GPano', *declared}))})"
    return re.compile(
        rf"""\s{prefix}:(?P<attribute>\w+)\s*=\s*(?P<quote>["'])(?P<quoted>[^<]*?)(?P=quote)"""
        rf"|<{prefix}:(?P<element>\w+)(?:\s[^<>]*)?>(?P<content>[^<]*)</{prefix}:\w+\s*>"
    )
