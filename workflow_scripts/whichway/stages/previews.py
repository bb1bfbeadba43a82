"""Small copies of the panoramas, by content: what figures, the report and the model show."""

from pathlib import Path

from whichway.io.arrays import Image
from whichway.io.decoding import read_photo


def preview_file(results: Path, content: str) -> Path:
    return results / "work" / "cache" / "previews" / f"{content}.jpg"


def read_preview(results: Path, content: str) -> Image:
    return read_photo(preview_file(results, content))
