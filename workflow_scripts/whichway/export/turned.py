"""The pictures that are made from one panorama file: a turned copy, a tour's scene and a thumbnail."""

from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image as Pillow
from PIL.Image import Image as Picture
from PIL.JpegImagePlugin import get_sampling

from whichway.config.export import ExportSettings
from whichway.errors import UnusableImageError
from whichway.export.encoding import encoded
from whichway.export.radiance import turned_radiance
from whichway.export.tags import Metadata, pose_tags, sphere_height, sphere_tags, turned_metadata
from whichway.io.colour import eight_bit, srgb
from whichway.io.decoding import MAX_PIXELS, opened, orientation, upright
from whichway.io.hdr import HDR_FORMATS
from whichway.io.metadata import gpano_tags, xmp_packet
from whichway.panorama.coverage import TOLERANCE, Coverage
from whichway.panorama.layout import Layout
from whichway.panorama.projection import level
from whichway.panorama.reading import fill_poles, full_sphere, read_sphere
from whichway.panorama.source import Source
from whichway.panorama.turning import turn_columns
from whichway.panorama.views import panorama_width, view


class Exported(NamedTuple):
    content: bytes
    has_position: bool = False
    dropped: tuple[str, ...] = ()  # what the original holds and this cannot


class Turned(NamedTuple):
    eyes: list[Picture]  # level and facing the front, in the file's own colour space; two for a stereo pair
    pose: dict[str, object]  # GPano tags
    metadata: Metadata
    subsampling: int


class Original:
    """A panorama file and its front. Each method makes a file in the format that its `suffix` names."""

    def __init__(
        self, file: Path, layout: Layout, heading_deg: float, mirrored: bool, settings: ExportSettings
    ) -> None:
        self.file, self.heading_deg, self.mirrored, self.settings = file, heading_deg, mirrored, settings
        self.layout = layout

    def turned(self, suffix: str) -> Exported:
        """At full size, with all its metadata. A stereo pair keeps both eyes where they were."""
        if suffix.lower() == ".hdr":
            return Exported(turned_radiance(self.file, self.layout, self.heading_deg, self.mirrored))
        eyes, pose, metadata, subsampling = self._turned
        if len(eyes) == 1:
            metadata.with_gpano(self._sphere_tags(eyes[0]) | pose)
        elif any("/panorama/}" in name for name in metadata.properties):  # new tags would make it one sphere
            metadata.with_gpano(pose)
        content = encoded(_joined(eyes, self.layout), suffix, metadata, self.settings.quality, subsampling)
        return Exported(content, metadata.has_position, tuple(metadata.dropped))

    def scene(self, suffix: str) -> Exported:
        """For publishing: one eye, in sRGB, with no metadata but the GPano tags that a viewer needs."""
        eyes, pose, original, subsampling = self._turned
        panorama = srgb(eight_bit(_unsqueezed(eyes[0], self._coverage)), original.profile)
        metadata = Metadata().with_gpano(self._sphere_tags(panorama) | pose)
        return Exported(encoded(panorama, suffix, metadata, self.settings.quality, subsampling))

    def thumbnail(self, suffix: str) -> Exported:
        """The view of the front, in sRGB, with no metadata."""
        fov_deg, size = self.settings.thumbnail_fov_deg, self.settings.thumbnail_size
        detail = max(self.layout.parts[0].size) * (4 if self.layout.faces else 1)
        width = min(panorama_width(fov_deg, size), detail)
        panorama = read_sphere(Source(self.file, width), self.layout, width)
        front = view(panorama, self.heading_deg, fov_deg, size, self.settings.thumbnail_pitch_deg)
        picture = Pillow.fromarray(front[:, ::-1] if self.mirrored else front)
        return Exported(encoded(picture, suffix, Metadata(), self.settings.quality))

    @cached_property
    def _turned(self) -> Turned:
        with opened(self.file) as picture:
            eyes = [_rolled(eye, self.heading_deg, self.mirrored) for eye in self._level_eyes(picture)]
            turn_deg = turn_columns(self.heading_deg, eyes[0].width) * 360 / eyes[0].width
            metadata = turned_metadata(picture, _joined_size(eyes, self.layout), turn_deg)
            if not self.layout.rolls:
                metadata.profile = None
            if picture.format in HDR_FORMATS:
                metadata.dropped.append("the high dynamic range")
            pose, subsampling = pose_tags(gpano_tags(xmp_packet(picture)), turn_deg), get_sampling(picture)
            picture.close()  # each copy of a large panorama takes most of a gigabyte
        return Turned(
            eyes[::-1] if self.mirrored else eyes, pose, metadata, subsampling
        )  # a mirror swaps eyes

    def _level_eyes(self, picture: Picture) -> list[Picture]:
        if not self.layout.rolls:
            return [Pillow.fromarray(full_sphere(self.file, self.layout))]
        whole = _plain(upright(picture, orientation(picture)))
        eyes = [whole if part.size == whole.size else whole.crop(part) for part in self.layout.parts]
        if len(eyes) == 1:
            eyes = [_unsqueezed(eyes[0], self.layout.coverage)]
        return [_levelled(eye, self.layout.coverage) for eye in eyes]

    @property
    def _coverage(self) -> Coverage:
        """Of the turned panorama. Whatever had to be resampled has become a whole sphere."""
        covered = self.layout.coverage
        return covered if self.layout.rolls and not (covered.pitch_deg or covered.roll_deg) else Coverage()

    def _sphere_tags(self, panorama: Picture) -> dict[str, object]:
        return sphere_tags(panorama.size, _top_row(panorama, self._coverage))


