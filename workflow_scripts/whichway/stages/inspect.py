"""Decoding each panorama once, to learn whether it can be used and to know it by its pixels."""

from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import PIL.Image

from whichway.config.cores import in_parallel
from whichway.errors import UnusableImageError
from whichway.io.arrays import Image
from whichway.io.files import digest, image_digest
from whichway.panorama.identity import identify
from whichway.workflow.code import code_digest
from whichway.workflow.earlier import Earlier

BLANK = {"content": "", "signature": b"", "preview": b"", "note": "", "file_digest": "", "stamp": ""}


def inspect(images: pd.DataFrame, earlier: Earlier | None = None, trusted: bool = False) -> pd.DataFrame:
    """Adds content, reason, signature (alike for copies), preview (a small JPEG) and note (for the summary).

    A file also gets its file_digest, and a stamp by which a later run knows that it need not be decoded.
    `trusted` takes every image for a panorama, even if it looks like a photo.
    """

    def examine(image: Path | Image, listed: str) -> dict[str, Any]:
        try:
            return BLANK | {"reason": ""} | _examined(image, listed, earlier, trusted)
        except UnusableImageError as error:
            return BLANK | {"reason": str(error)}

    rows = list(zip(images.image, images.get("stamp", images.path), strict=True))
    return images.assign(
        **pd.DataFrame(in_parallel(lambda row: examine(*row), rows), images.index, [*BLANK, "reason"])
    )


def _examined(image: Path | Image, listed: str, earlier: Earlier | None, trusted: bool) -> dict[str, Any]:
    known = {}
    if earlier and isinstance(image, Path):
        status = image.stat()
        stamp = digest([code_digest(__name__), image, listed, trusted, status.st_size, status.st_ctime_ns])
        if row := earlier.row(stamp):
            return {column: row[column] for column in BLANK}
        known = {"stamp": stamp, "file_digest": image_digest(image)}
    found = identify(image, trusted)._asdict()
    return (
        known | found | {"signature": found["signature"].tobytes(), "preview": preview_jpeg(found["preview"])}
    )


def preview_jpeg(preview: Image) -> bytes:
    PIL.Image.fromarray(preview).save(content := BytesIO(), "JPEG", quality=85)
    return content.getvalue()


class Previews(dict[str, bytes]):
    """The small JPEGs of inspected panoramas, by content: what figures, the report and the model show."""

    @classmethod
    def read(cls, files: Sequence[Path]) -> "Previews":
        tables = (pd.read_parquet(file, columns=["content", "preview"]) for file in files)
        return cls(row for table in tables for row in table.itertuples(index=False))

    def image(self, content: str) -> Image:
        return np.array(PIL.Image.open(BytesIO(self[content])))
