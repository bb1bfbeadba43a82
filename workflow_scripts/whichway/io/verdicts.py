"""The user's tables of true views and of verdicts. They are read while planning: standard library only."""

from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple

from whichway.errors import WhichwayError, suggestion
from whichway.io.sheets import MISSING, Row, read_sheet, with_paths
from whichway.io.spelling import name_key

VIEW_TYPES = ("off-axis", "side", "frontal", "rear", "top", "other")
OUTDATED = "outdated"  # in summary.csv, which may come back as a table of verdicts
VERDICTS = {"accept": True, "accepted": True, "reject": False, "rejected": False, OUTDATED: None}

View = tuple[float, float] | str  # azimuth and elevation in degrees, or a name


class Verdict(NamedTuple):
    method: str | None  # None for any
    category: str
    mode: int
    path: str | None  # of the mode when its collage was judged
    accepted: bool
    view_type: str | None

    @property
    def cells(self) -> dict[str, object]:
        """Its row in a table of verdicts."""
        row = self._asdict() | {"verdict": "accept" if self.accepted else "reject"}
        return {column: cell or "" for column, cell in row.items() if column != "accepted"}


def read_views(file: Path, known_paths: Iterable[str]) -> dict[str, View]:
    """Each photo's true view, by path. If any row has angles, names are ignored."""
    rows = list(with_paths(read_sheet(file, ["path"], ["azimuth_deg", "elevation_deg", "view"]), known_paths))
    read = _angles if any(row.angle_deg("azimuth_deg") is not None for _, row in rows) else _name
    views: dict[str, View] = {}
    for path, row in rows:
        if (view := read(row)) and views.setdefault(path, view) != view:
            raise row.error(f"{path} is listed a second time, with another view. Keep one of the rows.")
    if rows and not views:
        raise WhichwayError(
            f"{file} gives no view. It needs the columns azimuth_deg and elevation_deg, or view."
        )
    return views


def _angles(row: Row) -> View | None:
    azimuth_deg, elevation_deg = row.angle_deg("azimuth_deg"), row.angle_deg("elevation_deg")
    if azimuth_deg is None and elevation_deg is None:
        return None
    if azimuth_deg is None or elevation_deg is None:
        raise row.error("a view needs both azimuth_deg and elevation_deg (0 for a level camera).")
    if abs(elevation_deg) > 90:
        raise row.error(f"elevation_deg {row.text('elevation_deg')!r} is not between -90 and 90 degrees.")
    return azimuth_deg, elevation_deg


def _name(row: Row) -> View | None:
    name = name_key(row.text("view") or "")
    return None if name in MISSING else name


def read_verdicts(file: Path, categories: Collection[str], methods: Collection[str]) -> list[Verdict]:
    """The verdicts in a table such as the report saves. Rows without a verdict are skipped."""
    rows = read_sheet(file, ["category", "mode"], ["method", "path", "verdict", "view_type"])
    if rows and not any("verdict" in row.cells for row in rows):
        raise WhichwayError(f"{file} has no column 'verdict'. Save it from the report.")
    verdicts: dict[tuple[str | None, str, int], Verdict] = {}
    for row in rows:
        method, category = _known(row, "method", methods), _known(row, "category", categories) or ""
        mode = row.number("mode")
        if mode is None or mode < 1 or mode % 1:
            raise row.error(f"mode is {row.text('mode')!r}; it must be 1, 2, 3...")
        accepted = row.choice("verdict", VERDICTS)
        view_type = row.choice("view_type", {name: name for name in VIEW_TYPES})
        if accepted is not None:
            path = row.text("path")
            verdict = Verdict(method, category, int(mode), path, accepted, view_type if accepted else None)
            if verdicts.setdefault(verdict[:3], verdict) != verdict:
                raise row.error(
                    f"mode {mode:g} of {category} has another verdict above. Keep one of the rows."
                )
    return list(verdicts.values())


def _known(row: Row, column: str, known: Collection[str]) -> str | None:
    """The known name that this cell spells, or None for an empty cell."""
    name = row.text(column)
    if name is None or name in known:
        return name
    if match := {name_key(each): each for each in known}.get(name_key(name)):
        return match
    raise row.error(f"there is no {column} {name!r}.{suggestion(name, known)}")
