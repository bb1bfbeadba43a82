"""Figure 6 of Xiao et al. 2012: average panoramas, their axes, and the views that photographers choose."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PIL import Image as Pillow
from PIL import ImageDraw

from whichway.angles import wrap_deg
from whichway.io.arrays import Array, Image
from whichway.report.figures.dials import polar_histogram
from whichway.report.figures.drawing import BLUE, RED, SOFT, blank, column, fitted, row, text
from whichway.symmetry import ASYMMETRIC, Symmetry

WIDTH, HEIGHT = 512, 256


@dataclass(frozen=True)
class Average:
    caption: str
    image: Image | None
    symmetry: Symmetry = ASYMMETRIC
    front_deg: float = 0.0  # the yaw of the found front in the image


@dataclass(frozen=True)
class PlaceAverages:
    name: str
    averages: Sequence[Average]
    photo_headings_deg: Array
    predicted: bool  # whether those headings are a model's, for want of labels


def average_panoramas(places: Sequence[PlaceAverages], views: int) -> Image:
    strips = [row([*map(_average, place.averages), _photographers(place, views)], gap=12) for place in places]
    titles = [text(place.name, strips[0].shape[1], 20) for place in places]
    return column([column(pair) for pair in zip(titles, strips, strict=True)], gap=16)


def axis_lines(symmetry: Symmetry, front_deg: float = 0.0) -> list[tuple[float, str]]:
    """Where both ends of each axis cross a panorama, as a share of its width, and in which colour."""
    return [
        (float(wrap_deg(front_deg + axis_deg + end_deg)) / 360 + 0.5, colour)
        for axis_deg, colour in zip(symmetry.axes_deg, (RED, BLUE), strict=False)
        for end_deg in (0, 180)
    ]


def _average(average: Average) -> Image:
    image = blank(WIDTH, HEIGHT, shade=240) if average.image is None else fitted(average.image, WIDTH, HEIGHT)
    canvas = Pillow.fromarray(image)
    for share, colour in axis_lines(average.symmetry, average.front_deg):
        for x in (share * WIDTH, (share - 1) * WIDTH):  # a line on the seam shows on both sides
            ImageDraw.Draw(canvas).line([(x, 0), (x, HEIGHT)], fill=colour, width=3)
    return column([np.asarray(canvas), text(average.caption, WIDTH, 16, SOFT, centred=True)])


def _photographers(place: PlaceAverages, views: int) -> Image:
    photos = len(place.photo_headings_deg)
    colour, source = ("#b9bec6", "predicted") if place.predicted else ("#0b6e8a", "labelled")
    caption = f"photos: {photos}, {source}" if photos else "no photo headings"
    dial = polar_histogram(place.photo_headings_deg, views, HEIGHT, colour)
    return column([dial, text(caption, HEIGHT, 16, SOFT, centred=True)])
