"""DINOv2-small (Oquab et al. 2023) on ONNX Runtime: an image in, its tokens out."""

from functools import cache, lru_cache
from threading import Lock
from typing import Any

import cv2
import numpy as np

from whichway.backbones.hub import HubFile, cached
from whichway.io.arrays import Array, Arrays, Image

PATCH = 14  # pixels
WEIGHTS = HubFile(
    "facebook/dinov2-small",
    "ed25f3a31f01632728cabb09d1542f84ab7b0056",
    "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1",
    megabytes=88,
)
GRAPH_VERSION = 2  # raise it with any change to graph.py
_loading = Lock()


def ensure_downloaded() -> Arrays:
    return cached(f"dinov2-small-{WEIGHTS.sha256[:12]}-{GRAPH_VERSION}", _build)


def _build() -> Arrays:
    from safetensors.numpy import load_file

    from whichway.backbones.graph import build_graph

    with WEIGHTS.fetched() as file:
        weights = load_file(file)
    return {
        "graph": np.frombuffer(build_graph(weights).SerializeToString(), np.uint8),
        "positions": weights["embeddings.position_embeddings"][0, 1:].reshape(37, 37, -1),
    }


def tokens(image: Image) -> tuple[Array, Array]:
    """The class token (384,) and patch tokens (rows, columns, 384) of an image with sides in multiples of 14.

    Each call uses one thread and releases the GIL; several threads may call at once. Images go one at a
    time because the 8-bit products take their scale from all that they are given.
    """
    last, _ = _run(image)
    return last[0], last[1:].reshape(len(image) // PATCH, -1, last.shape[1])


def patches_at_two_depths(image: Image) -> tuple[Array, Array]:
    """The patch tokens (rows·columns, 384) after 6 blocks, which tell of shape, and after all 12."""
    last, halfway = _run(image)
    return halfway[1:], last[1:]


def _run(image: Image) -> list[Array]:
    rows, columns = image.shape[0] // PATCH, image.shape[1] // PATCH
    patches = image.reshape(rows, PATCH, columns, PATCH * 3).swapaxes(1, 2).reshape(1, rows * columns, -1)
    with _loading:
        session, positions = _session(), _positions(rows, columns)
    return [
        each[0] for each in session.run(["last", "halfway"], {"patches": patches, "positions": positions})
    ]


@cache
def _session() -> Any:
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL  # built fused
    return onnxruntime.InferenceSession(
        ensure_downloaded()["graph"].tobytes(), options, ["CPUExecutionProvider"]
    )


@lru_cache(maxsize=64)
def _positions(rows: int, columns: int) -> Array:
    """The learned grid of position embeddings, resized bicubically: (1, rows·columns, 384)."""
    grid = ensure_downloaded()["positions"]
    identity = np.eye(len(grid))
    down, across = (
        cv2.resize(identity, (len(grid), n), interpolation=cv2.INTER_CUBIC) for n in (rows, columns)
    )
    return (across @ np.tensordot(down, grid, 1)).reshape(1, rows * columns, -1).astype(np.float32)
