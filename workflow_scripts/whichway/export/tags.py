"""The metadata of a turned panorama: all that was there, corrected for the turn."""

from collections.abc import Mapping
from fractions import Fraction

from PIL.ExifTags import GPS, IFD, Base
from PIL.Image import Exif
from PIL.Image import Image as Picture
from PIL.TiffImagePlugin import IFDRational

from whichway.io.metadata import number

# A TIFF's first directory mixes these with tags on how its pixels are stored, which would now be false.
DESCRIPTIVE_TIFF_TAGS = frozenset(
    {Base.ImageDescription, Base.Make, Base.Model, Base.Software, Base.DateTime, Base.Artist, Base.Copyright}
)


def turned_gpano(tags: Mapping[str, str], size: tuple[int, int], top: int, turn_deg: float) -> dict[str, str]:
    """Tags for a level full circle of this (width, height), whose first row is row `top` of the sphere."""
    width, height = size
    changed: dict[str, object] = {
        "ProjectionType": "equirectangular",
        "FullPanoWidthPixels": width,
        "FullPanoHeightPixels": sphere_height(size),
        "CroppedAreaImageWidthPixels": width,
        "CroppedAreaImageHeightPixels": height,
        "CroppedAreaLeftPixels": 0,
        "CroppedAreaTopPixels": top,
    }
    changed |= {name: 0 for name in ("PosePitchDegrees", "PoseRollDegrees") if name in tags}
    compass_deg = number(tags, "PoseHeadingDegrees")
    if compass_deg is not None:
        changed["PoseHeadingDegrees"] = compass_deg = _turned_compass_deg(compass_deg, turn_deg)
    if "InitialViewHeadingDegrees" in tags:  # counted from north, like the pose
        changed["InitialViewHeadingDegrees"] = round(compass_deg or 0) % 360
    return {"UsePanoramaViewer": "True", **tags, **{name: str(value) for name, value in changed.items()}}


def sphere_height(size: tuple[int, int]) -> int:
    return max(size[0] // 2, size[1])


def turned_exif(picture: Picture, turn_deg: float) -> Exif:
    """Without the orientation, which has been applied, and the embedded preview, which is not turned."""
    original, exif = picture.getexif(), Exif()
    for tag, value in original.items():
        if tag in (IFD.Exif, IFD.GPSInfo):
            exif[tag] = dict(original.get_ifd(tag))
        elif tag != Base.Orientation and (picture.format != "TIFF" or tag in DESCRIPTIVE_TIFF_TAGS):
            exif[tag] = value
    if IFD.Interop in exif.get(IFD.Exif, {}):
        exif[IFD.Exif][IFD.Interop] = original.get_ifd(IFD.Interop)
    gps = exif.get(IFD.GPSInfo, {})
    if 0 <= float(gps.get(GPS.GPSImgDirection, -1)) <= 360:
        compass_deg = _turned_compass_deg(float(gps[GPS.GPSImgDirection]), turn_deg)
        gps[GPS.GPSImgDirection] = IFDRational(Fraction(round(compass_deg * 100), 100))
    return exif


def _turned_compass_deg(compass_deg: float, turn_deg: float) -> float:
    """The compass heading is that of the centre column, clockwise from north, in [0, 360)."""
    return round(round(compass_deg + turn_deg, 2) % 360, 2)
