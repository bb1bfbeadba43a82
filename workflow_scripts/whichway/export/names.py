"""Where exported files go: never two in one place, never outside the destination, never on an original."""

import unicodedata
from collections.abc import Collection, Iterable
from pathlib import Path, PurePosixPath

from whichway.errors import WhichwayError


def output_names(paths: Iterable[str], suffixes: Collection[str]) -> dict[str, str]:
    """Each path's own name if it has one of these suffixes, and otherwise that name with .jpg added.

    Names that would coincide, even on a disk that ignores case, get a number.
    """

    def is_renamed(path: str) -> bool:
        return PurePosixPath(path).suffix.lower() not in suffixes

    def folded(name: PurePosixPath) -> str:
        return unicodedata.normalize("NFC", str(name)).casefold()

    names: dict[str, str] = {}
    taken: set[str] = set()
    for path in sorted(paths, key=lambda path: (is_renamed(path), path)):
        name = wanted = PurePosixPath(f"{path}.jpg" if is_renamed(path) else path)
        number = 1
        while folded(name) in taken:
            number += 1
            name = wanted.with_stem(f"{wanted.stem}~{number}")
        taken.add(folded(name))
        names[path] = str(name)
    return names


def check_targets(targets: Iterable[Path], destination: Path, originals: Iterable[Path]) -> None:
    """Refuse, before anything is written, a target that is an original or lies outside the destination."""
    inside = destination.resolve()
    protected = {original.resolve() for original in originals}
    for target in targets:
        if (real := target.resolve()) in protected:
            raise WhichwayError(f"Exporting would overwrite the original {real}. Export to another folder.")
        if not real.is_relative_to(inside):
            raise WhichwayError(f"{target} leads outside {destination}. Remove the link, or mend the path.")
