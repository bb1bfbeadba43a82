"""What a run says of each panorama: its heading, which the user may have edited, and the pixels it is for."""

import math
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow.parquet as pq

from whichway.errors import WhichwayError
from whichway.export.aim import Aim
from whichway.io.sheets import read_sheet, with_paths
from whichway.panorama.pose import LEVEL, Pose

COLUMNS = ("path", "root", "content", "file_digest", "heading_deg", "front_deg", "note", *Pose._fields)


class Placed(NamedTuple):
    """A panorama and its front. `content` and `file_digest` say what the heading is for; "" if unknown."""

    path: str  # relative to the folder of originals
    heading_deg: float | None
    mirrored: bool = False
    content: str = ""  # see panorama.identity
    file_digest: str = ""
    plain: bool = False  # whether it is known to be read as it is: see recognition.layout_of
    aim: Aim = Aim()


def read_panoramas(table: Path) -> list[dict[str, Any]]:
    """The rows of a run's Parquet table of panoramas, with those of COLUMNS that it has."""
    try:
        with pq.ParquetFile(table) as file:
            rows = file.read([name for name in COLUMNS if name in file.schema_arrow.names]).to_pylist()
    except (OSError, ValueError) as error:
        raise WhichwayError(f"{table} cannot be read ({error}). Run `whichway train` again.") from error
    return [row for row in rows if row["content"]]


def panoramas_table(home: Path) -> Path | None:
    """The table that goes with `home`/headings.csv, where `home` is OUT/<method>. 0.1.0 kept it in work/."""
    tables = home / "panoramas.parquet", home.parent / "work" / "models" / home.name / "placed.parquet"
    return next((table for table in tables if table.exists()), None)


def read_headings(file: Path, paths: Iterable[str] | None = None) -> dict[str, Placed]:
    """The rows of a headings.csv by path. If `paths` is given, a row that names another is an error."""
    rows = read_sheet(file, ["path"], ["heading_deg", "mirrored", "pitch_deg", "roll_deg", "levelled"])
    if rows and not any("heading_deg" in row.cells for row in rows):
        raise WhichwayError(f"{file} has no column 'heading_deg'. Put it back, or train again.")
    headings: dict[str, Placed] = {}
    for path, row in with_paths(rows, paths or [row.text("path") or "" for row in rows]):
        placed = Placed(path, row.angle_deg("heading_deg"), bool(row.flag("mirrored")))
        tilt_deg, levelled = (row.angle_deg("pitch_deg"), row.angle_deg("roll_deg")), row.flag("levelled")
        if levelled is not None and tilt_deg != (None, None):
            wanted_deg = (tilt_deg[0] or 0.0, tilt_deg[1] or 0.0) if levelled else LEVEL
            placed = placed._replace(aim=Aim(wanted_deg, wanted_deg))
        if headings.setdefault(path, placed) != placed:
            raise row.error(f"{path} has another heading in an earlier row. Remove one.")
    return headings


def placed_panoramas(file: Path, panoramas: list[dict[str, Any]]) -> list[Placed]:
    """Each row of the run's table, with the heading that its headings.csv `file` gives it now.

    A place that looks alike all round has no headings; its panoramas face their most typical view.
    """
    headings = read_headings(file, [row["path"] for row in panoramas])

    def placed(row: dict[str, Any]) -> Placed:
        given = headings.get(row["path"], Placed(row["path"], None))
        if given.heading_deg is None and row["path"] in headings and finite(row["heading_deg"]) is None:
            given = given._replace(heading_deg=finite(row["front_deg"]))
        digest, plain = row.get("file_digest") or "", row.get("note") == ""
        aim = Aim.of(Pose(**{name: row[name] for name in Pose._fields if row.get(name) is not None}))
        aim = aim._replace(wanted_deg=given.aim.wanted_deg or aim.found_deg)
        return given._replace(content=row["content"], file_digest=digest, plain=plain, aim=aim)

    return list(map(placed, panoramas))


def finite(angle_deg: float | None) -> float | None:
    return float(angle_deg) if angle_deg is not None and math.isfinite(angle_deg) else None
