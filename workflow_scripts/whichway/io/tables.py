"""Tables that the product writes: Parquet between stages, CSV for people."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from whichway.io.files import atomic, write_text
from whichway.io.sheets import FORMULA_GUARD

HEADING_COLUMNS = ["path", "category", "heading_deg", "mirrored", "confidence", "symmetry"]
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def write_table(path: Path, table: pd.DataFrame) -> None:
    """Write Parquet or CSV, as the suffix says."""
    if path.suffix == ".csv":
        write_text(path, csv_text(table))
        return
    with atomic(path) as scratch:
        table.to_parquet(scratch, index=False)


def csv_text(table: pd.DataFrame, header: bool = True) -> str:
    """CSV in which no name can run as a spreadsheet formula: such a name gets a leading apostrophe."""
    texts = table.select_dtypes(exclude=["number", "bool"]).columns
    guarded = {column: table[column].map(_as_text) for column in texts if not column.endswith("_deg")}
    return table.assign(**guarded).to_csv(
        index=False, header=header, lineterminator="\n", float_format="%.6g"
    )


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell


def read_tables(files: Sequence[Path]) -> pd.DataFrame:
    """Parquet files with the same columns, one below the other."""
    return pd.concat(map(pd.read_parquet, files), ignore_index=True)


def read_written(file: Path) -> pd.DataFrame:
    """One of the product's CSV files. Names come back as they were, even 007 or NA."""
    names = ["method", "category", "path", "reason"]
    as_text = dict.fromkeys(names, lambda cell: FORMULA_GUARD.sub("", cell))
    return pd.read_csv(file, converters=as_text)
