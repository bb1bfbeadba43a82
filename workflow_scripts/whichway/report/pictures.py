"""Pictures as text that a page can hold."""

from base64 import b64encode
from math import atan, degrees, radians, sqrt, tan
from typing import NamedTuple

import cv2

from whichway.io.arrays import Image

SMALLEST_SIDE = 16
LEAST_REACH_DEG = 45  # so that one can find one's way in a panorama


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


class Camera(NamedTuple):
    """The views that the page cuts from panoramas."""

    fov_deg: float  # horizontal
    pitch_deg: float = 0.0
    aspect: float = 4 / 3  # width over height

    @property
    def reach_deg(self) -> float:
        """How far above and below the horizon a panorama is needed."""
        half_height_deg = degrees(atan(tan(radians(self.fov_deg / 2)) / self.aspect))
        return min(max(LEAST_REACH_DEG, abs(self.pitch_deg) + half_height_deg), 90)

    def horizon_uri(self, panorama: Image, most_bytes: int) -> str:
        """The band of a panorama that is within reach."""
        cut = round(len(panorama) * (90 - self.reach_deg) / 180)
        return jpeg_uri(panorama[cut : len(panorama) - cut], 60, most_bytes)

    def for_scripts(self) -> dict[str, float]:
        return dict(zip(("fovDeg", "pitchDeg", "aspect", "reachDeg"), (*self, self.reach_deg), strict=True))
