"""`whichway export`."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, Literal

from whichway.cli.exportable import Origin, find_origin, new_collection, own_collection
from whichway.cli.progress import progress_bar
from whichway.cli.skipped import Skipped
from whichway.config.cores import usable_cores
from whichway.config.loading import load_config, read_settings
from whichway.errors import WhichwayError
from whichway.export.folder import Collection, export_collection
from whichway.export.record import TRAINED
from whichway.workflow.exports import note_export
from whichway.workflow.folder import locked


def export(
    source: Path,
    new: list[Path],
    destination: Path | None,
    chosen: dict[str, Any],
    method: str | None = None,
    place: str | None = None,
    kind: Literal["panorama"] | None = None,
    configfile: Path | None = None,
    cores: int | None = None,
) -> None:
    """`source` is a run's folder or a model's. `chosen` has the export settings that options gave."""
    if place and not new:
        raise WhichwayError("--place is for new panoramas. Give their files or folders after OUT.")
    origin, own = find_origin(source, method), read_settings(configfile) if configfile else {}
    if own.get("level") is False:  # the last run's `level` is in its headings already
        chosen = chosen | {"level": False}
    settings = load_config({"export": origin.settings.get("export", {})}, own, {"export": chosen}).export
    _check_destination(destination or origin.default_destination, new or origin.inputs)
    skipped, done = Skipped(), count(1)
    with ExitStack() as locks:
        if origin.home:
            locks.enter_context(locked(origin.home.parent))
        found = new_collection(origin, new, kind, place, skipped) if new else own_collection(origin, skipped)
        destination = destination or _default_destination(origin, found)
        locks.enter_context(_claimed(destination))
        with progress_bar("panoramas") as on_progress:
            total, threads = len(found.panoramas), cores or usable_cores()
            outcome = export_collection(
                found, destination, settings, threads, lambda: on_progress(next(done), total)
            )
        if origin.home and not new and destination.resolve() != origin.default_destination.resolve():
            note_export(origin.home.parent, destination, origin.home.name)
        for path, reason in sorted(outcome.skipped.items()):
            skipped(path, reason)
        if not (exported := total - len(outcome.skipped)):
            raise WhichwayError(f"None of the {skipped.count} panoramas can be exported.")
        print(f"Exported {exported} of {exported + skipped.count} panoramas to {destination}")
        for line in outcome.summary():
            print(line)


def _check_destination(destination: Path, inputs: list[Path]) -> None:
    if destination.exists() and not destination.is_dir():
        raise WhichwayError(f"{destination} is a file. An export needs a folder.")
    for folder in inputs:
        if destination.resolve().is_relative_to(folder.resolve()):
            raise WhichwayError(
                f"{destination} lies inside {folder}, so what is exported would be taken for new panoramas. "
                "Choose a folder beside it with -o."
            )


def _default_destination(origin: Origin, collection: Collection) -> Path:
    """export/, but each further collection of new panoramas gets a folder of its own: export-2/ and so on."""
    first = origin.default_destination
    if collection.source == TRAINED:
        return first
    numbered = {int(each.name[7:]) for each in first.parent.glob("export-*") if each.name[7:].isdecimal()}
    folders = [first, *(first.with_name(f"export-{number}") for number in sorted(numbered))]
    for folder in folders:
        if collection.record(folder).own:
            return folder
    if all(each.source == TRAINED for each in collection.record(first).others):
        return first
    return first.with_name(f"export-{max(numbered, default=1) + 1}")


@contextmanager
def _claimed(folder: Path) -> Iterator[None]:
    """Wait for any other export to this folder, where the file system has locks. No file is left in it."""
    folder.mkdir(parents=True, exist_ok=True)
    handle = os.open(folder, os.O_RDONLY)
    try:
        with suppress(OSError):
            fcntl.flock(handle, fcntl.LOCK_EX)
        yield
    finally:
        os.close(handle)
