"""The pixels of Radiance HDR files, in any of the format's scan orders and both of its colour spaces."""

import re

import numpy as np

from whichway.io.arrays import Array

# The first axis counts the scan lines. Y points up, so the usual order is "-Y height +X width".
RESOLUTION = re.compile(rb"\n([-+][XY]) +(\d+) +([-+][XY]) +(\d+)\r?\n")
BGR_FROM_ZYX = np.array(
    [[1.0570, -0.2040, 0.0557], [0.0415, 1.8758, -0.9689], [-0.4986, -1.5372, 3.2406]], np.float32
)


def size(content: bytes) -> tuple[int, int]:
    """Width and height, from the start of a file."""
    axis, lines, _, length = _resolution(content).groups()
    return (int(length), int(lines)) if axis.endswith(b"Y") else (int(lines), int(length))


def linear_light(content: bytes) -> Array:
    """A file's pixels as upright (height, width, 3) float32, blue first."""
    import cv2  # slow to load, and ordinary formats do not need it

    resolution = _resolution(content)
    slow, lines, fast, length = resolution.groups()
    plain = b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y %s +X %s\n" % (lines, length)  # all that OpenCV reads
    light = cv2.imdecode(np.frombuffer(plain + content[resolution.end() :], np.uint8), cv2.IMREAD_UNCHANGED)
    if light is None:
        raise OSError("its HDR pixels cannot be decoded")
    if b"32-bit_rle_xyze" in content[: resolution.start()]:
        light = cv2.transform(light, BGR_FROM_ZYX).clip(0)
    if slow.endswith(b"X"):
        light = light.swapaxes(0, 1)
    return np.ascontiguousarray(
        light[:: -1 if b"+Y" in (slow, fast) else 1, :: -1 if b"-X" in (slow, fast) else 1]
    )


def _resolution(content: bytes) -> re.Match[bytes]:
    if not (line := RESOLUTION.search(content)):
        raise SyntaxError("no size in the header")
    return line
