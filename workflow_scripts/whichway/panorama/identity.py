"""Knowing a panorama by its pixels, whatever its file's name or format."""

from pathlib import Path
from typing import NamedTuple

from whichway.io.array_files import content_digest
from whichway.io.arrays import Array, Image
from whichway.io.duplicates import panorama_signature
from whichway.panorama.reading import read_panorama

PREVIEW_WIDTH = 512


class Identity(NamedTuple):
    preview: Image
    content: str  # the same for the same pixels
    signature: Array  # alike for copies


def identify(image: Path | Image) -> Identity:
    preview = read_panorama(image, PREVIEW_WIDTH)
    return Identity(preview, content_digest(preview), panorama_signature(preview))
