"""Tables that the product writes: Parquet between stages, CSV for people."""

import re
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from whichway.io.files import atomic, write_text
from whichway.io.sheets import FORMULA_GUARD

HEADING_COLUMNS = ["path", "category", "heading_deg", "mirrored", "confidence", "symmetry"]
FORMULA_START = re.compile(r"'*[=+\-@\t\r]")
# An id or a file name, such as Street View's -Xy3abc.jpg, lacks the signs by which a formula calls anything.
ORDINARY_NAME = re.compile(r"[+\-@]([\w-]*|([\w .,/+@-]|\(\d+\))*\.[A-Za-z]\w*)")


def write_table(path: Path, table: pd.DataFrame) -> None:
    """Write Parquet or CSV, as the suffix says."""
    if path.suffix == ".csv":
        write_text(path, csv_text(table))
        return
    with atomic(path) as scratch:
        table.to_parquet(scratch, index=False)


def csv_text(table: pd.DataFrame, header: bool = True) -> str:
    """CSV text. A name that could act as a spreadsheet formula gets a leading apostrophe."""
    texts = table.select_dtypes(exclude=["number", "bool"]).columns
    guarded = {column: table[column].map(_as_text) for column in texts if not column.endswith("_deg")}
    return table.assign(**guarded).to_csv(
        index=False, header=header, lineterminator="\n", float_format="%.6g"
    )


def _as_text(cell: object) -> object:
    risky = isinstance(cell, str) and FORMULA_START.match(cell) and not ORDINARY_NAME.fullmatch(cell)
    return f"'{cell}" if risky else cell


def stacked(tables: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """One below the other. Empty ones are passed over, since their columns have no types."""
    filled = [table for table in tables if len(table)] or tables[:1]
    return pd.concat(filled, ignore_index=True) if filled else pd.DataFrame()


def read_written(file: Path) -> pd.DataFrame:
    """One of the product's CSV files. Names come back as they were, even 007 or NA."""
    names = ["method", "category", "path", "reason"]
    as_text = dict.fromkeys(names, lambda cell: FORMULA_GUARD.sub("", cell))
    return pd.read_csv(file, converters=as_text)
