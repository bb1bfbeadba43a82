"""What an export writes."""

from dataclasses import dataclass
from typing import Literal

from whichway.errors import WhichwayError

MAX_THUMBNAIL_SIDE = 4096
MAX_THUMBNAIL_FOV_DEG = 150


@dataclass(frozen=True)
class ExportSettings:
    turned: bool = False
    thumbnails: bool = False
    viewer: Literal["pannellum"] | None = None  # a tour, with the panoramas and thumbnails that it shows
    tags_only: bool = False  # the copies keep their pixels, and say in GPano tags where the front is
    mirror: bool = False  # flip the panoramas that aligned as mirror images; their signs then read backwards
    square: bool = False  # face the wall nearest the front, where walls are known
    level: bool = True  # as headings.csv says; false leaves it to each file's tags
    thumbnail_size: tuple[int, int] = (640, 480)  # width, height
    thumbnail_fov_deg: float = 90.0  # horizontal
    thumbnail_pitch_deg: float = 0.0
    quality: int = 95  # of JPEG, WebP and AVIF
    title: str = "360° tour"
    tour_width: int = 8192  # the most that phones accept
    pannellum: str | None = None  # a folder to copy the viewer from; otherwise the page loads it from its CDN

    def __post_init__(self) -> None:
        limits = [
            *(("thumbnail_size", side, 1, MAX_THUMBNAIL_SIDE) for side in self.thumbnail_size),
            ("thumbnail_fov_deg", self.thumbnail_fov_deg, 10, MAX_THUMBNAIL_FOV_DEG),
            ("thumbnail_pitch_deg", self.thumbnail_pitch_deg, -90, 90),
            ("tour_width", self.tour_width, 256, 65_500),
            ("quality", self.quality, 1, 100),
        ]
        for name, value, least, most in limits:
            if not least <= value <= most:
                raise WhichwayError(
                    f"The export setting {name} must lie between {least} and {most}, not {value}."
                )
