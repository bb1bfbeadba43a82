"""Which part of the sphere a picture shows, from its GPano tags or from its shape."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from whichway.io.metadata import number

TOLERANCE = 0.01  # on ratios of sizes: two pixels off 2:1 at a width of 512 is 0.8%


class Coverage(NamedTuple):
    """The part between two latitudes, given as fractions of the way from zenith to nadir."""

    top: float = 0.0
    bottom: float = 1.0
    pitch_deg: float = 0.0
    roll_deg: float = 0.0
    left: float = 0.0  # where a sweep starts, as a fraction of the circle
    span: float = 1.0  # and how much of the circle it covers
    cylindrical: bool = False

    @property
    def has_poles(self) -> bool:
        return self.top == 0 and self.bottom == 1


def is_two_to_one(size: tuple[int, int]) -> bool:
    return abs(2 * size[1] / size[0] - 1) <= TOLERANCE


def projection(tags: Mapping[str, str]) -> str:
    return (tags.get("ProjectionType") or "equirectangular").lower()


def tagged_coverage(size: tuple[int, int], tags: Mapping[str, str]) -> Coverage | None:
    """Where the tags place a picture of this upright (width, height). None if they do not, or do not fit it.

    Only ratios of the tagged sizes are used, since editors resize images and leave the tags as they were.
    """
    full_width = number(tags, "FullPanoWidthPixels") or 0
    tagged_width = number(tags, "CroppedAreaImageWidthPixels") or full_width
    span = tagged_width / full_width if 0 < tagged_width < full_width * (1 - TOLERANCE) else 1.0
    cylindrical = projection(tags) == "cylindrical"
    if not (cylindrical or projection(tags) == "equirectangular"):
        return None
    if not (full_width > 0 or "ProjectionType" in tags):
        return None
    if span == 1 and not cylindrical and is_two_to_one(size):
        return whole_sphere(tags)

    extent = 2 * span * size[1] / size[0]  # its height, with half the circumference as 1
    tagged_top, tagged_height = (
        number(tags, "CroppedAreaTopPixels"),
        number(tags, "CroppedAreaImageHeightPixels"),
    )
    if full_width > 0 and tagged_height and tagged_top is not None:
        if abs(2 * tagged_height / full_width - extent) > TOLERANCE:
            return None
        # Some phones state a full height that is not half the full width. The horizon is at its middle.
        full_height = number(tags, "FullPanoHeightPixels") or full_width / 2
        top = 0.5 + (tagged_top - full_height / 2) * 2 / full_width
    elif cylindrical or span < 1:
        top = 0.5 - extent / 2
    else:
        return None
    bottom = top + extent
    if cylindrical:  # there, height is the tangent of latitude
        top, bottom = (0.5 + math.atan((each - 0.5) * math.pi) / math.pi for each in (top, bottom))
    if not -TOLERANCE <= top < bottom <= 1 + TOLERANCE:
        return None
    left = 0.0
    if span < 1:
        tagged_left = number(tags, "CroppedAreaLeftPixels")
        left = (1 - span) / 2 if tagged_left is None else tagged_left / full_width % 1
    return Coverage(max(top, 0), min(bottom, 1), *_tilt_deg(tags), left, span, cylindrical)


def assumed_coverage(size: tuple[int, int], tags: Mapping[str, str]) -> Coverage:
    """Of a full circle that no tags place: a band centred on the horizon if wider than 2:1, else a sphere."""
    extent = 2 * size[1] / size[0]
    if extent > 1 or is_two_to_one(size):
        return whole_sphere(tags)
    return Coverage(0.5 - extent / 2, 0.5 + extent / 2, *_tilt_deg(tags))


def whole_sphere(tags: Mapping[str, str]) -> Coverage:
    return Coverage(0, 1, *_tilt_deg(tags))


def _tilt_deg(tags: Mapping[str, str]) -> tuple[float, float]:
    return number(tags, "PosePitchDegrees") or 0.0, number(tags, "PoseRollDegrees") or 0.0
