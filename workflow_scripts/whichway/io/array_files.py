"""Named arrays, such as a classifier's weights, in safetensors files."""

import hashlib
import json
import math
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from safetensors import safe_open
from safetensors.numpy import save_file

from whichway.io.arrays import Arrays
from whichway.io.files import atomic


def write_arrays(path: Path, arrays: Arrays) -> None:
    """safetensors has no type for text, so text goes into the file's metadata."""
    texts = {name: array.item() for name, array in arrays.items() if array.dtype.kind == "U"}
    numbers = {name: np.asarray(array, order="C") for name, array in arrays.items() if name not in texts}
    with atomic(path) as scratch:
        scratch.touch()
        usual_mode = scratch.stat().st_mode  # safetensors would let only the owner read it
        save_file(numbers, scratch, {"texts": json.dumps(texts)})
        scratch.chmod(usual_mode)


def read_arrays(path: Path, without: str | None = None) -> Arrays:
    """`without` is the prefix of arrays to leave unread."""
    if path.suffix == ".parquet":
        return _read_format1(path)
    with safe_open(path, "numpy") as file:
        names = [name for name in file.keys() if name.partition("/")[0] != without]  # noqa: SIM118
        texts = json.loads(file.metadata()["texts"])
        return {name: file.get_tensor(name) for name in names} | {k: np.array(v) for k, v in texts.items()}


def _read_format1(path: Path) -> Arrays:
    """The metadata gives each array's type and shape, and the rows hold their bytes in that order."""
    with pq.ParquetFile(path) as file:
        layout = json.loads(file.metadata.metadata[b"arrays"])
        data = pa.BufferReader(b"".join(cell.as_buffer() for cell in file.read()["bytes"]))
    return {
        name: np.frombuffer(data.read_buffer(math.prod(shape) * np.dtype(kind).itemsize), kind).reshape(shape)
        for name, kind, shape in layout
    }


def prefixed(prefix: str, arrays: Arrays) -> Arrays:
    """Lets several sets of arrays share one file."""
    return {f"{prefix}/{name}": array for name, array in arrays.items()}


def under(prefix: str, arrays: Arrays) -> Arrays:
    """Undoes `prefixed`."""
    start = f"{prefix}/"
    return {name.removeprefix(start): array for name, array in arrays.items() if name.startswith(start)}


def content_digest(array: np.ndarray) -> str:
    """A name for an array's values, such as an image's pixels."""
    return hashlib.sha256(repr(array.shape).encode() + array.tobytes()).hexdigest()[:32]
