"""Checking originals before anything is made from them, so that no heading is applied to other pixels."""

from collections.abc import Iterator
from contextlib import contextmanager

import cv2

from whichway.errors import UnusableImageError
from whichway.export.headings import Panorama
from whichway.io.decoding import opened
from whichway.io.files import image_digest
from whichway.panorama.recognition import recognise
from whichway.panorama.source import Source

NO_HEADING = "Did not turn {number} of them, such as {example}: they have no heading."
CHANGED = (
    "Did not turn {number} of them, such as {example}: their pixels have changed since their headings were "
    "found. Run `train` or `orient` again."
)


def verified(panorama: Panorama) -> tuple[Panorama, int, str]:
    """The panorama as its file is now, its number of pixels, and a note if it has no heading.

    All that was known of other pixels is forgotten. Raises UnusableImageError if it cannot be read.
    """
    with opened(panorama.file) as picture:
        pixels, digest = picture.width * picture.height, image_digest(panorama.file)
    if digest != panorama.file_digest:
        from whichway.io.array_files import content_digest
        from whichway.panorama.identity import identify  # slow to load, and seldom needed

        identity = identify(panorama.file, trusted=True)
        # 0.1.0 named every panorama by its preview, even a tilted or an HDR one.
        if panorama.content not in (identity.content, content_digest(identity.preview)):
            recognise(Source(panorama.file))  # a photo may have taken its name
            return (
                Panorama(panorama.path, panorama.file, None, False, identity.content, digest),
                pixels,
                CHANGED,
            )
    return panorama._replace(file_digest=digest), pixels, NO_HEADING * (panorama.heading_deg is None)


@contextmanager
def skipping(path: str, skipped: dict[str, str]) -> Iterator[None]:
    """Note in `skipped` why this panorama failed in the block, and let the others go on."""
    try:
        yield
    except UnusableImageError as error:
        skipped[path] = str(error)
    except (MemoryError, cv2.error) as error:
        said = " ".join(str(error).split())
        lacks_memory = isinstance(error, MemoryError) or "Insufficient memory" in said or "bad_alloc" in said
        skipped[path] = "too large for the memory that is free" if lacks_memory else said
