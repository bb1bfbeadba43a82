"""The metadata of a turned panorama: all that was there, corrected for the turn, or what may be published."""

import re
import struct
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path

from PIL.ExifTags import GPS, IFD, Base
from PIL.Image import Exif
from PIL.Image import Image as Picture
from PIL.JpegImagePlugin import get_sampling

from whichway.errors import UnusableImageError
from whichway.export import xmp
from whichway.export.exif import ExifBlock
from whichway.io.decoding import PILLOW_ERRORS, opened
from whichway.io.metadata import GPANO, number
from whichway.panorama.pose import Tilt

# A TIFF's first directory mixes these with tags on how its pixels are stored, which would now be false.
DESCRIPTIVE_TIFF_TAGS = frozenset(
    {Base.ImageDescription, Base.Make, Base.Model, Base.Software, Base.DateTime, Base.Artist, Base.Copyright}
)
IPTC = 0x0404  # among Photoshop's resources, beside previews that would not be turned
# These patterns match XMP properties, as "{namespace}name".
DIRECTION = re.compile(r"}(GPSImgDirection|GimbalYawDegree|CameraYawDegree)$|pix4d\.com/camera/.*}Yaw$")
OF_THE_OLD_PIXELS = re.compile(
    r"/tiff/1\.0/}(Orientation|ImageWidth|ImageLength)$|/exif/1\.0/}Pixel[XY]Dimension$|/xap/1\.0/}Thumbnails$"
)
ANNOUNCEMENTS = {
    "a second eye": re.compile(r"google\.com/photos/1\.0/image/"),
    "a gain map": re.compile(r"adobe\.com/hdr-gain-map/|apple\.com/(HDRGainMap|pixeldatainfo)/"),
    "a depth map": re.compile(r"google\.com/photos/(1\.0/depthmap|dd)/"),
    "a video": re.compile(r"google\.com/photos/1\.0/camera/}(MotionPhoto|MicroVideo)"),
}
CONTAINER = re.compile(r"google\.com/photos/1\.0/container/")  # lists what follows the first picture
MAPILLARY_DIRECTION = re.compile(r'("(?:True|Magnetic)Heading"\s*:\s*)(-?\d+(?:\.\d+)?)')


@dataclass
class Metadata:
    """What is written with a picture. By default, nothing."""

    exif: bytes = b""
    properties: xmp.Properties = field(default_factory=dict)
    profile: bytes | None = None
    iptc: bytes = b""
    comment: bytes = b""
    texts: dict[str, str] = field(default_factory=dict)  # of a PNG
    subsampling: int = -1  # of a JPEG's colours
    has_position: bool = False
    dropped: list[str] = field(default_factory=list)  # what the original held and the copy cannot

    def with_gpano(self, tags: Mapping[str, object]) -> "Metadata":
        for name, value in tags.items():
            self.properties[f"{{{GPANO}}}{name}"] = xmp.simple(f"{{{GPANO}}}{name}", str(value))
        return self


def turned_metadata(picture: Picture, size: tuple[int, int], turn_deg: float) -> Metadata:
    """All of a picture's metadata for a copy of this size, with each direction but GPano's corrected."""
    properties = xmp.read_properties(picture)
    texts = getattr(picture, "text", {})
    metadata = Metadata(
        properties=_turned_properties(properties, turn_deg),
        profile=picture.info.get("icc_profile"),
        iptc=picture.info.get("photoshop", {}).get(IPTC, b"") if hasattr(picture, "applist") else b"",
        comment=picture.info.get("comment", b"") if hasattr(picture, "applist") else b"",
        texts={key: text for key, text in texts.items() if not key.startswith(("XML:", "Raw profile type"))},
        subsampling=get_sampling(picture),
        has_position=has_position(picture, properties),
        dropped=[what for what, pattern in ANNOUNCEMENTS.items() if any(map(pattern.search, properties))],
    )
    if not metadata.dropped and ("mp" in picture.info or getattr(picture, "n_frames", 1) > 1):
        metadata.dropped.append("a second picture")
    try:
        block = _tiff_exif(picture, metadata) if picture.format == "TIFF" else picture.info.get("exif")
        if not block and "Raw profile type exif" in picture.info:  # ImageMagick writes a PNG's as text
            block = picture.getexif().tobytes()
        if block:
            metadata.exif = _turned_exif(block, size, turn_deg)
    except PILLOW_ERRORS:
        metadata.dropped.append("damaged EXIF")
    return metadata


def sphere_tags(size: tuple[int, int], top: int) -> dict[str, object]:
    """GPano tags for a full circle of this (width, height), whose first row is row `top` of the sphere."""
    return {
        "UsePanoramaViewer": True,
        "ProjectionType": "equirectangular",
        "FullPanoWidthPixels": size[0],
        "FullPanoHeightPixels": sphere_height(size),
        "CroppedAreaImageWidthPixels": size[0],
        "CroppedAreaImageHeightPixels": size[1],
        "CroppedAreaLeftPixels": 0,
        "CroppedAreaTopPixels": top,
    }


