"""XMP as a dictionary of properties, and its segments in a JPEG file (XMP Specification, part 3)."""

import hashlib
import struct
from copy import deepcopy

from lxml import etree
from PIL.Image import Image as Picture

from whichway.io.metadata import GPANO, JPEG_XMP

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
NOTE = "http://ns.adobe.com/xmp/note/"
HAS_EXTENSION = f"{{{NOTE}}}HasExtendedXMP"
# Viewers search the file for these prefixes as text.
PREFIXES = {"adobe:ns:meta/": "x", RDF: "rdf", GPANO: "GPano", NOTE: "xmpNote"}

EXTENSION = b"http://ns.adobe.com/xmp/extension/\0"
EXTENSION_HEADER = struct.Struct(f">{len(EXTENSION)}s32sLL")  # with the digest, whole length and offset
SEGMENT_BYTES = 65533

Properties = dict[str, etree._Element]  # by "{namespace}name"


def read_properties(picture: Picture) -> Properties:
    """The properties of all of a picture's packets, as far as they can be parsed. The first value wins."""
    properties: Properties = {}
    for packet in _packets(picture):
        parser = etree.XMLParser(recover=True, resolve_entities=False, huge_tree=True, remove_blank_text=True)
        start = packet.find(b"<")
        root = etree.fromstring(packet[start:].rstrip(b"\0"), parser) if start >= 0 else None
        for description in [] if root is None else root.xpath("//r:RDF/r:Description", namespaces={"r": RDF}):
            prefixes = {namespace: prefix for prefix, namespace in description.nsmap.items()}
            for name, text in description.items():
                if _is_property(name):
                    properties.setdefault(name, simple(name, text, prefixes.get(etree.QName(name).namespace)))
            for child in description.iterchildren(etree.Element):
                if _is_property(child.tag) and _is_well_formed(child):
                    properties.setdefault(child.tag, child)
    properties.pop(HAS_EXTENSION, None)
    return properties


def simple(name: str, text: str, prefix: str | None = None) -> etree._Element:
    """A property whose value is text."""
    namespace = etree.QName(name).namespace
    element = etree.Element(name, nsmap={PREFIXES.get(namespace, prefix): namespace})
    element.text = text
    return element


def packet(properties: Properties) -> bytes:
    start = b'<?xpacket begin="\xef\xbb\xbf" id="W5M0MpCehiHzreSzNTczkc9d"?>'
    return start + _xml(properties) + b'<?xpacket end="w"?>'


def jpeg_segments(properties: Properties) -> list[bytes]:
    """The contents of APP1 segments. If one is too small, the largest properties go into an extension."""
    if len(whole := JPEG_XMP + packet(properties)) <= SEGMENT_BYTES:
        return [whole]
    lengths = {name: len(_xml({name: value})) for name, value in properties.items()}  # with room to spare
    kept, room = {}, SEGMENT_BYTES - 1024
    for name in sorted(properties, key=lambda name: (GPANO not in name, lengths[name])):
        if (room := room - lengths[name]) > 0:
            kept[name] = properties[name]
    extension = _xml({name: value for name, value in properties.items() if name not in kept})
    md5 = hashlib.md5(extension, usedforsecurity=False).hexdigest().upper()
    step = SEGMENT_BYTES - EXTENSION_HEADER.size
    return [JPEG_XMP + packet(kept | {HAS_EXTENSION: simple(HAS_EXTENSION, md5)})] + [
        EXTENSION_HEADER.pack(EXTENSION, md5.encode(), len(extension), at) + extension[at : at + step]
        for at in range(0, len(extension), step)
    ]


def _packets(picture: Picture) -> list[bytes]:
    if not hasattr(picture, "applist"):
        whole = picture.info.get("xmp") or b""
        return [whole.encode() if isinstance(whole, str) else whole]
    segments = [content for marker, content in picture.applist if marker == "APP1"]
    parts = sorted(each for each in segments if each.startswith(EXTENSION))  # so by their offsets
    extension = b"".join(each[EXTENSION_HEADER.size :] for each in parts)
    return [*(each.removeprefix(JPEG_XMP) for each in segments if each.startswith(JPEG_XMP)), extension]


def _is_property(name: str) -> bool:
    return name.startswith("{") and not name.startswith((f"{{{RDF}", "{http://www.w3.org/XML/"))


def _is_well_formed(element: etree._Element) -> bool:
    """What was recovered from a damaged packet can hold prefixes and entities that nothing declares."""
    try:
        etree.fromstring(etree.tostring(element, with_tail=False), etree.XMLParser(huge_tree=True))
    except etree.XMLSyntaxError:
        return False
    return True


def _xml(properties: Properties) -> bytes:
    """One description for each namespace, with plain text in attributes, as cameras write it."""
    root = etree.Element("{adobe:ns:meta/}xmpmeta", nsmap={"x": "adobe:ns:meta/"})
    rdf = etree.SubElement(root, f"{{{RDF}}}RDF", nsmap={"rdf": RDF})
    descriptions: dict[str, etree._Element] = {}
    for name, value in properties.items():
        if (namespace := etree.QName(name).namespace) not in descriptions:
            prefixes = {PREFIXES.get(namespace, value.prefix or "ns"): namespace}
            descriptions[namespace] = etree.SubElement(
                rdf, f"{{{RDF}}}Description", {f"{{{RDF}}}about": ""}, prefixes
            )
        if len(value) or value.attrib:
            descriptions[namespace].append(deepcopy(value))
            descriptions[namespace][-1].tail = None
        else:
            descriptions[namespace].set(name, value.text or "")
    return etree.tostring(root, encoding="utf-8")
