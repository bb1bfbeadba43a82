"""A sample is a photo, or one box in it. This reads samples, tabulates them and makes collages."""

import math
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from whichway.canonical.baselines import clutter
from whichway.io.array_files import content_digest
from whichway.io.arrays import Image
from whichway.io.boxes import CORNERS, Box
from whichway.io.decoding import opened, pixels, upright_size
from whichway.io.duplicates import photo_signature

SIDE = 256  # no descriptor needs a longer shorter side


def read_sample(file: Path | Image, box: Box | None = None) -> tuple[Image, int]:
    """Its pixels, reduced to a shorter side of about SIDE, and how many pixels it has in the file."""
    with opened(file) as picture:
        width, height = upright_size(picture)
        left, top, right, bottom = box.window(width, height) if box else (0, 0, 1, 1)
        sides = (right - left) * width, (bottom - top) * height
        scale = min(1, SIDE / min(sides))
        image = pixels(picture, (round(width * scale), round(height * scale)))
    rows, columns = (
        slice(round(start * length), round(end * length))
        for start, end, length in [(top, bottom, image.shape[0]), (left, right, image.shape[1])]
    )
    return np.ascontiguousarray(image[rows, columns]), round(math.prod(sides))


def notes(image: Image, area: int, box: Box | None = None) -> dict[str, Any]:
    """A sample's cells in the table that `Collection` takes."""
    cells = {
        "content": content_digest(image),
        "area": area,
        "signature": photo_signature(image).tobytes(),
        "clutter": clutter(image),
    }
    return cells | (dict(zip(CORNERS, box.corners, strict=True)) if box else {})


def collage(images: list[Image], columns: int | None = None, side: int = 128) -> Image:
    """The images in reading order, each fitted whole into a white square."""
    columns = columns or max(4, math.ceil(math.sqrt(len(images) * 4 / 3)))
    sheet = np.full((math.ceil(len(images) / columns) * side, columns * side, 3), 255, np.uint8)
    for number, image in enumerate(images):
        height, width = (max(1, length * (side - 4) // max(image.shape[:2])) for length in image.shape[:2])
        row, column = divmod(number, columns)
        top, left = row * side + (side - height) // 2, column * side + (side - width) // 2
        sheet[top : top + height, left : left + width] = cv2.resize(
            image, (width, height), interpolation=cv2.INTER_AREA
        )
    return sheet
