"""A panorama's tilt and the direction of its walls, from its pixels and what its tags claim."""

import math
from pathlib import Path

import numpy as np

from whichway.angles import wrap_deg
from whichway.io.arrays import Array, Image
from whichway.panorama.hanging import PLAINLY, PLAINLY_WITHOUT_WALLS, hanging_odds
from whichway.panorama.pose import LEVEL, Pose, Tilt
from whichway.panorama.projection import rotation
from whichway.panorama.reading import read_sphere
from whichway.panorama.recognition import find_layout
from whichway.panorama.segments import WIDTH, Segments, find_segments
from whichway.panorama.source import Source
from whichway.panorama.vanishing import Vertical, angle_deg, find_vertical, find_walls

TOLERATED_DEG = 2  # a smaller error is not worth resampling a panorama, or overruling its tags
MOST_DOUBT_DEG = 5
LEAST_WIDTH = 400  # a smaller panorama, once enlarged, shows the lines between its pixels
UP = np.array([0.0, 1.0, 0.0])


def read_pose(image: Path | Image) -> tuple[Pose, Tilt]:
    """The pose of an image that is known to be a panorama, and the tilt that its tags claim."""
    source = Source(image, WIDTH)
    layout = find_layout(source)
    tagged = layout.tilt_deg
    if layout.parts[0].size[0] * (4 if layout.faces else 1) < LEAST_WIDTH:
        return _as_tagged(tagged), tagged
    return find_pose(read_sphere(source, layout.tilted(*LEVEL), WIDTH), tagged), tagged


def find_pose(panorama: Image, tagged: Tilt = LEVEL) -> Pose:
    """The pose of a whole sphere, WIDTH wide, as its file has it: before any levelling.

    The tagged tilt, or level if there is none, stands unless the pixels show that it is surely more than
    TOLERATED_DEG off.
    """
    segments, claimed = find_segments(panorama), up_ray(tagged)
    vertical = _vertical(segments, claimed)
    if vertical.doubt_deg > MOST_DOUBT_DEG:
        return _as_tagged(tagged)

    frame = find_walls(segments, vertical.up)
    if hanging_odds(panorama, *tilt_of(vertical.up)) > (PLAINLY_WITHOUT_WALLS if frame is None else PLAINLY):
        vertical = vertical._replace(up=-vertical.up)
        frame = find_walls(segments, vertical.up)  # the floor is now on the other side
    # The walls' lines sharpen the vertical, unless they disagree with it, as a sloping street's do.
    if frame is not None and angle_deg(frame[1], vertical.up) <= vertical.doubt_deg:
        vertical = vertical._replace(up=frame[1])

    if tagged != LEVEL and not _rules_out(vertical, claimed):
        tilt, levelled = tagged, True
    else:
        tilt, levelled = tilt_of(vertical.up), _rules_out(vertical, UP)
    return Pose(*tilt, math.nan if frame is None else _walls_deg(frame, tilt), levelled)


def up_ray(tilt: Tilt) -> Array:
    """Where a camera so tilted sees the zenith."""
    return rotation(*tilt)[1].astype(float)


def tilt_of(up: Array) -> Tilt:
    right, upward, forward = up
    pitch, roll = math.atan2(forward, math.hypot(right, upward)), math.atan2(-right, upward)
    return round(math.degrees(pitch), 2) + 0, round(math.degrees(roll), 2) + 0  # no negative zero


def _as_tagged(tagged: Tilt) -> Pose:
    return Pose() if tagged == LEVEL else Pose(*tagged, levelled=True)


def _vertical(segments: Segments, claimed: Array) -> Vertical:
    """Near the claimed vertical or, if that is not borne out, near the file's own.

    The claim goes first because a camera on its side has a wall's axis where its file has the vertical.
    """
    near_claim = find_vertical(segments, claimed)
    is_borne_out = near_claim.doubt_deg <= MOST_DOUBT_DEG and not _rules_out(near_claim, claimed)
    if is_borne_out or np.array_equal(claimed, UP):
        return near_claim
    near_pole = find_vertical(segments, np.copysign(UP, claimed[1]))
    return min(near_claim, near_pole, key=lambda vertical: vertical.doubt_deg)


def _rules_out(vertical: Vertical, up: Array) -> bool:
    return bool(angle_deg(vertical.up, up) > TOLERATED_DEG + vertical.doubt_deg)


def _walls_deg(frame: Array, tilt: Tilt) -> float:
    """The mean of both level axes' yaws, modulo 90°."""
    right, _, forward = rotation(*tilt) @ frame[[0, 2]].T
    yaw_deg = np.angle(((forward + 1j * right) ** 4).sum(), deg=True) / 4
    return round(float(wrap_deg(round(yaw_deg, 2), 90)), 2)
