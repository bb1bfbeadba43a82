"""Panorama files of every layout as whole, level spheres."""

from pathlib import Path

import cv2
import numpy as np

from whichway.errors import UnusableImageError
from whichway.io.arrays import Image
from whichway.io.decoding import MAX_PIXELS
from whichway.panorama.coverage import Coverage
from whichway.panorama.cube import cube_to_sphere
from whichway.panorama.layout import Layout
from whichway.panorama.projection import level
from whichway.panorama.recognition import find_layout
from whichway.panorama.source import Source


def read_panorama(path: Path | Image, width: int, tilt_deg: tuple[float, float] | None = None) -> Image:
    """(width/2, width, 3), from an image that is known to be a panorama.

    It is levelled by `tilt_deg`, the camera's pitch and roll, or else by its tags.
    """
    source = Source(path, width)
    layout = find_layout(source)
    return read_sphere(source, layout if tilt_deg is None else layout.tilted(*tilt_deg), width)


def full_sphere(image: Path | Image, layout: Layout) -> Image:
    """The whole level sphere in sRGB, with all the detail that the file has. Of a stereo pair, one eye."""
    width = 2 * round(layout.parts[0].size[0] * (4 if layout.faces else 1 / layout.coverage.span) / 2)
    if width * width // 2 > MAX_PIXELS:
        raise UnusableImageError(f"as a sphere, more than {MAX_PIXELS // 10**6} megapixels, the limit")
    return read_sphere(Source(image), layout, width)


def read_sphere(source: Source, layout: Layout, width: int) -> Image:
    return assembled(decoded(source, layout, width), layout, width)


def decoded(source: Source, layout: Layout, width: int) -> list[Image]:
    """The pixels from which a sphere of this width is made: a cube's six squares, or else one picture."""
    if layout.faces:
        return source.squares(layout.parts, max(width // 3, 1))  # as fine as the sphere at their centres
    top, bottom = _band_rows(layout.coverage, width // 2)
    if layout.coverage.cylindrical:
        top, bottom = (round(_height(each) * width) for each in layout.coverage[:2])
    size = max(round(layout.coverage.span * width), 1), max(bottom - top, 1)
    return [source.part(layout.parts[0], size)]


def assembled(pictures: list[Image], layout: Layout, width: int) -> Image:
    """The level sphere, from what `decoded` gives."""
    covered = layout.coverage
    if layout.faces:
        sphere = cube_to_sphere(pictures, layout.faces, width)
    else:
        top, bottom = _band_rows(covered, width // 2)
        band = (
            _from_cylinder(pictures[0], covered, range(top, bottom), width // 2)
            if covered.cylindrical
            else pictures[0]
        )
        if covered.span < 1:
            band = np.roll(_fill_gap(band, width), round(covered.left * width), axis=1)
        sphere = fill_poles(band, top, width // 2)
    if covered.pitch_deg or covered.roll_deg:
        return level(sphere, covered.pitch_deg, covered.roll_deg)
    return sphere


def _band_rows(covered: Coverage, height: int) -> tuple[int, int]:
    """The first row that is covered in a sphere of this height, and the one after the last."""
    top = min(round(covered.top * height), height - 1)
    return top, max(round(covered.bottom * height), top + 1)


def _height(fraction: float) -> float:
    """How far below the horizon of a cylinder a latitude lies, in circumferences."""
    return np.tan((fraction - 0.5) * np.pi) / (2 * np.pi)


def _from_cylinder(cylinder: Image, covered: Coverage, rows: range, height: int) -> Image:
    """These rows of an equirectangular panorama of this height."""
    top, bottom = _height(covered.top), _height(covered.bottom)
    down = [(_height((row + 0.5) / height) - top) / (bottom - top) * len(cylinder) - 0.5 for row in rows]
    columns, levels = np.meshgrid(np.arange(cylinder.shape[1], dtype=np.float32), np.array(down, np.float32))
    resampled = cv2.remap(cylinder, columns, levels, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(resampled, np.uint8)


def _fill_gap(sweep: Image, width: int) -> Image:
    """Close the circle by fading from the blurred last column to the blurred first."""
    last, first = (cv2.blur(column, (1, width // 32 + 1)) for column in (sweep[:, -1:], sweep[:, :1]))
    share = np.linspace(0, 1, width - sweep.shape[1], dtype=np.float32)[:, None]
    return np.hstack([sweep, np.rint(last * (1 - share) + first * share).astype(np.uint8)])


def fill_poles(band: Image, top: int, height: int) -> Image:
    """Extend a band with the mean colours of its outer rows: black would add an edge that no place has."""
    if len(band) == height:
        return band
    panorama = np.empty((height, *band.shape[1:]), band.dtype)
    panorama[:top] = band[0].mean(axis=0).round()
    panorama[top : top + len(band)] = band
    panorama[top + len(band) :] = band[-1].mean(axis=0).round()
    return panorama
