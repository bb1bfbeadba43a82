"""Images as callers give them: files, folders, arrays or PIL images, alone or several."""

import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import PIL.Image

from whichway.errors import WhichwayError
from whichway.io.arrays import Array, Image
from whichway.io.companions import skybox
from whichway.io.decoding import as_image
from whichway.io.listing import list_images

OneImage = str | os.PathLike | Array | PIL.Image.Image
Images = OneImage | Iterable[OneImage]


class Given(NamedTuple):
    name: str  # its `path` in a table
    image: Path | Image


def warn_of_skipped(path: str, reason: str) -> None:
    warnings.warn(f"{path} is left out: {reason}", stacklevel=2)


def warn_of_note(path: str, note: str) -> None:
    warnings.warn(f"{path}: {note}", stacklevel=2)


def given_image(image: OneImage) -> Path | Image:
    if not isinstance(image, str | os.PathLike):
        return as_image(image)
    if not Path(image).exists():
        raise WhichwayError(f"{image} does not exist.")
    return Path(image)


def given_images(images: Images, on_skip: Callable[[str, str], None] = warn_of_skipped) -> Iterator[Given]:
    """Files of a lone folder are named relative to it, other files as given, and arrays by position."""
    is_one = isinstance(images, str | os.PathLike | PIL.Image.Image) or getattr(images, "ndim", 0) in (2, 3)
    several: Iterable[OneImage] = [images] if is_one else images  # type: ignore[assignment, list-item]
    alone = isinstance(several, list | tuple) and len(several) == 1
    skyboxes: set[Path] = set()  # each counts once, however many of its faces are given
    for position, each in enumerate(several):
        image = given_image(each)
        if isinstance(image, np.ndarray):
            yield Given(str(position), image)
        elif image.is_dir():
            listing = list_images(image, unsorted_too=True)
            for skipped in listing.skipped:
                on_skip(*skipped)
            for file in listing.images:
                yield Given(file.path if alone else (image / file.path).as_posix(), image / file.path)
        elif not (faces := skybox(str(image), os.path.isfile)):
            yield Given(image.as_posix(), image)
        elif (front := Path(faces[0])) not in skyboxes:
            skyboxes.add(front)
            yield Given(front.as_posix(), front)
