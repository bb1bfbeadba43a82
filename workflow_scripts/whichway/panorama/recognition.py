"""The one place that decides what an image is.

`find_layout` says how an image would be read as a panorama. `vetted` then says whether it is one. Only the
first look at a file needs the second step, so later ones agree with it, and with a user who overruled it.
"""

from pathlib import Path

from whichway.errors import PhotoError, UnusableImageError
from whichway.io.arrays import Image
from whichway.io.decoding import opened, upright_size
from whichway.panorama import cube
from whichway.panorama.coverage import (
    assumed_coverage,
    is_two_to_one,
    projection,
    tagged_coverage,
    whole_sphere,
)
from whichway.panorama.fisheye import is_dual_fisheye
from whichway.panorama.layout import Box, Layout
from whichway.panorama.padding import unpadded
from whichway.panorama.seam import wrapping_odds
from whichway.panorama.source import PREVIEW_WIDTH, Source
from whichway.panorama.stereo import eyes

MIN_WIDTH = 64
LOWEST_BAND_DEG = 15
WIDEST_GAP_DEG = 45  # so that every view of 65° still shows something real
DOUBT = 3  # log odds: within this of even, the user is told of the guess
BAND_HANDICAP, STRETCHED_HANDICAP = 2, 6  # log odds: of images that are not 2:1, far more are photos
VIDEO_FRAME = 16 / 9  # the one other shape to which spheres are often stretched
FLAT_PROJECTIONS = ("rectilinear", "perspective", "flat")
IF_PANORAMA = "if it is a full 360° panorama, use --as panorama"


def layout_of(image: Path | Image, plain: bool = False) -> Layout:
    """How to read an image that is known to be a panorama. Raises UnusableImageError if there is no way.

    `plain` says that an earlier look made no note on it. Then its header tells all, and nothing is decoded.
    """
    if plain:
        source = Source(image, width=None)
        return _single(source, source.whole)
    return find_layout(Source(image))


def recognise(source: Source, trusted: bool = False) -> Layout:
    """The layout of a panorama. Raises PhotoError for a photo, and UnusableImageError for what is neither.

    `trusted` is the user's word that it is a panorama.
    """
    if trusted:
        return find_layout(source)
    if _is_too_small(source):
        raise PhotoError(_too_small(source))
    if is_dual_fisheye(source):
        raise UnusableImageError("unstitched dual fisheye; stitch it first, with the camera maker's app")
    return vetted(source, find_layout(source, strict=True))


def find_layout(source: Source, strict: bool = False) -> Layout:
    """Unless `strict`, a strip that looks like a cube map but does not fit together is taken as a band."""
    if _is_too_small(source):
        raise UnusableImageError(_too_small(source))
    tagged = tagged_coverage(source.size, source.tags)
    if tagged and not tagged.has_poles and not source.skybox:
        return _single(source, source.whole)
    if layout := _cube(source, strict):
        return layout
    if box := unpadded(source):
        return _single(source, box)
    if pair := eyes(source):
        squeezed = (
            source.size[0] / source.size[1] > VIDEO_FRAME - 0.01 and source.size[0] <= 2.02 * source.size[1]
        )
        covered = tagged_coverage(pair[0].size, source.tags) or (
            whole_sphere(source.tags) if squeezed else assumed_coverage(pair[0].size, source.tags)
        )
        centred = "" if covered.has_poles or source.tags else ", taken as centred on the horizon"
        return Layout("stereo pair", pair, covered, note=f"a stereo pair, read from one eye{centred}")
    return _single(source, source.whole)


def vetted(source: Source, layout: Layout) -> Layout:
    """The layout, with any doubt added to its note, if the image really is a full circle."""
    covered, (width, height) = layout.coverage, layout.parts[0].size
    if layout.faces:
        return layout
    if (named := projection(source.tags)) not in ("equirectangular", "cylindrical"):
        refusal = PhotoError if named in FLAT_PROJECTIONS else UnusableImageError
        raise refusal(f"its projection is {named}: convert it to equirectangular")
    if 360 * (1 - covered.span) > WIDEST_GAP_DEG:
        refusal = PhotoError if covered.span <= 0.5 else UnusableImageError
        raise refusal(
            f"a sweep of {360 * covered.span:.0f}°, not a full panorama; --as panorama fills the gap"
        )
    if tagged_coverage((width, height), source.tags):
        return layout

    stretched = covered.has_poles and layout.kind != "stereo pair" and not is_two_to_one((width, height))
    if stretched and abs(width / height - VIDEO_FRAME) > 0.01:
        raise PhotoError(f"a photo: {width}x{height} pixels is not 2:1; {IF_PANORAMA}")
    odds = wrapping_odds(source.part(layout.parts[0], (PREVIEW_WIDTH, PREVIEW_WIDTH // 2)), covered.has_poles)
    odds -= STRETCHED_HANDICAP if stretched else 0 if covered.has_poles else BAND_HANDICAP
    if odds > DOUBT:
        return layout
    if odds > 0:
        doubt = (
            "taken for a panorama, though its edges hardly show that it wraps around: check that it is one"
        )
        return layout._replace(note="; ".join(filter(None, [layout.note, doubt])))
    what = (
        "a stereo pair of photos, or of half spheres"
        if layout.kind == "stereo pair"
        else "a photo, or a part of a circle"
    )
    raise PhotoError(
        f"{what}: its right edge does not continue into its left; {IF_PANORAMA}",
        doubtful=not stretched and (odds > -DOUBT or width > 3 * height or layout.kind == "stereo pair"),
    )


def _single(source: Source, box: Box) -> Layout:
    """One picture, placed by its tags or else by its shape."""
    tagged = tagged_coverage(box.size, source.tags)
    covered = tagged or assumed_coverage(box.size, source.tags)
    if box != source.whole:
        note = "its padding is cropped"
    elif covered.span < 1:
        note = "a sweep with a gap, which is filled"
    elif tagged or is_two_to_one(box.size):
        note = ""
    elif covered.has_poles:
        note = "not 2:1, and taken as a stretched sphere"
    else:
        note = "a band that no tags place, taken as centred on the horizon"
    kind = (
        "cylinder" if covered.cylindrical else "sphere" if covered.has_poles and covered.span == 1 else "band"
    )
    return Layout(kind, (box,), covered, note=note)  # type: ignore[arg-type]


def _cube(source: Source, strict: bool) -> Layout | None:
    if not (squares := cube.squares(source)):
        return None
    for file in source.skybox:
        with opened(file) as picture:
            if len(set(upright_size(picture))) > 1:
                raise UnusableImageError(f"named like a cube map's six faces, but {file.name} is not square")
    fit = cube.fit(source.squares(squares.parts, cube.SIDE), squares.turns)
    if fit.close and fit.clear:
        return Layout(
            "cube map", squares.parts, whole_sphere(source.tags), fit.faces, "a cube map, read as a sphere"
        )
    if source.skybox or (strict and squares.certain):
        raise UnusableImageError(
            "a cube map whose faces fit together in no one order; convert it to equirectangular"
        )
    return None


def _is_too_small(source: Source) -> bool:
    width, height = source.size
    is_sliver = 360 * height / width < LOWEST_BAND_DEG and not source.tags
    return not source.skybox and (width < MIN_WIDTH or is_sliver)


def _too_small(source: Source) -> str:
    return "{}x{} pixels is too small for a panorama".format(*source.size)
