"""Reading the product's own CSV files for a summary, without the half second of importing pandas."""

import csv
from pathlib import Path

from whichway.io.sheets import FORMULA_GUARD

Rows = list[dict[str, str]]


def read_rows(file: Path) -> Rows:
    """None, if there is no such file. Names come back as they were, without the guard against formulas."""
    if not file.exists():
        return []
    with file.open(encoding="utf-8", newline="") as text:
        rows = csv.DictReader(text, restval="")
        return [{name: FORMULA_GUARD.sub("", row[name]) for name in rows.fieldnames or []} for row in rows]
