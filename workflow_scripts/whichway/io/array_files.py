"""Named arrays in a Parquet file: no pickle, and moved a piece at a time, so never copied whole."""

import hashlib
import json
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from whichway.config.cores import in_parallel
from whichway.io.arrays import Arrays
from whichway.io.files import atomic

PIECE_BYTES = 1 << 24


def write_arrays(path: Path, arrays: Arrays, compress: bool = True) -> None:
    """The file's metadata gives each array's type and shape; its rows hold their bytes, in that order."""
    layout = [(name, array.dtype.str, array.shape) for name, array in arrays.items()]
    schema = pa.schema([("bytes", pa.binary())], metadata={"arrays": json.dumps(layout)})
    options = {
        "compression": "zstd" if compress else None,
        "use_dictionary": False,
        "write_statistics": False,
    }
    with atomic(path) as scratch, pq.ParquetWriter(scratch, schema, **options) as writer:
        for array in arrays.values():
            for piece in _pieces(np.ascontiguousarray(array)):
                ends = np.array([0, len(piece)], np.int32)
                cell = pa.Array.from_buffers(pa.binary(), 1, [None, pa.py_buffer(ends), pa.py_buffer(piece)])
                writer.write_batch(pa.record_batch([cell], schema=schema))


def read_arrays(path: Path, without: str | None = None) -> Arrays:
    """`without` is the prefix of arrays to leave unread."""
    metadata = pq.read_metadata(path)
    layout = json.loads(metadata.metadata[b"arrays"])
    arrays = {name: np.empty(shape, dtype) for name, dtype, shape in layout}
    pieces = [(name, piece) for name, array in arrays.items() for piece in _pieces(array)]
    wanted = {name: array for name, array in arrays.items() if name.partition("/")[0] != without}

    def read(number: int) -> None:
        with pq.ParquetFile(path, metadata=metadata) as file:
            cell = file.read_row_group(number, use_threads=False)[0][0]
        pieces[number][1][:] = np.frombuffer(cell.as_buffer(), np.uint8)

    in_parallel(read, [number for number, (name, _) in enumerate(pieces) if name in wanted])
    return wanted


def _pieces(array: np.ndarray) -> list[np.ndarray]:
    flat = array.reshape(-1).view(np.uint8)
    return [flat[start : start + PIECE_BYTES] for start in range(0, len(flat), PIECE_BYTES)]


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
