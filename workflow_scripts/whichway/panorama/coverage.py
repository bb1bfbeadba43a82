"""Which part of the sphere a file shows, from its shape and its GPano tags."""

from collections.abc import Mapping
from typing import NamedTuple

from whichway.errors import UnusableImageError
from whichway.io.metadata import number

TOLERANCE = 0.01  # on ratios of sizes: two pixels off 2:1 at a width of 512 is 0.8%
MIN_WIDTH = 64


class Coverage(NamedTuple):
    """A full circle between two latitudes, given as fractions of the way from zenith to nadir."""

    top: float = 0.0
    bottom: float = 1.0
    pitch_deg: float = 0.0
    roll_deg: float = 0.0
    left: float = 0.0  # where a sweep starts, as a fraction of the circle
    span: float = 1.0  # and how much of the circle it covers
    cylindrical: bool = False


def coverage(size: tuple[int, int], tags: Mapping[str, str]) -> Coverage:
    """Raises UnusableImageError unless an image of this upright (width, height) is a full circle.

    Only ratios of the tagged sizes are used, since editors resize images and leave the tags as they were.
    """
    width, height = size
    projection = tags.get("ProjectionType") or "equirectangular"
    if projection.lower() != "equirectangular":
        raise UnusableImageError(f"its projection is {projection}, not equirectangular")
    full_width = number(tags, "FullPanoWidthPixels")
    tagged_width = number(tags, "CroppedAreaImageWidthPixels") or full_width
    if full_width and tagged_width and tagged_width < full_width * (1 - TOLERANCE):
        raise UnusableImageError(
            f"a sweep of {360 * tagged_width / full_width:.0f}°, not a full 360° panorama"
        )
    if width < MIN_WIDTH:
        raise UnusableImageError(f"{width}x{height} pixels is too small for a panorama")
    tilt_deg = number(tags, "PosePitchDegrees") or 0.0, number(tags, "PoseRollDegrees") or 0.0
    extent = 2 * height / width
    if abs(extent - 1) <= TOLERANCE:
        return Coverage(0, 1, *tilt_deg)

    tagged_top, tagged_height = (
        number(tags, "CroppedAreaTopPixels"),
        number(tags, "CroppedAreaImageHeightPixels"),
    )
    if not (full_width and tagged_width and tagged_height) or tagged_top is None:
        raise UnusableImageError(
            f"{width}x{height} pixels is not 2:1, and no GPano tags place it on the sphere: "
            "a photo, or a sweep that is not 360°"
        )
    # Some phones state a full height that is not half the full width. The horizon is at its middle.
    full_height = number(tags, "FullPanoHeightPixels") or full_width / 2
    top = 0.5 + (tagged_top - full_height / 2) * 2 / full_width
    if abs(2 * tagged_height / tagged_width - extent) > TOLERANCE or not (
        -TOLERANCE <= top < top + extent <= 1 + TOLERANCE
    ):
        raise UnusableImageError(
            f"{width}x{height} pixels does not fit its GPano tags: was it cropped later?"
        )
    return Coverage(max(top, 0), min(top + extent, 1), *tilt_deg)
