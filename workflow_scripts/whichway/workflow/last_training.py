"""What the last finished `train` or `reproduce` in a folder was given. `canonical` may have run since."""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from whichway.io.files import write_text
from whichway.workflow.records import STATE

FILE = f"{STATE}/trained.json"


class LastTraining(NamedTuple):
    methods: list[str]
    pins_files: list[str]
    pinned: list[str]  # paths of panoramas

    @classmethod
    def of(cls, results: Path) -> "LastTraining":
        with suppress(OSError, ValueError):
            return cls(**json.loads((results / FILE).read_bytes()))
        return cls([], [], [])

    def save(self, results: Path) -> None:
        write_text(results / FILE, json.dumps(self._asdict()))
