"""Getting DINOv2-small's weights, and keeping the graph that is built from them."""

import hashlib
import os
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np

from whichway.errors import WhichwayError
from whichway.io.files import atomic


class Identity(NamedTuple):
    repository: str
    revision: str
    sha256: str


IDENTITY = Identity(
    "facebook/dinov2-small",
    "ed25f3a31f01632728cabb09d1542f84ab7b0056",
    "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1",
)
WEIGHTS, GRAPH, POSITIONS = "model.safetensors", "graph.onnx", "positions.npy"
GRAPH_VERSION = 2  # raise it with any change to backbone_graph.py


def ensure_downloaded() -> Path:
    """The folder of the built graph. The first call fetches and builds it, while other jobs wait."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    folder = cache / "whichway" / f"dinov2-small-{IDENTITY.sha256[:12]}-{GRAPH_VERSION}"
    if not _is_built(folder):
        from filelock import FileLock

        try:
            folder.mkdir(parents=True, exist_ok=True)
            with FileLock(folder / "lock"):
                if not _is_built(folder):
                    _build(checked_weights(), folder)
        except OSError as error:
            raise WhichwayError(
                f"Cannot keep DINOv2-small in {folder} ({error}). "
                "Set XDG_CACHE_HOME to a folder that you can write to."
            ) from error
    return folder


def checked_weights() -> Path:
    """The publisher's file, from the folder that WHICHWAY_BACKBONE names or else from the hub's cache."""
    folder = os.environ.get("WHICHWAY_BACKBONE")
    path = Path(folder).expanduser() / WEIGHTS if folder else _download()
    if not path.is_file():
        raise WhichwayError(f"WHICHWAY_BACKBONE is {folder}, which holds no {WEIGHTS}. {_by_hand()}")
    with path.open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() != IDENTITY.sha256:
            raise WhichwayError(
                f"{path.resolve()} is damaged or is not DINOv2-small: its SHA-256 is not {IDENTITY.sha256}. "
                f"Delete it and try again. {_by_hand()}"
            )
    return path


def _is_built(folder: Path) -> bool:
    return (folder / GRAPH).is_file() and (folder / POSITIONS).is_file()


def _download() -> Path:
    from huggingface_hub import hf_hub_download

    print(f"Fetching {IDENTITY.repository} (88 MB, once)", file=sys.stderr)
    try:
        return Path(hf_hub_download(IDENTITY.repository, WEIGHTS, revision=IDENTITY.revision))
    except Exception as error:  # the hub's client raises the errors of whichever HTTP library it uses
        raise WhichwayError(
            f"DINOv2-small is not cached and could not be downloaded ({type(error).__name__}). Run once "
            f"with a network, or choose the method `paper`, which needs no download. {_by_hand()}"
        ) from error


def _by_hand() -> str:
    return (
        f"For an offline machine, run `hf download {IDENTITY.repository} {WEIGHTS} "
        f"--revision {IDENTITY.revision} --local-dir FOLDER` elsewhere, copy FOLDER over, "
        "and set WHICHWAY_BACKBONE=FOLDER."
    )


def _build(weights_file: Path, folder: Path) -> None:
    from safetensors.numpy import load_file

    from whichway.backbones.graph import build_graph

    weights = load_file(weights_file)
    with atomic(folder / POSITIONS) as scratch:
        np.save(scratch, weights["embeddings.position_embeddings"][0, 1:].reshape(37, 37, -1))
    with atomic(folder / GRAPH) as scratch:
        scratch.write_bytes(build_graph(weights).SerializeToString())
