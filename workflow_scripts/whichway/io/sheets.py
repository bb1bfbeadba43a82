"""The reader of users' CSV tables. Job planning calls it, so it does without pandas."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice
from pathlib import Path
from typing import TypeVar

from whichway.errors import WhichwayError, suggestion
from whichway.io.spelling import INVISIBLE, name_key, plain_path

T = TypeVar("T")

DELIMITERS = ",;\t|"
HEADER_WITHIN_ROWS = 30
FLAGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
MISSING = {"", "na", "n/a", "#n/a", "nan", "null"}  # what R, pandas and Excel put in a cell without a value
NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d{1,2})?")
FORMULA_GUARD = re.compile(r"^'(?='*[=+\-@\t\r])")  # as tables.csv_text writes it


@dataclass(frozen=True)
class Row:
    """One row. Every accessor gives None for an empty cell or an absent column."""

    sheet: Path
    line: int
    cells: Mapping[str, str]
    delimiter: str = ","

    def error(self, message: str) -> WhichwayError:
        return WhichwayError(f"{self.sheet}, line {self.line}: {message}")

    def text(self, column: str) -> str | None:
        return FORMULA_GUARD.sub("", self.cells.get(column, "").translate(INVISIBLE).strip()) or None

    def name(self, column: str) -> str | None:
        """Text by which rows are grouped. R's and Excel's marks for no value must not become a group."""
        text = self.text(column)
        return None if text in ("NA", "#N/A") else text

    def number(self, column: str) -> float | None:
        """A number with a decimal point or comma. One that may have a thousands separator is refused."""
        text = self.text(column) or ""
        separator = r"\." if self.delimiter == ";" else ","
        if re.fullmatch(rf"[+-]?[1-9]\d{{0,2}}{separator}\d{{3}}", text):
            raise self.error(
                f"{column} {text!r} could be a fraction or thousands. Remove the separator, or add a final 0."
            )
        return self._decimal(column)

    def angle_deg(self, column: str) -> float | None:
        """An angle between -360 and 360, with or without a degree sign, brought into (-180, 180]."""
        angle_deg = self._decimal(column, unit="°")
        if angle_deg is None or -180 < angle_deg <= 180:
            return angle_deg
        if abs(angle_deg) > 360:
            raise self.error(f"{column} {self.text(column)!r} is not between -360 and 360 degrees.")
        return round(angle_deg - 360 if angle_deg > 0 else angle_deg + 360, 10)

    def choice(self, column: str, choices: Mapping[str, T]) -> T | None:
        """The value of one of the lower-case keys of `choices`, written in any case."""
        text = name_key(self.text(column) or "")
        if text not in choices and text not in MISSING:
            raise self.error(f"{column} is {self.text(column)!r}; it must be one of {', '.join(choices)}.")
        return choices.get(text)

    def flag(self, column: str) -> bool | None:
        return self.choice(column, FLAGS)

    def _decimal(self, column: str, unit: str = "") -> float | None:
        text = name_key(self.text(column) or "").removesuffix(unit).strip().replace("−", "-")
        if text in MISSING:
            return None
        if not NUMBER.fullmatch(text):
            raise self.error(f"{column} {self.text(column)!r} is not a number. Write it like -12.5.")
        return float(text.replace(",", "."))


def with_paths(rows: Iterable[Row], known_paths: Iterable[str]) -> Iterator[tuple[str, Row]]:
    """Each row with the known path that its `path` cell names. An unknown one is an error."""
    known = set(known_paths)
    by_spelling = {plain_path(path): path for path in sorted(known)}
    for row in rows:
        written = row.text("path") or ""
        if written in known:
            yield written, row
        elif (plain := plain_path(written)) in by_spelling:
            yield by_spelling[plain], row
        elif written == "#NAME?":
            raise row.error("a spreadsheet took this path for a formula. Import the column into it as text.")
        else:
            name = plain.rpartition("/")[2]
            namesakes = [path for path in known if path.rpartition("/")[2] == name]
            hint = f" Did you mean {min(namesakes)!r}?" if namesakes else suggestion(plain, known)
            raise row.error(f"no image {written!r} in the input folder (paths are relative to it).{hint}")


def read_sheet(path: Path, required: Sequence[str], optional: Sequence[str] = ()) -> list[Row]:
    """The rows below the header: the first row that, split at some delimiter, has the required columns."""
    try:
        text = path.read_bytes().decode("utf-8-sig")
    except OSError as error:
        raise WhichwayError(f"{path} cannot be read: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise WhichwayError(f"{path} is not UTF-8 text. Save it as 'CSV UTF-8'.") from error
    header_line, delimiter, columns = _find_header(path, text, required, optional)
    rows = []
    for line, cells in _records(path, text, delimiter, strict=True):
        if line <= header_line or not "".join(cells).strip() or list(map(_column, cells)) == columns:
            continue
        row = Row(path, line, dict(zip(columns, cells, strict=False)), delimiter)
        if "".join(cells[len(columns) :]).strip():
            raise row.error(f"more cells than the header has. Put quotes around values with {delimiter!r}.")
        for column in required:
            if row.text(column) is None:
                raise row.error(f"{column} is empty. Fill it in, or remove the row.")
        rows.append(row)
    return rows


def _records(path: Path, text: str, delimiter: str, strict: bool) -> Iterator[tuple[int, list[str]]]:
    """Each record with the number of its first line."""
    lines, line = io.StringIO(text, newline=""), 1
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise Row(path, line, {}).error(f"not valid CSV ({error}). Check its quotation marks.") from error


def _find_header(
    path: Path, text: str, required: Sequence[str], optional: Sequence[str]
) -> tuple[int, str, list[str]]:
    """Line, delimiter and column names of the early row that has most of the wanted columns."""
    candidates = [
        (line, delimiter, list(map(_column, cells)))
        for delimiter in DELIMITERS
        for line, cells in islice(_records(path, text, delimiter, strict=False), HEADER_WITHIN_ROWS)
    ]
    wanted, advice = {*required, *optional}, f"It needs a header row with {', '.join(required)}"
    if not candidates:
        raise WhichwayError(f"{path} is empty. {advice}.")
    line, delimiter, columns = max(candidates, key=lambda row: (len(wanted.intersection(row[2])), -row[0]))
    if missing := [column for column in required if column not in columns]:
        found = ", ".join(columns)[:200]
        raise WhichwayError(f"{path} has no column {missing[0]!r}. {advice}; line {line} has {found!r}.")
    # Other columns are ignored, unless one looks like a misspelling whose values would be lost.
    header = Row(path, line, {})
    others = set(columns) - {*wanted, "score", "slope"}  # words in their own right, though close to `scope`
    for column in sorted(wanted):
        if columns.count(column) > 1:
            raise header.error(f"the column {column!r} appears twice. Remove one.")
        if column not in columns and (near := get_close_matches(column, others, n=1, cutoff=0.75)):
            raise header.error(f"is the column {near[0]!r} meant as {column!r}? Rename or remove it.")
    return line, delimiter, columns


def _column(cell: str) -> str:
    """'Heading (deg)' is heading_deg."""
    return "_".join(re.findall(r"[^\W_]+", cell.lower()))
