"""The pictures that are made from one panorama file: a turned copy, a tour's scene and a thumbnail."""

import math
from functools import cached_property

import cv2
import numpy as np
from PIL import Image as Pillow
from PIL.Image import Image as Picture

from whichway.config.export import ExportSettings
from whichway.errors import UnusableImageError
from whichway.export import xmp
from whichway.export.encoding import encoded, encoded_radiance
from whichway.export.headings import Panorama
from whichway.export.retagging import RETAGGERS
from whichway.export.tags import (
    Metadata,
    has_position,
    pose_tags,
    sphere_height,
    sphere_tags,
    turned_metadata,
    view_tags,
)
from whichway.io.arrays import Array
from whichway.io.colour import eight_bit, srgb
from whichway.io.decoding import MAX_PIXELS, opened, orientation, upright, upright_size
from whichway.io.hdr import HDR_FORMATS
from whichway.io.metadata import gpano_tags, xmp_packet
from whichway.io.radiance import linear_light
from whichway.panorama.coverage import TOLERANCE, Coverage
from whichway.panorama.pose import correction
from whichway.panorama.projection import level, relevelled_yaw_deg
from whichway.panorama.reading import fill_poles, full_sphere, read_sphere
from whichway.panorama.recognition import layout_of
from whichway.panorama.source import Source
from whichway.panorama.turning import turn, turn_columns
from whichway.panorama.views import panorama_width, view

# Lines of the summary
LEVELLED = "Levelled {number} of them, such as {example}."
NO_WALLS = "No walls are known in {number} of them, such as {example}: those face their fronts."
NOT_TAGGED = (
    "Encoded {number} of them afresh, such as {example}: tags alone serve only for a JPEG, PNG or WebP that "
    "is one equirectangular circle, and is not to be mirrored."
)
DROPPED = "Dropped %s from {number} of the turned copies, such as {example}."


