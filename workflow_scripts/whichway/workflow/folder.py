"""Claiming an output folder: it must be ours or empty, and one command uses it at a time."""

import fcntl
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from whichway.config.schema import Config
from whichway.errors import WhichwayError
from whichway.io.listing import SYSTEM_NAMES
from whichway.workflow.records import STATE


def check_output(out: Path, config: Config) -> None:
    for folder in (
        config.panoramas,
        config.like,
        config.photos,
        config.scenes,
        config.objects,
        *config.unsorted,
    ):
        if folder and out.resolve().is_relative_to(folder.resolve()):
            raise WhichwayError(
                f"The output folder {out} lies inside the input {folder}. Choose one beside it."
            )
    if out.exists() and not out.is_dir():
        raise WhichwayError(f"{out} is a file. The output must be a folder.")
    if out.exists() and not (out / STATE).is_dir():
        names = [each.name for each in out.iterdir()]
        if foreign := [name for name in names if name.lower() not in {".ds_store", *SYSTEM_NAMES}]:
            raise WhichwayError(
                f"{out} holds files that whichway did not write, such as {min(foreign)}. "
                "Choose a new or empty folder."
            )


@contextmanager
def locked(out: Path) -> Iterator[IO[str] | None]:
    """Wait for any other run on this folder. The system frees the lock of one that was killed.

    Yields None on a file system that has no locks.
    """
    (out / STATE).mkdir(parents=True, exist_ok=True)
    with (out / STATE / "lock").open("a") as lock:
        held: IO[str] | None = lock
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            print(f"Another run is using {out}. Waiting for it to end.", file=sys.stderr)
            fcntl.flock(lock, fcntl.LOCK_EX)
        except OSError:
            held = None
        yield held
