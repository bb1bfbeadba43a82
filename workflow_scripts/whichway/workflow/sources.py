"""An input folder as job planning sees it: categories of files, in batches. No image is opened."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from whichway.io.files import digest
from whichway.io.listing import ImageFile


@dataclass(frozen=True)
class Source:
    root: Path = Path()  # absolute, or relative to the results folder
    images: list[ImageFile] = field(default_factory=list)
    batch_size: int = 1
    skipped: list[tuple[str, str]] = field(default_factory=list)  # path, reason
    labels: Path | None = None
    made_by: list[str] = field(default_factory=list)  # the demo's folder, which a rule must render first
    roots: dict[str, Path] = field(default_factory=dict)  # by path, where they have no `root` in common

    def __bool__(self) -> bool:
        return bool(self.images)

    @cached_property
    def categories(self) -> dict[str, list[ImageFile]]:
        """By the names of their folders in the results."""
        categories = defaultdict(list)
        for image in self.images:
            categories[image.category].append(image)
        return {folder_name(category): images for category, images in sorted(categories.items())}

    @cached_property
    def batches(self) -> dict[str, dict[str, list[ImageFile]]]:
        """By category, then by batch."""
        return {name: in_batches(images, self.batch_size) for name, images in self.categories.items()}

    def batch(self, wildcards: Any) -> dict[str, Any]:
        """One job's table of images. Their stamps make Snakemake notice a replaced file."""
        images = self.batches[wildcards.category][wildcards.batch]
        paths, stamps = [each.path for each in images], [f"{each.size} {each.modified_ns}" for each in images]
        root = [self.roots[path] for path in paths] if self.roots else self.root
        return {"path": paths, "category": images[0].category, "root": root, "stamp": stamps}

    def per_batch(self, folder: str, category: str | None = None) -> list[str]:
        """A table below this folder for each batch, of one category or of all."""
        chosen = {category: self.batches.get(category, {})} if category else self.batches
        return [f"{folder}/{name}/{batch}.parquet" for name, batches in chosen.items() for batch in batches]


def folder_name(category: str) -> str:
    """The category's own name where that is safe as a wildcard and in a scheduler's commands."""
    plain = re.sub(r"[^\w .-]|^[ .-]|[ .]$", "_", category[:60])
    return plain if plain == category else f"{plain}-{digest(category)[:8]}"


def in_batches(images: Iterable[ImageFile], size: int) -> dict[str, list[ImageFile]]:
    """Halve by the bits of the paths' hashes until each part is small enough.

    A new file then changes one batch, where batches by position would all shift.
    """
    batches = {}
    pending = [("b", [(int(hashlib.md5(each.path.encode()).hexdigest(), 16), each) for each in images])]
    while pending:
        name, hashed = pending.pop()
        if len(hashed) > size:
            shift = len(name) - 1
            pending += [
                (f"{name}{bit}", [one for one in hashed if one[0] >> shift & 1 == bit]) for bit in (1, 0)
            ]
        elif hashed:
            batches[name] = [image for _, image in hashed]
    return batches
