"""The settings that the library and a saved model share. config.yaml explains each one."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar

from whichway.errors import WhichwayError

UNKNOWN = "unknown"  # the place of an image that fits none


class Strict:
    """Makes pydantic refuse unknown keys, without importing it."""

    __pydantic_config__: ClassVar = {"extra": "forbid"}


@dataclass(frozen=True)
class Views(Strict):
    count: int
    fov_deg: float
    width: int
    height: int
    pitch_deg: float = 0.0

    def __post_init__(self) -> None:
        if self.count % 4 or not 4 <= self.count <= 72:
            raise WhichwayError("count must be a multiple of 4 from 4 to 72, so that both axes lie on views")
        if not 10 <= self.fov_deg <= 120:
            raise WhichwayError("fov_deg must lie between 10 and 120")
        if not abs(self.pitch_deg) <= 45:
            raise WhichwayError("pitch_deg must lie between -45 and 45")
        if not (min(self.size) >= 64 and max(self.size) <= 2048):
            raise WhichwayError("width and height must lie between 64 and 2048")

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height


# What words are compared with. Washbasins, hobs and beds lie below the horizon.
WORD_VIEWS = Views(count=8, fov_deg=90, width=224, height=224, pitch_deg=-10)


@dataclass(frozen=True)
class Part(Strict):
    """An extractor, a learner or an aligner: its registered name or `module:Class`, and its options."""

    use: str
    options: dict[str, Any] = field(default_factory=dict)

    def files(self) -> list[Path]:
        """The files, such as weights, that its options name by absolute paths, or by their folder's."""
        paths = [
            Path(value) for value in self.options.values() if isinstance(value, str) and value.startswith("/")
        ]
        return [file for path in paths for file in sorted([path, *path.rglob("[!.]*")]) if file.is_file()]


@dataclass(frozen=True)
class Encoding(Strict):
    """All that decides an image's descriptors, but for what is learned."""

    views: Views
    extractors: dict[str, Part]  # by feature


@dataclass(frozen=True)
class Comparison(Strict):
    """How descriptors become a similarity."""

    terms: dict[str, tuple[str, float]]  # feature -> (kernel function, weight)
    exact_views: int
    rank: int


@dataclass(frozen=True)
class Search(Strict):
    """How one category's alignment is looked for."""

    aligner: Part
    learner: Part
    symmetry: str  # a type's name, or auto
    mirror: bool


@dataclass(frozen=True)
class SplitLabel:
    """What a user's tables say of one panorama's part in training. No true heading is among it."""

    group: str | None = None
    split: str | None = None
    pinned: bool = False
