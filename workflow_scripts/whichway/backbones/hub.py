"""Downloading a publisher's weights, and caching what is built from them."""

import errno
import hashlib
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import BadZipFile

import numpy as np

from whichway.errors import WhichwayError
from whichway.io.arrays import Arrays
from whichway.io.files import atomic

NO_LOCKS = {errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP}


def cached(name: str, build: Callable[[], Arrays]) -> Arrays:
    """The arrays that the user's cache keeps under `name`. If missing or damaged, they are built and kept.

    The file has checksums and appears whole, so jobs that start together need no lock.
    """
    path = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "whichway" / f"{name}.npz"
    with suppress(OSError, EOFError, ValueError, BadZipFile), path.open("rb") as file:
        return dict(np.load(file))
    try:
        with atomic(path) as scratch, scratch.open("wb") as output:
            arrays = build()
            np.savez(output, **arrays)  # type: ignore[arg-type]
    except OSError as error:
        raise WhichwayError(
            f"Cannot write {path} ({error}). Set XDG_CACHE_HOME to a folder that you can write to."
        ) from error
    return arrays


@dataclass(frozen=True)
class HubFile:
    """A file on the Hugging Face Hub, pinned by revision and checksum."""

    repository: str
    revision: str
    sha256: str
    megabytes: int
    name: str = "model.safetensors"
    instead: str = "choose the method `paper`, which needs no download"

    @property
    def identity(self) -> dict[str, str]:
        return {"repository": self.repository, "revision": self.revision, "sha256": self.sha256}

    def built(self, build: Callable[[Path], Arrays], name: str) -> Arrays:
        """What `build` makes of this file, from the cache. A changed `build` needs a new `name`."""

        def fetch_and_build() -> Arrays:
            with self.fetched() as path:
                return build(path)

        return cached(f"{Path(self.repository).name}-{self.sha256[:12]}-{name}", fetch_and_build)

    @contextmanager
    def fetched(self) -> Iterator[Path]:
        """Yield the checked file: the user's copy if WHICHWAY_BACKBONE is set, or else the hub's."""
        if folder := os.environ.get("WHICHWAY_BACKBONE"):
            copies = [Path(folder, below, self.name).expanduser() for below in (self.repository, "")]
            if not (copy := next(filter(self._is_intact, copies), None)):
                raise WhichwayError(
                    f"WHICHWAY_BACKBONE is {folder}, which holds no {self.name} of {self.repository} "
                    f"with the SHA-256 {self.sha256}. {self._by_hand}"
                )
            yield copy
            return
        with TemporaryDirectory() as spare:
            if not self._is_intact(path := self._download(spare)):
                path = self._download(spare, again=True)
                if not self._is_intact(path):
                    raise WhichwayError(f"{self.repository} arrived with a wrong SHA-256. {self._by_hand}")
            yield path

    def _download(self, spare: str, again: bool = False) -> Path:
        """Into Hugging Face's cache, or into `spare` if that lies on a file system without locks."""
        from huggingface_hub import hf_hub_download, try_to_load_from_cache

        file = self.repository, self.name
        if again or not try_to_load_from_cache(*file, revision=self.revision):
            print(f"Fetching {'/'.join(file)} ({self.megabytes} MB, once)", file=sys.stderr)
        try:
            try:
                return Path(hf_hub_download(*file, revision=self.revision, force_download=again))
            except OSError as error:
                if error.errno not in NO_LOCKS:
                    raise
                return Path(hf_hub_download(*file, revision=self.revision, cache_dir=spare))
        except Exception as error:  # the hub's client raises the errors of whichever HTTP library it uses
            cause = getattr(error, "strerror", None) or type(error).__name__
            raise WhichwayError(
                f"{self.repository} is not cached whole and could not be downloaded ({cause}). Run once "
                f"with a network, or {self.instead}. {self._by_hand}"
            ) from error

    def _is_intact(self, path: Path) -> bool:
        with suppress(FileNotFoundError), path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() == self.sha256
        return False

    @property
    def _by_hand(self) -> str:
        return (
            f"For an offline machine, run `hf download {self.repository} {self.name} --revision "
            f"{self.revision} --local-dir FOLDER/{self.repository}` elsewhere, copy FOLDER over, "
            "and set WHICHWAY_BACKBONE=FOLDER."
        )
