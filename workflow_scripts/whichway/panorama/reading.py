"""Panorama files as whole, level spheres of one size; and telling a panorama from a photo."""

from pathlib import Path

import numpy as np

from whichway.errors import UnusableImageError
from whichway.io.arrays import Image
from whichway.io.decoding import opened, pixels, upright_size
from whichway.io.metadata import gpano_tags, xmp_packet
from whichway.panorama.coverage import Coverage, coverage
from whichway.panorama.layout import Layout
from whichway.panorama.projection import level
from whichway.panorama.seam import SEAM_WIDTH, has_closed_seam


def read_panorama(path: Path | Image, width: int) -> Image:
    """(width/2, width, 3): a band is put at its latitude, and a tilted panorama is levelled."""
    with opened(path) as picture:
        covered = coverage(upright_size(picture), gpano_tags(xmp_packet(picture)))
        top, bottom = _band_rows(covered, width // 2)
        panorama = fill_poles(pixels(picture, (width, bottom - top)), top, width // 2)
    if covered.pitch_deg or covered.roll_deg:
        return level(panorama, covered.pitch_deg, covered.roll_deg)
    return panorama


def full_sphere(image: Path | Image, layout: Layout) -> Image:
    """The whole level sphere in sRGB, with all the detail that the file has. Of a stereo pair, one eye."""
    return read_panorama(image, layout.parts[0].size[0] // 2 * 2)


def _band_rows(covered: Coverage, height: int) -> tuple[int, int]:
    """The first row that is covered in a sphere of this height, and the one after the last."""
    top = min(round(covered.top * height), height - 1)
    return top, max(round(covered.bottom * height), top + 1)


def fill_poles(band: Image, top: int, height: int) -> Image:
    """Extend a band with the mean colours of its outer rows: black would add an edge that no place has."""
    if len(band) == height:
        return band
    panorama = np.empty((height, *band.shape[1:]), band.dtype)
    panorama[:top] = band[0].mean(axis=0).round()
    panorama[top : top + len(band)] = band
    panorama[top + len(band) :] = band[-1].mean(axis=0).round()
    return panorama


def is_panorama(image: Path | Image) -> bool:
    """Whether GPano tags say so, or else the image is 2:1 and its left edge continues its right edge.

    A file that cannot be opened raises UnusableImageError.
    """
    with opened(image) as picture:
        size, tags = upright_size(picture), gpano_tags(xmp_packet(picture))
        if not _is_full_circle(size, tags):
            return False
        if "ProjectionType" in tags or "FullPanoWidthPixels" in tags:
            return True
        return has_closed_seam(pixels(picture, (SEAM_WIDTH, SEAM_WIDTH // 2)))


def _is_full_circle(size: tuple[int, int], tags: dict[str, str]) -> bool:
    try:
        coverage(size, tags)
    except UnusableImageError:
        return False
    return True
