"""Turning a Radiance HDR file. It stays linear light, which Pillow cannot hold."""

from pathlib import Path

import cv2
import numpy as np

from whichway.io.arrays import Array
from whichway.io.radiance import linear_light
from whichway.panorama.coverage import Coverage
from whichway.panorama.layout import Layout
from whichway.panorama.projection import level
from whichway.panorama.turning import turn


def turned_radiance(file: Path, layout: Layout, heading_deg: float, mirrored: bool) -> bytes:
    """The content of the turned file, with the lines of the header that still hold, such as EXPOSURE."""
    content = file.read_bytes()
    light = linear_light(content)
    eyes = [light[top:bottom, left:right] for left, top, right, bottom in layout.parts]
    eyes = [turn(_levelled(eye, layout.coverage), heading_deg, mirrored) for eye in eyes]
    if len(eyes) > 1:
        axis = int(layout.parts[0].top == layout.parts[1].top)
        eyes = [np.concatenate(eyes[::-1] if mirrored else eyes, axis)]
    header = content[: content.find(b"\n\n")]
    stale = (b"#?", b"FORMAT=", b"VIEW=") + (b"PRIMARIES=",) * (b"32-bit_rle_xyze" in header)  # now it is RGB
    kept = b"".join(line + b"\n" for line in header.splitlines() if not line.strip().startswith(stale))
    magic, _, rest = cv2.imencode(".hdr", eyes[0])[1].tobytes().partition(b"\n")
    return b"".join([magic, b"\n", kept, rest])


def _levelled(light: Array, covered: Coverage) -> Array:
    """A tilted band becomes a whole sphere, with no light where it showed nothing."""
    if not (covered.pitch_deg or covered.roll_deg):
        return light
    width, height = light.shape[1], light.shape[1] // 2
    top, bottom = round(covered.top * height), round(covered.bottom * height)
    sphere: Array = np.pad(cv2.resize(light, (width, bottom - top)), ((top, height - bottom), (0, 0), (0, 0)))
    return level(sphere, covered.pitch_deg, covered.roll_deg)
