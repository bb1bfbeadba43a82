"""The first look at a panorama: that it is one, and a name for its pixels, whatever its file is called."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from whichway.io.array_files import content_digest
from whichway.io.arrays import Array, Image
from whichway.io.duplicates import panorama_signature
from whichway.io.files import digest, file_digest
from whichway.io.hdr import HDR_FORMATS
from whichway.panorama.layout import Layout
from whichway.panorama.reading import assembled, decoded
from whichway.panorama.recognition import recognise
from whichway.panorama.source import PREVIEW_WIDTH, Source


class Identity(NamedTuple):
    preview: Image
    content: str  # the same for the same pixels, on any processor
    signature: Array  # alike for copies
    note: str  # what was assumed or done in reading it, for the user; usually empty


def identify(image: Path | Image, trusted: bool = False) -> Identity:
    """Raises UnusableImageError unless it is a panorama. `trusted` is the user's word that it is."""
    source = Source(image)
    layout = recognise(source, trusted)
    pictures = decoded(source, layout, PREVIEW_WIDTH)
    preview = assembled(pictures, layout, PREVIEW_WIDTH)
    return Identity(
        preview, _content(source, layout, pictures, preview), panorama_signature(preview), layout.note
    )


def _content(source: Source, layout: Layout, pictures: list[Image], preview: Image) -> str:
    """Hashes nothing that floating point has resampled or tone-mapped, since processors round differently."""
    if source.format in HDR_FORMATS and isinstance(source.image, Path):
        pixels = "".join(map(file_digest, source.skybox or [source.image]))
    elif layout.rolls and not (layout.coverage.pitch_deg or layout.coverage.roll_deg):
        return content_digest(preview)
    else:
        pixels = content_digest(np.stack(pictures))
    placing = digest([layout.faces, [f"{value:.4f}" for value in layout.coverage]])
    return content_digest(np.array([pixels, placing], "S"))
