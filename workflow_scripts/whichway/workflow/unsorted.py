"""Listing the files and folders that `orient` is given, as one category."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from whichway.errors import WhichwayError
from whichway.io.companions import skybox
from whichway.io.listing import ImageFile, list_file, list_images
from whichway.workflow.sources import Source

UNSORTED = "unsorted"


def list_unsorted(given: Sequence[Path], batch_size: int) -> Source:
    """Paths are relative to a lone folder. Otherwise they start with the name of the file or folder that
    was given, and with as many folders above it as tell namesakes apart."""
    lone, skipped = len(set(given)) == 1 and given[0].is_dir(), []
    found: dict[Path, tuple[Path, ImageFile]] = {}  # by file, so that one that is given twice counts once
    for each in sorted(set(given)):
        if each.is_dir():
            listing = list_images(each, unsorted_too=True)
            images = [(each / image.path, each, image) for image in listing.images]
            skipped += [(path if lone else f"{each.name}/{path}", why) for path, why in listing.skipped]
        else:
            images = list(_file(each, skipped))
        found = {file: (top, image) for file, top, image in images} | found
    if not found:
        raise WhichwayError("None of the files is an image." + " {}: {}.".format(*skipped[0]) * bool(skipped))
    levels = 0 if lone else 1
    while len(roots := _roots(found, levels)) < len(found):
        levels += 1
    renamed = [
        image._replace(path=path, category=UNSORTED)
        for path, (_, image) in zip(roots, found.values(), strict=True)
    ]
    return Source(Path(), sorted(renamed), batch_size, sorted(skipped), roots=roots)


def _file(file: Path, skipped: list[tuple[str, str]]) -> Iterator[tuple[Path, Path, ImageFile]]:
    if not file.exists():
        raise WhichwayError(f"{file} does not exist.")
    file = Path([*skybox(str(file), os.path.isfile), str(file)][0])  # a skybox goes by its front face
    listing = list_file(file)
    skipped += listing.skipped
    return ((file, file, image) for image in listing.images)


def _roots(found: dict[Path, tuple[Path, ImageFile]], levels: int) -> dict[str, Path]:
    """By path, the folder that it starts from: `levels` above what was given."""
    roots = {file: [top, *top.parents][: levels + 1][-1] for file, (top, _) in found.items()}
    return {file.relative_to(root).as_posix(): root for file, root in roots.items()}
