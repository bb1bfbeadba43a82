"""Reusing rows of earlier runs' tables, so that a batch with one new image decodes and describes only that.

Snakemake deletes a job's outputs before it runs the job, so they are first moved aside.
"""

import json
import secrets
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from whichway.io.files import write_text

if TYPE_CHECKING:
    from whichway.io.arrays import Descriptors

FOLDER = "work/earlier"
# The folders of such tables, and what names a row.
KEYS = {"inspected": "stamp", "levelled": "stamp", "features": "content"}
UNREADABLE = (OSError, ValueError, KeyError, IndexError)  # such a table is passed over


def set_aside(results: Path, outputs: Iterable[Path]) -> None:
    """Before any job starts, move those of the outputs to be remade that have reusable rows."""
    (results / FOLDER / "index.json").unlink(missing_ok=True)
    for file in outputs:
        for kind in KEYS:
            if file.is_relative_to(results / "work" / kind) and file.is_file():
                (results / FOLDER / kind).mkdir(parents=True, exist_ok=True)
                file.rename(results / FOLDER / kind / f"{secrets.token_hex(8)}.parquet")


class Earlier:
    """The reusable tables in a results folder."""

    def __init__(self, results: Path) -> None:
        import pandas as pd

        from whichway.io.feature_tables import Features

        self.results = results
        self._table = cache(lambda file: pd.read_parquet(results / file))
        self._features = cache(lambda file: Features.read([results / file]))

    def row(self, stamp: str) -> dict[str, Any] | None:
        """What `inspect` or `level` found of the image with this stamp."""
        for file in self._index.get(stamp, []):
            with suppress(*UNREADABLE):
                return self._table(file)[self._table(file).stamp == stamp].iloc[0].to_dict()
        return None

    def descriptors(self, content: str, recipes: Mapping[str, str]) -> "Descriptors":
        """Those of an image's features that some table holds under the same recipe."""
        found: Descriptors = {}
        for file in self._index.get(content, []):
            with suppress(*UNREADABLE):
                theirs = self._features(file).tables[0].metadata["recipes"]
                names = [name for name in recipes.keys() - found if theirs.get(name) == recipes[name]]
                found |= {k: v[0] for k, v in self._features(file).descriptors([content], names).items()}
        return found

    @cached_property
    def _index(self) -> dict[str, list[str]]:
        """The tables that hold each key. The first job of a run makes it for the others."""
        import pyarrow.parquet as pq

        saved = self.results / FOLDER / "index.json"
        with suppress(*UNREADABLE):
            return json.loads(saved.read_bytes())
        index: dict[str, list[str]] = {}
        for kind, key in KEYS.items():
            for folder in ("work", FOLDER):
                for file in (self.results / folder / kind).rglob("[!.]*.parquet"):
                    with suppress(*UNREADABLE), pq.ParquetFile(file) as table:
                        for name in table.read([key])[key].unique().to_pylist():
                            index.setdefault(name, []).append(str(file.relative_to(self.results)))
        write_text(saved, json.dumps(index))
        return index
