"""The one place that decides what an image is."""

from pathlib import Path

from whichway.io.arrays import Image
from whichway.io.decoding import opened, upright_size
from whichway.io.metadata import gpano_tags, xmp_packet
from whichway.panorama.coverage import coverage
from whichway.panorama.layout import Box, Layout


def layout_of(image: Path | Image) -> Layout:
    """How to read an image that is known to be a panorama. Raises UnusableImageError if there is no way."""
    with opened(image) as picture:
        size = upright_size(picture)
        covered = coverage(size, gpano_tags(xmp_packet(picture)))
    return Layout("sphere" if covered.bottom - covered.top == 1 else "band", (Box(0, 0, *size),), covered)
