"""Pictures as text that a page can hold."""

from base64 import b64encode
from math import sqrt

import cv2

from whichway.io.arrays import Image

SMALLEST_SIDE = 16


def jpeg_uri(image: Image, quality: int = 80, most_bytes: int | None = None) -> str:
    """A data URI. The picture is made smaller until the text is at most `most_bytes` long."""
    original = cv2.cvtColor(image, cv2.COLOR_RGB2BGR)
    shown, scale = original, 1.0
    while True:
        _, jpeg = cv2.imencode(
            ".jpg", shown, [cv2.IMWRITE_JPEG_QUALITY, quality, cv2.IMWRITE_JPEG_OPTIMIZE, 1]
        )
        uri = f"data:image/jpeg;base64,{b64encode(jpeg.tobytes()).decode()}"
        if most_bytes is None or len(uri) <= most_bytes or min(shown.shape[:2]) <= SMALLEST_SIDE:
            return uri
        scale *= 0.92 * sqrt(most_bytes / len(uri))
        size = [max(1, round(side * scale)) for side in original.shape[1::-1]]
        shown = cv2.resize(original, size, interpolation=cv2.INTER_AREA)


def horizon_uri(panorama: Image, most_bytes: int) -> str:
    """The band within 45° of the horizon: enough for the page to cut any level view from."""
    quarter = len(panorama) // 4
    return jpeg_uri(panorama[quarter:-quarter], 60, most_bytes)
