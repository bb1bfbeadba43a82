"""Views of a panorama through the lenses that people's cameras have, to teach a compass for photos."""

import numpy as np

from whichway.angles import yaws_deg
from whichway.io.arrays import Image
from whichway.panorama.views import SIZE, view

COUNT = 16
MIXED = np.arange(COUNT) % 3 == 2  # a third are enough for the other lenses
FOV_DEG = (40, 100)  # horizontal: lenses of about 50 mm to 15 mm
MOST_PITCH_DEG = 15
PORTRAIT_SHARE = 1 / 3


def lens_views(panorama: Image, seed: int) -> list[Image]:
    """View v looks at yaw v·360/COUNT. Those of MIXED are random, and the rest are the standard view."""
    random = np.random.default_rng(seed)
    return [
        random_view(panorama, yaw_deg, random) if mixed else view(panorama, yaw_deg)
        for yaw_deg, mixed in zip(yaws_deg(COUNT), MIXED, strict=True)
    ]


def random_view(panorama: Image, yaw_deg: float, random: np.random.Generator) -> Image:
    """With a random field, pitch and shape."""
    size = SIZE[::-1] if random.random() < PORTRAIT_SHARE else SIZE
    return view(panorama, yaw_deg, random.uniform(*FOV_DEG), size, random.uniform(-1, 1) * MOST_PITCH_DEG)
