"""The lines on canonical views in a run's closing summary."""

from collections.abc import Iterator
from pathlib import Path

from whichway.report.wording import count

MOST_LINES = 20

Rows = list[dict[str, str]]


def canonical_lines(folder: Path, summary: Rows, tally: Rows) -> Iterator[str]:
    """From the rows of summary.csv and tally.csv in one method's folder."""
    firsts = [row for row in summary if row["mode"] == "1"]
    if not firsts:
        return
    yield f"{folder.parent.name}: canonical views"
    for row in firsts[:MOST_LINES]:
        notes = [f"share {float(row['share']):.0%}"]
        notes += [f"stability {float(row['stability']):.0%}"] if row["stability"] else []
        notes += [row[column] for column in ("verdict", "view_type") if row[column]]
        photos = " and ".join(
            count(n, noun) for noun in ("photo", "duplicate") if (n := int(row[f"{noun}s"]))
        )
        mode = f"first mode {row['path']} ({', '.join(notes)})"
        yield f"  {row['category']}: {photos}, {row['finding']}; {mode}"
    if len(firsts) > MOST_LINES:
        yield f"  and {len(firsts) - MOST_LINES} more categories"
    if any(row["verdict"] for row in summary):
        counts = [f"{row['categories']} {row['view_type']}" for row in tally if row["categories"] != "0"]
        yield f"  By your verdicts: {', '.join(counts)}"
    if outdated := sum(row["verdict"] == "outdated" for row in summary):
        yield f"  Verdicts not counted, because their modes have changed: {outdated}"
    yield f"  Tables and collages: {folder}"
