"""What a run says of each panorama: its heading, which the user may have edited, and the pixels it is for."""

import math
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow.parquet as pq

from whichway.config.methods import UNKNOWN
from whichway.errors import WhichwayError
from whichway.io.sheets import read_sheet, with_paths
from whichway.panorama.pose import LEVEL, Pose, Tilt, correction

COLUMNS = ("path", "root", "content", "file_digest", "heading_deg", "front_deg", "note", *Pose._fields)
UNALIGNED = "unaligned.parquet"  # beside the run's table


class Panorama(NamedTuple):
    """A panorama and its front. `content` and `file_digest` say what the heading is for; "" if unknown."""

    path: str  # its name in tables, and in the export's folders
    file: Path
    heading_deg: float | None  # None leaves it unturned
    mirrored: bool = False
    content: str = ""  # see panorama.identity
    file_digest: str = ""
    plain: bool = False  # whether it is known to be read as it is: see recognition.layout_of
    pose: Pose = Pose()  # as it was when the heading was found
    edited_tilt_deg: Tilt | None = None
    place: str = ""  # its kind of place, where that is known
    unaligned: bool = False  # whether its category was too small, so that headings.csv has no row for it

    @property
    def tilt_deg(self) -> Tilt | None:
        """The tilt to undo. None leaves that to the file's tags."""
        return self.edited_tilt_deg or correction(self.pose)

    @property
    def title(self) -> str:
        """The name of its room in a tour."""
        name = "view" if self.place in ("", UNKNOWN) else self.place.replace("_", " ")
        return name[0].upper() + name[1:]


def panoramas_table(home: Path) -> Path | None:
    """The table that goes with `home`/headings.csv, where `home` is OUT/<method>. 0.1.0 kept it in work/."""
    tables = home / "panoramas.parquet", home.parent / "work" / "models" / home.name / "placed.parquet"
    return next((table for table in tables if table.exists()), None)


def read_panoramas(table: Path, out: Path) -> dict[str, Panorama]:
    """A run's Parquet table by path, without the headings, which headings.csv gives.

    A place that looks alike all round has none there, so its panoramas get their most typical view here.
    """
    unaligned = _rows(table.with_name(UNALIGNED), "category") if table.with_name(UNALIGNED).exists() else []
    return {
        row["path"]: Panorama(
            row["path"],
            out / row["root"] / row["path"],
            finite(row.get("front_deg")) if finite(row.get("heading_deg")) is None else None,
            content=row["content"],
            file_digest=row.get("file_digest") or "",
            plain=row.get("note") == "",
            pose=pose_in(row),
            place=row.get("category", ""),
            unaligned="category" in row,
        )
        for row in [*_rows(table), *unaligned]
        if row["content"]
    }


def _rows(table: Path, *more: str) -> list[dict[str, Any]]:
    try:
        with pq.ParquetFile(table) as file:
            return file.read(
                [name for name in (*COLUMNS, *more) if name in file.schema_arrow.names]
            ).to_pylist()
    except (OSError, ValueError) as error:
        raise WhichwayError(f"{table} cannot be read ({error}). Run `whichway train` again.") from error


def with_headings(panoramas: dict[str, Panorama], file: Path) -> dict[str, Panorama]:
    """Those of the panoramas that have a row in a headings.csv, as it has them now; and the unaligned."""
    rows = read_sheet(file, ["path"], ["heading_deg", "mirrored", "pitch_deg", "roll_deg", "levelled"])
    if rows and not any("heading_deg" in row.cells for row in rows):
        raise WhichwayError(f"{file} has no column 'heading_deg'. Put it back, or train again.")
    listed: dict[str, Panorama] = {}
    for path, row in with_paths(rows, panoramas):
        panorama = panoramas[path]._replace(
            mirrored=bool(row.flag("mirrored")), place=row.text("category") or ""
        )
        if (heading_deg := row.angle_deg("heading_deg")) is not None:
            panorama = panorama._replace(heading_deg=heading_deg)
        pitch_deg, roll_deg = row.angle_deg("pitch_deg"), row.angle_deg("roll_deg")
        if (levelled := row.flag("levelled")) is not None and (pitch_deg, roll_deg) != (None, None):
            panorama = panorama._replace(
                edited_tilt_deg=(pitch_deg or 0, roll_deg or 0) if levelled else LEVEL
            )
        if listed.setdefault(path, panorama) != panorama:
            raise row.error(f"{path} has another heading in an earlier row. Remove one.")
    return listed | {path: each for path, each in panoramas.items() if each.unaligned and path not in listed}


def pose_in(row: dict[str, Any]) -> Pose:
    return Pose(**{name: row[name] for name in Pose._fields if row.get(name) is not None})


def finite(angle_deg: float | None) -> float | None:
    return float(angle_deg) if angle_deg is not None and math.isfinite(angle_deg) else None
