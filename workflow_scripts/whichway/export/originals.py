"""Checking originals before anything is made from them, so that no heading is applied to other pixels."""

from collections.abc import Iterator
from contextlib import contextmanager

import cv2

from whichway.errors import UnusableImageError
from whichway.export.headings import Panorama
from whichway.io.decoding import opened
from whichway.io.files import image_digest


def verified(panorama: Panorama) -> tuple[Panorama, int]:
    """The panorama with its file's present digest, and its number of pixels. Else an UnusableImageError."""
    if panorama.heading_deg is None:
        raise UnusableImageError("it has no heading")
    with opened(file := panorama.file) as picture:
        pixels, digest = picture.width * picture.height, image_digest(file)
    if digest != panorama.file_digest:
        from whichway.io.array_files import content_digest
        from whichway.panorama.identity import identify  # slow to load, and seldom needed

        identity = identify(file, trusted=True)
        # 0.1.0 named every panorama by its preview, even a tilted or an HDR one.
        if panorama.content not in (identity.content, content_digest(identity.preview)):
            raise UnusableImageError("its pixels have changed since its heading was found: train again")
    return panorama._replace(file_digest=digest), pixels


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
