"""Scaling pictures to about the size of a view, so that photos and views get comparable descriptors."""

import math

import cv2
import numpy as np
import PIL.Image

from whichway.features.extractor import Picture
from whichway.io.arrays import Array, Image

VIEW_SIZE = (256, 192)
SIDE_MULTIPLE = 16  # so that grids of cells fit exactly, and are their own mirror images
LONGEST_ASPECT = 3


def resized(image: Array, size: tuple[int, int]) -> Array:
    """Stretched to (width, height), bicubically with antialiasing."""
    if image.shape[1::-1] == size:
        return np.array(image, order="C")
    return np.array(PIL.Image.fromarray(image).resize(size, PIL.Image.Resampling.BICUBIC))


def working_size(width: int, height: int) -> tuple[int, int]:
    """The (width, height) with a view's area and this shape. Shapes beyond 3:1 are squashed."""
    aspect = min(max(width / height, 1 / LONGEST_ASPECT), LONGEST_ASPECT)
    units = math.sqrt(math.prod(VIEW_SIZE)) / SIDE_MULTIPLE
    return SIDE_MULTIPLE * round(units * aspect**0.5), SIDE_MULTIPLE * round(units / aspect**0.5)


def colour(picture: Picture) -> Image:
    """The picture at its working size."""
    height, width = picture.rgb.shape[:2]
    return picture.shared("colour", lambda: resized(picture.rgb, working_size(width, height)))


def grey(picture: Picture) -> Array:
    """The luma at the working size: (height, width), float32, whole numbers from 0 to 255."""
    return picture.shared(
        "grey", lambda: cv2.cvtColor(colour(picture), cv2.COLOR_RGB2GRAY).astype(np.float32)
    )
