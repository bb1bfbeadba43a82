"""Laying out pictures and words on white. Each function returns an RGB image, so that they nest."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image as Pillow
from PIL import ImageDraw, ImageFont, ImageOps

from whichway.io.arrays import Image
from whichway.io.files import atomic
from whichway.report.figures.fonts import drawable

INK, SOFT, LINE = "#1d2430", "#5c6675", "#d5d7d3"
RED, BLUE = "#e0392b", "#1f77d0"  # the first and the second axis of symmetry, as in the paper's Figure 4
LONGEST_SIDE = 30_000  # a figure of hundreds of places would outgrow what JPEG and viewers allow


def blank(width: int, height: int, shade: int = 255) -> Image:
    return np.full((height, width, 3), shade, np.uint8)


def text(line: str, width: int, size: int = 18, colour: str = INK, centred: bool = False) -> Image:
    """One line, cut short with an ellipsis where it is wider than `width` pixels."""
    shown, file = drawable(" ".join(line.split()))
    font = _font(file, size)
    while len(shown) > 1 and font.getlength(shown) > width:
        shown = shown[:-2] + "…"
    canvas = Pillow.new("RGB", (width, round(size * 1.35)), "white")
    left, anchor = (width / 2, "ma") if centred else (0, "la")
    ImageDraw.Draw(canvas).text((left, 0), shown, fill=colour, font=font, anchor=anchor)
    return np.asarray(canvas)


def notice(line: str) -> Image:
    """What stands in for a figure that the data cannot fill."""
    return text(line, 1000, colour=SOFT, centred=True)


def fitted(image: Image, width: int, height: int) -> Image:
    """The whole image, centred in a box of this size."""
    return np.asarray(ImageOps.pad(Pillow.fromarray(image), (width, height), color="white"))


def framed(image: Image, colour: str, thickness: int = 3) -> Image:
    inner = ImageOps.crop(Pillow.fromarray(image), thickness)
    return np.asarray(ImageOps.expand(inner, thickness, colour))


def column(images: Sequence[Image], gap: int = 4) -> Image:
    """One above the other, flush left."""
    canvas = blank(max(image.shape[1] for image in images), sum(len(image) + gap for image in images) - gap)
    top = 0
    for image in images:
        canvas[top : top + len(image), : image.shape[1]] = image
        top += len(image) + gap
    return canvas


def row(images: Sequence[Image], gap: int = 8) -> Image:
    """Side by side, flush top."""
    return column([image.swapaxes(0, 1) for image in images], gap).swapaxes(0, 1)


def save_picture(path: Path, image: Image, margin: int = 16) -> None:
    """Write the format that the suffix names."""
    picture = ImageOps.expand(Pillow.fromarray(image), margin, "white")
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    with atomic(path) as scratch:
        picture.save(scratch, quality=88, subsampling=0)


_font = cache(ImageFont.truetype)
