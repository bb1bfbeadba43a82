"""Saving the pictures that the product makes."""

from pathlib import Path

import PIL.Image

from whichway.io.arrays import Image
from whichway.io.files import atomic


def write_image(path: Path, image: Image, quality: int = 85) -> None:
    """In the format that the suffix names."""
    with atomic(path) as scratch:
        PIL.Image.fromarray(image).save(scratch, quality=quality)
