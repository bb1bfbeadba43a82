"""Writing files so that a reader, or a crash, never meets half of one."""

import hashlib
import json
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from whichway.io.companions import files_of


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a scratch path, with the same suffix, that takes the place of `path` once it is written."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{secrets.token_hex(8)}.partial{path.suffix}")
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    with atomic(path) as scratch:
        scratch.write_text(text, encoding="utf-8")


def digest(value: object) -> str:
    """A short name for any JSON value, the same on every machine."""
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()[:16]


def file_digest(path: Path) -> str:
    """A name for a file's content."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:32]


def image_digest(path: Path) -> str:
    """A name for an image file's content, with that of its sidecar and of a skybox's other faces."""
    digests = [file_digest(Path(name)) for name in files_of(str(path), os.path.isfile)]
    return digests[0] if len(digests) == 1 else digest(digests)
