"""Round diagrams, seen from above: the front is at the top and angles grow clockwise."""

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image as Pillow
from PIL import ImageDraw

from whichway.angles import nearest_viewpoints, yaws_deg
from whichway.io.arrays import Array, Image
from whichway.report.figures.drawing import BLUE, INK, LINE, RED, SOFT

OVERSAMPLING = 3  # Pillow draws without anti-aliasing


def pointer(direction_deg: float, fov_deg: float, size: int) -> Image:
    """A camera's field of view."""
    dial = _Dial(size)
    dial.wedge(direction_deg, fov_deg, 1, SOFT)
    return dial.image()


def score_compass(scores: Array | None, heading_deg: float, size: int, front_deg: float = 0.0) -> Image:
    """A viewpoint classifier's calibrated scores in red. Those outside the blue circle beat chance."""
    dial = _Dial(size)
    if scores is None:
        dial.circle(0.5, BLUE)
        return dial.image()
    below_best = scores.max() - scores
    outline = dial.points(yaws_deg(len(scores)) - front_deg, _radius(below_best))
    dial.pen.polygon(outline, fill="#fadfdc")
    dial.circle(float(_radius(-np.log(np.exp(-below_best).mean()))), BLUE)
    dial.pen.line([*outline, outline[0]], fill=RED, width=2 * OVERSAMPLING, joint="curve")
    dial.pen.line(dial.points(heading_deg, [0, 1]), fill=INK, width=2 * OVERSAMPLING)
    return dial.image()


def polar_histogram(directions_deg: Array, views: int, size: int, colour: str) -> Image:
    """A wedge for each viewpoint, its area in proportion to the number of directions nearest to it."""
    counts = np.bincount(nearest_viewpoints(directions_deg, views), minlength=views)
    dial = _Dial(size)
    for centre_deg, share in zip(yaws_deg(views), counts / max(counts.max(), 1), strict=True):
        dial.wedge(centre_deg, 360 / views, np.sqrt(share), colour)
    return dial.image()


def _radius(below_best: Array) -> Array:
    """Falls from near the rim towards the hub, so that a sure compass still has a shape."""
    return 0.94 / (1 + below_best / 3)


class _Dial:
    """A canvas with a rim of radius 1 and a cross."""

    def __init__(self, size: int) -> None:
        self.canvas = Pillow.new("RGB", (size * OVERSAMPLING,) * 2, "white")
        self.pen = ImageDraw.Draw(self.canvas)
        self.circle(1, LINE)
        for direction_deg in (0, 90):
            self.pen.line(self.points(direction_deg, [-1, 1]), fill=LINE, width=OVERSAMPLING)

    def points(self, direction_deg: ArrayLike, radius: ArrayLike) -> list[tuple[float, float]]:
        half = self.canvas.width / 2
        offsets = np.multiply(radius, -1j * np.exp(1j * np.radians(direction_deg))) * (
            half - 2 * OVERSAMPLING
        )
        return [(half + offset.real, half + offset.imag) for offset in offsets]

    def circle(self, radius: float, colour: str) -> None:
        self.pen.line(
            self.points(np.linspace(0, 360, 91), radius), fill=colour, width=round(1.5 * OVERSAMPLING)
        )

    def wedge(self, centre_deg: float, width_deg: float, radius: float, colour: str) -> None:
        arc = self.points(centre_deg + np.linspace(-0.5, 0.5, 12) * width_deg, radius)
        self.pen.polygon([*self.points(0, [0]), *arc], fill=colour, outline="white", width=OVERSAMPLING)

    def image(self) -> Image:
        return np.asarray(self.canvas.reduce(OVERSAMPLING))
