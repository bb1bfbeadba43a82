"""Which of the files that earlier runs wrote may stay. A run on panoramas leaves those on objects alone."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import pandas as pd

from whichway.io.files import image_digest
from whichway.io.vectors import VectorFile
from whichway.stages.features import is_current
from whichway.workflow import earlier

ON_OBJECTS = re.compile(
    r"[^/]+/canonical/|work/(features|photos)/[^/]+/objects/|demo/objects/|\.work/\w+/objects\."
)
LASTING = re.compile(r"\w+/model/|work/(vocabularies|backbones)/")
MADE_FROM = {"panoramas": "panoramas.parquet", "objects": "canonical/photos.parquet"}  # in a method's folder


@dataclass(frozen=True)
class ThisRun:
    results: Path
    examined: pd.DataFrame  # a row for each image that it decoded
    unexamined: Collection[str]  # the paths that it left out by their names alone
    methods: dict[str, list[str]]  # those that ran, on panoramas and on objects
    given: list[Path]
    planned: Collection[str]  # its jobs' outputs and logs
    _sound: dict[Path, bool] = field(default_factory=dict)

    def keeps(self, file: Path) -> bool:
        path = file.relative_to(self.results)
        name = path.as_posix()
        kind = "objects" if ON_OBJECTS.match(name) else "panoramas"
        is_planned = not self._current.isdisjoint(map(str, [path, *path.parents]))
        if is_planned or not self.methods[kind] or LASTING.match(name):
            return True
        if name.startswith("work/features/"):
            return str(path.parent) not in self._folders and self._is_reusable(file)
        was_given = any(map(file.resolve().is_relative_to, self.given))
        return was_given or self._holds_nothing_gone(path.parts[0], kind)

    @cached_property
    def _current(self) -> set[str]:
        # The stage `fronts` declares only its index, and looks after the files beside it.
        return {*self.planned, *(name.removesuffix("/index.json") for name in self.planned)}

    @cached_property
    def _folders(self) -> set[str]:
        return {name.rpartition("/")[0] for name in self._current}

    @cached_property
    def _present(self) -> set[tuple[str, str]]:
        return set(zip(self.examined.path, self.examined.content, strict=True))

    def _holds_nothing_gone(self, method: str, kind: str) -> bool:
        """Whether this is another method, and every image of its results is still there, unchanged."""
        table = self.results / method / MADE_FROM[kind]
        if table not in self._sound:
            is_another = method not in [*self.methods[kind], "work"] and table.exists()
            self._sound[table] = is_another and not self._has_lost_any(pd.read_parquet(table))
        return self._sound[table]

    def _has_lost_any(self, table: pd.DataFrame) -> bool:
        decoded = {file.resolve() for file in self.examined.image}
        for row in table.drop_duplicates("path").itertuples():
            if (row.path, row.content) not in self._present:
                file, digest = (self.results / row.root / row.path).resolve(), getattr(row, "file_digest", "")
                if not file.is_file() or file in decoded or digest not in ("", image_digest(file)):
                    return True
        return False

    def _is_reusable(self, file: Path) -> bool:
        """Whether another method's or an excluded category's feature table is worth keeping."""
        try:
            table = VectorFile(file)
            rows = set(zip(table.column("path"), table.column("content"), strict=True))
            is_whole = all(path in self.unexamined for path, _ in rows - self._present)
            return bool(rows) and is_whole and is_current(table)
        except earlier.UNREADABLE:
            return False
