"""Names for exported files: never two in one place, and never that of another's file."""

import unicodedata
from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath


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

    def of_pictures(self, folder: str, keeps_format: Mapping[str, bool]) -> dict[str, str]:
        """The name of each path's picture in this folder: its own, with .jpg added if its format changes."""
        order = sorted((not keeps, path) for path, keeps in keeps_format.items())
        return {path: self.free(f"{folder}/{path}{'.jpg' * renamed}") for renamed, path in order}


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
