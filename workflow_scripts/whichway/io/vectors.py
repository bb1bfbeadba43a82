"""Tables whose rows hold vectors, as list columns in Parquet. They move a row group at a time."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from whichway.io.arrays import Array, Arrays
from whichway.io.files import atomic


@dataclass(frozen=True)
class VectorTable:
    keys: pd.DataFrame  # the ordinary columns
    vectors: Arrays  # the list columns, each (rows, values)
    metadata: dict[str, Any]

    def column(self, name: str) -> Array:
        return self.keys[name].to_numpy()

    def take(self, name: str, rows: Array) -> Array:
        return self.vectors[name][rows]

    def write(self, path: Path, group_rows: int, compression: str | None = None) -> None:
        table = pa.Table.from_pandas(self.keys, preserve_index=False)
        for name, values in self.vectors.items():
            kind = pa.list_(pa.field("element", pa.from_numpy_dtype(values.dtype), False), values.shape[1])
            groups = np.split(values, range(group_rows, len(values), group_rows))
            lists = [pa.FixedSizeListArray.from_arrays(pa.array(each.ravel()), type=kind) for each in groups]
            table = table.append_column(pa.field(name, kind, False), pa.chunked_array(lists))
        table = table.replace_schema_metadata({"whichway": json.dumps(self.metadata)})
        plain = {"use_dictionary": False, "write_statistics": False, "write_page_checksum": True}
        with atomic(path) as scratch:
            pq.write_table(table, scratch, group_rows, compression=compression, **plain)


@dataclass(frozen=True)
class VectorFile:
    """A written VectorTable. Only the rows that are asked for are read."""

    path: Path

    @cached_property
    def metadata(self) -> dict[str, Any]:
        return json.loads(self._footer.metadata[b"whichway"])

    def column(self, name: str) -> Array:
        with self._open() as file:
            return file.read([name], use_threads=False)[0].to_numpy()

    def take(self, name: str, rows: Array) -> Array:
        groups, within = np.divmod(rows, self._footer.row_group(0).num_rows)
        with self._open() as file:
            kind = file.schema_arrow.field(name).type
            taken = np.empty((len(rows), kind.list_size), kind.value_type.to_pandas_dtype())
            for group in np.unique(groups):
                lists = file.read_row_group(group, [name], use_threads=False)[0].chunk(0)
                wanted = groups == group
                taken[wanted] = lists.values.to_numpy().reshape(len(lists), -1)[within[wanted]]
        return taken

    @cached_property
    def _footer(self) -> pq.FileMetaData:
        return pq.read_metadata(self.path)

    def _open(self) -> pq.ParquetFile:
        return pq.ParquetFile(self.path, metadata=self._footer, page_checksum_verification=True)
