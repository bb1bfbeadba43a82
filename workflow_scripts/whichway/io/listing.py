"""Which images a folder holds, and the category of each.

This runs whenever the Snakefile is parsed, so it opens no file and imports only the standard library.
"""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from whichway.errors import WhichwayError
from whichway.io.companions import files_of, skybox

IMAGE_SUFFIXES = frozenset(
    {"jpg", "jpeg", "jpe", "jfif", "mpo", "png", "webp", "tif", "tiff", "avif", "heic", "heif", "hif"}
    | {"hdr", "exr", "bmp", "gif", "ppm", "pgm"}
)
# Nobody means these as images, so leaving them out is no news.
SIDECAR_SUFFIXES = frozenset({"csv", "tsv", "json", "xml", "xmp", "txt", "md", "yaml", "yml", "aae"})
SYSTEM_NAMES = frozenset({"thumbs.db", "desktop.ini", "__macosx", "@eadir", "$recycle.bin"})
SUN360_LEVELS = ("indoor", "outdoor")


class ImageFile(NamedTuple):
    path: str  # relative to the listed folder, with /
    category: str
    size: int  # with its sidecar, and with the other faces of a skybox
    modified_ns: int  # of the last of them to change


class Listing(NamedTuple):
    images: list[ImageFile]  # sorted by path
    skipped: list[tuple[str, str]]  # path, reason


def list_images(root: Path, unsorted_too: bool = False) -> Listing:
    """Every image under `root`, through symbolic links too.

    A category is the first folder below `root`; images directly in it are one category, named after it.
    A skybox is listed once, by its front face.
    SUN360's indoor/ and outdoor/ level is passed over, and its unsorted `others` folders are skipped.
    """
    if not root.is_dir():
        raise WhichwayError(f"{root} {'is not a folder' if root.exists() else 'does not exist'}.")
    skipped: list[tuple[str, str]] = []
    files = list(_walk(str(root), "", (), skipped))
    categories = _categories({path.rpartition("/")[0] for path, _, _ in files}, root.resolve().name)
    images = []
    for path, size, modified_ns in files:
        if (category := categories[path.rpartition("/")[0]]) or unsorted_too:
            images.append(ImageFile(path, category or "others", size, modified_ns))
        else:
            skipped.append((path, "in one of SUN360's unsorted 'others' folders"))
    if not images:
        example = " Left out, for example: {} ({}).".format(*min(skipped)) if skipped else ""
        raise WhichwayError(
            f"{root} holds no images (JPEG, PNG, WebP, TIFF, AVIF, HEIC, Radiance HDR or OpenEXR).{example}"
        )
    return Listing(sorted(images), sorted(skipped))


def list_file(file: Path) -> Listing:
    """One file, as the listing of its folder would have it."""
    skipped: list[tuple[str, str]] = []
    found = _listed([file], "", (), lambda name: file.with_name(name).is_file(), skipped)
    return Listing([ImageFile(path, file.parent.name, *stamp) for path, *stamp in found], skipped)


def _walk(
    folder: str, prefix: str, ancestors: tuple[str, ...], skipped: list[tuple[str, str]]
) -> Iterator[tuple[str, int, int]]:
    """Path, size and time of each image under `folder`. Whatever is left out goes to `skipped`."""
    real = os.path.realpath(folder)
    if real in ancestors:
        skipped.append((prefix, "a link to a folder that contains it"))
        return
    try:
        entries = list(os.scandir(folder))
    except OSError as error:
        skipped.append((prefix or ".", f"the folder cannot be read: {error.strerror}"))
        return
    files = {entry.name for entry in entries if not entry.is_symlink() or Path(entry).exists()}
    yield from _listed(entries, prefix, (*ancestors, real), files.__contains__, skipped)


def _listed(
    entries: Iterable[os.DirEntry | Path],
    prefix: str,
    ancestors: tuple[str, ...],
    exists: Callable[[str], bool],
    skipped: list[tuple[str, str]],
) -> Iterator[tuple[str, int, int]]:
    """The same for some entries of a folder. `exists` tells whether that folder holds a name."""
    for entry in entries:
        name, path = entry.name.lower(), prefix + entry.name
        suffix = name.rpartition(".")[2]
        if name in SYSTEM_NAMES or name.startswith("._"):
            continue
        try:
            path.encode()
            if name.startswith("."):
                if suffix in IMAGE_SUFFIXES:
                    skipped.append((path, "a hidden file"))
            elif entry.is_dir():
                yield from _walk(os.fspath(entry), path + "/", ancestors, skipped)
            elif not entry.is_file():
                skipped.append((path, "a broken link" if entry.is_symlink() else "not a regular file"))
            elif suffix in IMAGE_SUFFIXES:
                if skybox(entry.name, exists)[:1] in ([], [entry.name]):
                    yield (
                        path,
                        *_stamp(Path(entry).with_name(name) for name in files_of(entry.name, exists)),
                    )
            elif suffix not in SIDECAR_SUFFIXES:
                skipped.append((path, "its extension is not that of a supported image format"))
        except UnicodeEncodeError:
            printable = os.fsencode(path).decode(errors="backslashreplace")
            skipped.append((printable, "its name is not valid UTF-8: rename it"))
        except OSError as error:
            skipped.append((path, f"cannot be read: {error.strerror}"))


def _stamp(files: Iterable[Path]) -> tuple[int, int]:
    statuses = [file.stat() for file in files]
    # A replacement can bring an old time of modification, but not an old time of change.
    return sum(each.st_size for each in statuses), max(
        max(each.st_mtime_ns, each.st_ctime_ns) for each in statuses
    )


def _categories(folders: set[str], root_name: str) -> dict[str, str | None]:
    """The category of each folder that holds images; None for SUN360's unsorted ones."""
    levels = {folder: folder.split("/")[:2] for folder in folders}
    nested = {tuple(parts) for parts in levels.values() if parts[0] in SUN360_LEVELS and len(parts) == 2}
    is_sun360 = bool(nested) or root_name in SUN360_LEVELS

    def category(parts: list[str]) -> str | None:
        name = parts[1] if tuple(parts) in nested else parts[0]
        if is_sun360 and name == "others":
            return None
        if tuple(parts) in nested and all((level, name) in nested for level in SUN360_LEVELS):
            return "_".join(parts)  # the inside of a church and its outside are two places
        return name or root_name

    return {folder: category(parts) for folder, parts in levels.items()}
