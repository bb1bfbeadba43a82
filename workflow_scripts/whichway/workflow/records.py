"""Which files in a results folder whichway wrote, and whether they are unchanged since.

Each has a record of its size and digest, at the same path under .work/written.
"""

import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from whichway.io.files import file_digest

STATE = ".work"  # the run's own bookkeeping, which also marks a results folder as ours
INTERMEDIATE = ("work", STATE)


@dataclass(frozen=True)
class Records:
    results: Path

    @property
    def folder(self) -> Path:
        return self.results / STATE / "written"

    def add(self, output: Path) -> None:
        """Record a file, or all in a folder."""
        for file in files_in(output):
            self._record(file).parent.mkdir(parents=True, exist_ok=True)
            self._record(file).write_text(f"{file.stat().st_size} {file_digest(file)}")

    def files(self) -> list[Path]:
        return [
            self.results / record.relative_to(self.folder).with_suffix("") for record in files_in(self.folder)
        ]

    def knows(self, file: Path) -> bool:
        return self._record(file).is_file()

    def is_unchanged(self, file: Path, by_size_alone: bool = False) -> bool:
        with suppress(OSError):
            size, _, digest = self._record(file).read_text().partition(" ")
            return size == str(file.stat().st_size) and (by_size_alone or digest == file_digest(file))
        return False

    def remove(self, file: Path) -> None:
        """Remove the file, its record, and any folders that this leaves empty."""
        for path, top in ((file, self.results), (self._record(file), self.folder)):
            path.unlink(missing_ok=True)
            with suppress(OSError):
                for folder in path.relative_to(top).parents[:-1]:
                    if [each.name for each in (top / folder).iterdir()] == [".snakemake_timestamp"]:
                        shutil.rmtree(top / folder)
                    else:
                        (top / folder).rmdir()

    def is_intermediate(self, file: Path) -> bool:
        return file.relative_to(self.results).parts[0] in INTERMEDIATE

    def remove_damaged(self, by_size_alone: bool = False) -> list[Path]:
        """Remove the intermediate files that have changed, to have them made again. No job may run."""
        present = (file for file in self.files() if self.is_intermediate(file) and file.exists())
        damaged = [file for file in present if not self.is_unchanged(file, by_size_alone)]
        for file in damaged:
            if file.suffix == ".jpg":  # Snakemake knows only its folder
                shutil.rmtree(file.parent, ignore_errors=True)
            file.unlink(missing_ok=True)
        return damaged

    def _record(self, file: Path) -> Path:
        return self.folder / f"{file.relative_to(self.results)}.sha256"


def files_in(output: Path) -> Iterator[Path]:
    """The file itself, or those below a folder, without hidden ones."""
    return (file for file in [output, *output.rglob("[!.]*")] if file.is_file())
