"""How a camera was tilted and where its walls lie, as tables record it."""

import math
from typing import Any, NamedTuple

Tilt = tuple[float, float]  # pitch and roll in degrees, as GPano's PosePitchDegrees and PoseRollDegrees

LEVEL: Tilt = (0.0, 0.0)


class Pose(NamedTuple):
    """What is unknown is NaN."""

    pitch_deg: float = math.nan
    roll_deg: float = math.nan
    walls_deg: float = math.nan  # the yaw, in (-45, 45], at which the levelled panorama faces a wall squarely
    levelled: bool = False  # whether the tilt is to be undone. If not, the pixels stay as they are


def correction(pose: Any) -> Tilt | None:
    """The tilt to undo, for a Pose or a row with its fields. None leaves that to the file's tags."""
    if math.isnan(pose.pitch_deg):
        return None
    return (pose.pitch_deg, pose.roll_deg) if pose.levelled else LEVEL