def _plain(picture: Picture) -> Picture:
    """With the file's own channels and colour space. Only a palette is expanded."""
    if picture.mode.startswith("I"):
        return Pillow.fromarray(np.asarray(picture).astype("<u2"))
    if picture.mode not in ("L", "LA", "RGB", "RGBA", "CMYK") or "transparency" in picture.info:
        return picture.convert("RGBA" if picture.has_transparency_data else "RGB")
    return picture


def _top_row(panorama: Picture, covered: Coverage) -> int:
    full_height = sphere_height(panorama.size)
    return min(round(covered.top * full_height), full_height - panorama.height)


def _unsqueezed(eye: Picture, covered: Coverage) -> Picture:
    """With square pixels, which a video frame or an eye of a stereo pair need not have."""
    extent = covered.bottom - covered.top
    if abs(2 * eye.height / eye.width - extent) <= 2 * TOLERANCE:
        return eye
    return eye.resize((eye.width, max(1, round(extent * eye.width / 2))))


def _levelled(panorama: Picture, covered: Coverage) -> Picture:
    """A tilted band becomes a whole sphere."""
    if not (covered.pitch_deg or covered.roll_deg):
        return panorama
    panorama = _unsqueezed(panorama, covered)
    width, full_height = panorama.width, sphere_height(panorama.size)
    if width * full_height > MAX_PIXELS:
        raise UnusableImageError(f"once levelled, more than {MAX_PIXELS // 10**6} megapixels, the limit")
    sphere = fill_poles(np.asarray(panorama), _top_row(panorama, covered), full_height)
    sphere = level(sphere, covered.pitch_deg, covered.roll_deg)
    return Pillow.frombytes(panorama.mode, (width, full_height), sphere.data)


def _rolled(panorama: Picture, heading_deg: float, mirrored: bool) -> Picture:
    """As `turn` does. Going through an array and back would take as long as decoding and encoding."""
    turned = Pillow.new(panorama.mode, panorama.size, None)
    columns = turn_columns(heading_deg, panorama.width) % panorama.width
    for left in (-columns, panorama.width - columns):
        turned.paste(panorama, (left, 0))
    return turned.transpose(Pillow.Transpose.FLIP_LEFT_RIGHT) if mirrored else turned


def _joined_size(eyes: list[Picture], layout: Layout) -> tuple[int, int]:
    width, height = eyes[0].size
    side_by_side = layout.parts[0].top == layout.parts[-1].top
    return (width * len(eyes), height) if side_by_side else (width, height * len(eyes))


def _joined(eyes: list[Picture], layout: Layout) -> Picture:
    if len(eyes) == 1:
        return eyes[0]
    pair = Pillow.new(eyes[0].mode, _joined_size(eyes, layout))
    pair.paste(eyes[0])
    pair.paste(eyes[1], (pair.width - eyes[1].width, pair.height - eyes[1].height))
    return pair