class Original:
    """A panorama file and its front. Each method gives a file's content, in the format of `suffix`."""

    def __init__(self, panorama: Panorama, settings: ExportSettings) -> None:
        self.file, self.settings, self.mirrored = (
            panorama.file,
            settings,
            panorama.mirrored and settings.mirror,
        )
        self.notes: list[str] = []
        self.has_position = False  # of the turned copy, once it is made
        layout, heading_deg = layout_of(self.file, panorama.plain), panorama.heading_deg or 0.0
        if settings.square and math.isnan(panorama.pose.walls_deg):
            self.notes.append(NO_WALLS)
        elif settings.square:
            heading_deg += math.remainder(panorama.pose.walls_deg - heading_deg, 90)
        found_deg = correction(panorama.pose) or layout.tilt_deg
        tilt_deg = (panorama.tilt_deg if settings.level else None) or layout.tilt_deg
        if tilt_deg != found_deg:  # the front shows the same thing, whichever the tilt
            heading_deg = relevelled_yaw_deg(heading_deg, found_deg, tilt_deg)
        self.heading_deg, self.layout, self.is_tilted = heading_deg, layout.tilted(*tilt_deg), any(tilt_deg)
        self.notes += [LEVELLED] * self.is_tilted
        # Whatever has to be resampled becomes a whole sphere.
        self._turned_coverage = layout.coverage if layout.rolls and not self.is_tilted else Coverage()
        self._side_by_side = layout.parts[0].top == layout.parts[-1].top

    def turned(self, suffix: str) -> bytes:
        """At full size, with all its metadata. A stereo pair keeps both eyes where they were."""
        if self.settings.tags_only:
            if content := self._retagged():
                return content
            self.notes.append(NOT_TAGGED)
        if suffix == ".hdr":
            return self._turned_radiance()
        eyes, pose, metadata = self._turned
        self.has_position = metadata.has_position
        self.notes += [DROPPED % what for what in metadata.dropped]
        if len(eyes) == 1:
            metadata.with_gpano(self._sphere_tags(eyes[0]) | pose)
        elif any("/panorama/}" in name for name in metadata.properties):  # new tags would make it one sphere
            metadata.with_gpano(pose)
        return encoded(self._joined(eyes), suffix, metadata, self.settings.quality)

    def scene(self, suffix: str) -> bytes:
        """For publishing: one eye, in sRGB, with no metadata but the GPano tags that a viewer needs."""
        eyes, pose, original = self._turned
        panorama, widest = eight_bit(_unsqueezed(eyes[0], self._turned_coverage)), self.settings.tour_width
        if panorama.width > widest:
            panorama = _reduced(panorama, widest)
        panorama = srgb(panorama, original.profile)
        metadata = Metadata(subsampling=original.subsampling).with_gpano(self._sphere_tags(panorama) | pose)
        return encoded(panorama, suffix, metadata, self.settings.quality)

    def thumbnail(self, suffix: str) -> bytes:
        """The view of the front, in sRGB, with no metadata."""
        return encoded(self._front, suffix, Metadata(), self.settings.quality)

    @cached_property
    def _front(self) -> Picture:
        fov_deg, size = self.settings.thumbnail_fov_deg, self.settings.thumbnail_size
        detail = max(self.layout.parts[0].size) * (4 if self.layout.faces else 1)
        width = min(panorama_width(fov_deg, size), detail)
        panorama = read_sphere(Source(self.file, width), self.layout, width)
        front = view(panorama, self.heading_deg, fov_deg, size, self.settings.thumbnail_pitch_deg)
        return Pillow.fromarray(front[:, ::-1] if self.mirrored else front)

    @cached_property
    def _turned(self) -> tuple[list[Picture], dict[str, object], Metadata]:
        """Each eye, level and facing the front in the file's own colour space; GPano's pose; all metadata."""
        with opened(self.file) as picture:
            eyes = [_rolled(eye, self.heading_deg, self.mirrored) for eye in self._level_eyes(picture)]
            turn_deg = turn_columns(self.heading_deg, eyes[0].width) * 360 / eyes[0].width
            metadata = turned_metadata(picture, self._joined_size(eyes), turn_deg)
            if not self.layout.rolls:
                metadata.profile = None
            if picture.format in HDR_FORMATS:
                metadata.dropped.append("the high dynamic range")
            pose = pose_tags(gpano_tags(xmp_packet(picture)), turn_deg)
            picture.close()  # each copy of a large panorama takes most of a gigabyte
        return eyes[::-1] if self.mirrored else eyes, pose, metadata  # a mirror swaps the eyes

    def _retagged(self) -> bytes | None:
        """The file itself, with its front and tilt in GPano tags. None where tags cannot say them."""
        with opened(self.file) as picture:
            size, retag = upright_size(picture), RETAGGERS.get(picture.format or "")
            if not retag or self.mirrored or not self.layout.rolls or self.layout.parts[0].size != size:
                return None
            if picture.format == "PNG":
                picture.load()  # its XMP may follow its pixels
            metadata = Metadata(properties=xmp.read_properties(picture))
            self.has_position = has_position(picture, metadata.properties)
            tags = view_tags(gpano_tags(xmp_packet(picture)), self.heading_deg, self.layout.tilt_deg)
            metadata.with_gpano(sphere_tags(size, _top_row(size, self.layout.coverage)) | tags)
            return retag(self.file.read_bytes(), picture, metadata.properties)

    def _turned_radiance(self) -> bytes:
        """It stays linear light, which Pillow cannot hold."""
        light = linear_light(content := self.file.read_bytes())
        eyes = [light[top:bottom, left:right] for left, top, right, bottom in self.layout.parts]
        if self.is_tilted:
            eyes = [_levelled_light(eye, self.layout.coverage) for eye in eyes]
        eyes = [turn(eye, self.heading_deg, self.mirrored) for eye in (eyes[::-1] if self.mirrored else eyes)]
        return encoded_radiance(
            np.concatenate(eyes, int(self._side_by_side)) if eyes[1:] else eyes[0], content
        )

    def _level_eyes(self, picture: Picture) -> list[Picture]:
        if not self.layout.rolls:
            return [Pillow.fromarray(full_sphere(self.file, self.layout))]
        whole = _plain(upright(picture, orientation(picture)))
        eyes = [whole if part.size == whole.size else whole.crop(part) for part in self.layout.parts]
        if len(eyes) == 1 or self.is_tilted:
            eyes = [_unsqueezed(eye, self.layout.coverage) for eye in eyes]
        return [_levelled(eye, self.layout.coverage) for eye in eyes] if self.is_tilted else eyes

    def _sphere_tags(self, panorama: Picture) -> dict[str, object]:
        return sphere_tags(panorama.size, _top_row(panorama.size, self._turned_coverage))

    def _joined_size(self, eyes: list[Picture]) -> tuple[int, int]:
        width, height = eyes[0].size
        return (width * len(eyes), height) if self._side_by_side else (width, height * len(eyes))

    def _joined(self, eyes: list[Picture]) -> Picture:
        if len(eyes) == 1:
            return eyes[0]
        pair = Pillow.new(eyes[0].mode, self._joined_size(eyes))
        pair.paste(eyes[0])
        pair.paste(eyes[1], (pair.width - eyes[1].width, pair.height - eyes[1].height))
        return pair


