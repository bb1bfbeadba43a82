"""Where exported files go: never two in one place, never outside the destination, never on another's file."""

import unicodedata
from collections.abc import Callable, Iterable
from pathlib import Path, PurePosixPath

from whichway.errors import WhichwayError


class Names:
    """Gives out names of files. One that is taken, even on a disk that ignores case, gets a number."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = set(map(_folded, taken))

    def free(self, wanted: str) -> str:
        name, number = wanted, 1
        while _folded(name) in self._taken:
            number += 1
            name = str(PurePosixPath(wanted).with_stem(f"{PurePosixPath(wanted).stem}~{number}"))
        self._taken.add(_folded(name))
        return name

    def of_pictures(
        self, folder: str, paths: Iterable[str], keeps_format: Callable[[str], bool]
    ) -> dict[str, str]:
        """The name of each path's picture in this folder: its own, with .jpg added if its format changes."""
        order = sorted((not keeps_format(path), path) for path in paths)
        return {path: self.free(f"{folder}/{path}{'.jpg' * renamed}") for renamed, path in order}


def check_originals(originals: Iterable[Path], destination: Path) -> None:
    inside = destination.resolve()
    for original in originals:
        if (real := original.resolve()).is_relative_to(inside):
            raise WhichwayError(
                f"Exporting could overwrite the original {real}. Move the originals out of {destination}."
            )


def check_targets(files: Iterable[str], destination: Path) -> None:
    inside = destination.resolve()
    for folder in {PurePosixPath(file).parent for file in files}:
        if not (destination / folder).resolve().is_relative_to(inside):
            raise WhichwayError(
                f"{destination / folder} leads outside {destination}. Remove the link, or mend the path."
            )


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