def pose_tags(original: Mapping[str, str], turn_deg: float) -> dict[str, object]:
    """GPano tags that say that the panorama is level, and open it at its centre."""
    level = "PosePitchDegrees", "PoseRollDegrees", "InitialViewRollDegrees"
    tags: dict[str, object] = {name: 0 for name in level if name in original}
    if (compass_deg := number(original, "PoseHeadingDegrees")) is not None:
        tags["PoseHeadingDegrees"] = f"{_turned_deg(compass_deg, turn_deg):g}"
    # The initial view is counted from north, like the pose. Photo Sphere Viewer heeds it only with a pitch.
    return tags | {
        "InitialViewHeadingDegrees": tags.get("PoseHeadingDegrees", 0),
        "InitialViewPitchDegrees": 0,
    }


def view_tags(original: Mapping[str, str], heading_deg: float, tilt_deg: Tilt) -> dict[str, object]:
    """GPano tags that level a panorama that has not been turned, and open it at this yaw."""
    compass_deg = number(original, "PoseHeadingDegrees")
    return ({} if compass_deg is None else {"PoseHeadingDegrees": f"{compass_deg:g}"}) | {
        "PosePitchDegrees": f"{tilt_deg[0]:z.2f}",
        "PoseRollDegrees": f"{tilt_deg[1]:z.2f}",
        "InitialViewHeadingDegrees": f"{_turned_deg(compass_deg or 0, heading_deg):g}",
        "InitialViewPitchDegrees": 0,
        "InitialViewRollDegrees": 0,
    }


def sphere_height(size: tuple[int, int]) -> int:
    return max(size[0] // 2, size[1])


def has_position(picture: Picture, properties: xmp.Properties) -> bool:
    """Whether EXIF, XMP or a description such as Mapillary's gives a latitude."""
    text = xmp.packet(properties).decode() if properties else ""
    with suppress(*PILLOW_ERRORS):
        exif = picture.getexif()
        if GPS.GPSLatitude in exif.get_ifd(IFD.GPSInfo):
            return True
        text += str(exif.get(Base.ImageDescription))
    return "Latitude" in text


def file_has_position(file: Path) -> bool:
    with suppress(UnusableImageError), opened(file) as picture:
        return has_position(picture, xmp.read_properties(picture))
    return False


def _turned_properties(properties: xmp.Properties, turn_deg: float) -> xmp.Properties:
    stale = OF_THE_OLD_PIXELS, CONTAINER, *ANNOUNCEMENTS.values()
    kept = {name: value for name, value in properties.items() if not any(each.search(name) for each in stale)}
    for name, value in kept.items():
        if DIRECTION.search(name):
            with suppress(ValueError, ZeroDivisionError):
                compass_deg = _turned_deg(float(Fraction(value.text or "")), turn_deg)
                if name.endswith("GPSImgDirection"):
                    value.text = f"{round(compass_deg * 100)}/100"
                elif name.endswith("Degree"):  # drones write it with a sign
                    value.text = f"{compass_deg - 360 * (compass_deg > 180):+.2f}"
                else:
                    value.text = f"{compass_deg:g}"
        for element in value.iter():  # editors copy EXIF's description here
            element.text = element.text and _turned_description(element.text, turn_deg)
    return kept


def _turned_description(text: str, turn_deg: float) -> str:
    return MAPILLARY_DIRECTION.sub(lambda match: f"{match[1]}{_turned_deg(float(match[2]), turn_deg)}", text)


def _turned_exif(block: bytes, size: tuple[int, int], turn_deg: float) -> bytes:
    """Without the orientation, which has been applied, and the preview, which is not turned."""
    exif = ExifBlock(block)
    with suppress(struct.error):  # some blocks end before the link to the preview
        exif.drop_preview()
    exif.drop_orientation()
    exif.set_size(size)
    exif.change_direction(lambda compass_deg: _turned_deg(compass_deg, turn_deg))
    exif.change_description(
        lambda text: _turned_description(text.decode("latin-1"), turn_deg).encode("latin-1")
    )
    return bytes(exif)


def _tiff_exif(picture: Picture, metadata: Metadata) -> bytes:
    """A TIFF has no block to keep whole, so its maker note's offsets cannot be kept true."""
    original, exif = picture.getexif(), Exif()
    exif.update({tag: original[tag] for tag in DESCRIPTIVE_TIFF_TAGS if tag in original})
    exif.update({tag: dict(original.get_ifd(tag)) for tag in (IFD.Exif, IFD.GPSInfo) if tag in original})
    if exif.get(IFD.Exif, {}).pop(IFD.MakerNote, None):
        metadata.dropped.append("a TIFF's maker note")
    if IFD.Interop in exif.get(IFD.Exif, {}):
        exif[IFD.Exif][IFD.Interop] = original.get_ifd(IFD.Interop)
    return exif.tobytes()


def _turned_deg(compass_deg: float, turn_deg: float) -> float:
    """The compass heading is that of the centre column, clockwise from north, in [0, 360)."""
    return round(round(compass_deg + turn_deg, 2) % 360, 2)