def _plain(picture: Picture) -> Picture:
    """With the file's own channels and colour space. Only a palette is expanded."""
    if picture.mode.startswith("I"):
        return Pillow.fromarray(np.asarray(picture).astype("<u2"))
    if picture.mode not in ("L", "LA", "RGB", "RGBA", "CMYK") or "transparency" in picture.info:
        return picture.convert("RGBA" if picture.has_transparency_data else "RGB")
    return picture


def _top_row(size: tuple[int, int], covered: Coverage) -> int:
    return min(round(covered.top * sphere_height(size)), sphere_height(size) - size[1])


def _unsqueezed(eye: Picture, covered: Coverage) -> Picture:
    """With square pixels, which a video frame or an eye of a stereo pair need not have."""
    extent = covered.bottom - covered.top
    if abs(2 * eye.height / eye.width - extent) <= 2 * TOLERANCE:
        return eye
    return eye.resize((eye.width, max(1, round(extent * eye.width / 2))))


def _reduced(panorama: Picture, width: int) -> Picture:
    """OpenCV takes a third of Pillow's time. Its cubic filter is the sharper, but aliases past a fifth."""
    scale = width / panorama.width
    size = width, max(1, round(panorama.height * scale))
    interpolation = cv2.INTER_CUBIC if scale > 0.8 else cv2.INTER_AREA
    reduced = cv2.resize(np.asarray(panorama), size, interpolation=interpolation)
    return Pillow.frombytes(panorama.mode, size, reduced.data)


def _levelled(panorama: Picture, covered: Coverage) -> Picture:
    """A tilted band becomes a whole sphere."""
    width, full_height = panorama.width, sphere_height(panorama.size)
    if width * full_height > MAX_PIXELS:
        raise UnusableImageError(f"once levelled, more than {MAX_PIXELS // 10**6} megapixels, the limit")
    sphere = fill_poles(np.asarray(panorama), _top_row(panorama.size, covered), full_height)
    sphere = level(sphere, covered.pitch_deg, covered.roll_deg)
    return Pillow.frombytes(panorama.mode, (width, full_height), sphere.data)


def _levelled_light(light: Array, covered: Coverage) -> Array:
    """A tilted band becomes a whole sphere, with no light where it showed nothing."""
    width, height = light.shape[1], light.shape[1] // 2
    top, bottom = round(covered.top * height), round(covered.bottom * height)
    sphere: Array = np.pad(cv2.resize(light, (width, bottom - top)), ((top, height - bottom), (0, 0), (0, 0)))
    return level(sphere, covered.pitch_deg, covered.roll_deg)


def _rolled(panorama: Picture, heading_deg: float, mirrored: bool) -> Picture:
    """As `turn` does. Going through an array and back would take as long as decoding and encoding."""
    turned = Pillow.new(panorama.mode, panorama.size, None)
    columns = turn_columns(heading_deg, panorama.width) % panorama.width
    for left in (-columns, panorama.width - columns):
        turned.paste(panorama, (left, 0))
    return turned.transpose(Pillow.Transpose.FLIP_LEFT_RIGHT) if mirrored else turned
