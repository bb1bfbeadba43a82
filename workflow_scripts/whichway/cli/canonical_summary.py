"""The lines on canonical views in a run's closing summary."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from whichway.cli.rows import Rows, read_rows
from whichway.report.wording import count, object_advice
from whichway.workflow.objects import CanonicalPlan

MOST_LINES = 20


def canonical_lines(plan: CanonicalPlan, folder: Path) -> Iterator[str]:
    """From the tables in one method's folder."""
    names = "summary", "tally", "objects", "gaps", "balanced"
    summary, tally, objects, gaps, balanced = (read_rows(folder / f"{name}.csv") for name in names)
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
        own = ([each for each in rows if each["category"] == row["category"]] for rows in (objects, gaps))
        yield from (f"    {line}" for line in _azimuth_lines(*own))
    if len(firsts) > MOST_LINES:
        yield f"  and {len(firsts) - MOST_LINES} more categories"
    if any(row["verdict"] for row in summary):
        counts = [f"{row['categories']} {row['view_type']}" for row in tally if row["categories"] != "0"]
        yield f"  By your verdicts: {', '.join(counts)}"
    if outdated := sum(row["verdict"] == "outdated" for row in summary):
        yield f"  Verdicts not counted, because their modes have changed: {outdated}"
    for method, number in Counter(each.method for each in plan.verdicts).items():
        if method and method not in plan.methods:
            yield f"  Verdicts not counted, because they are on the modes of --method {method}: {number}"
    if balanced:
        yield f"  {count(len(balanced), 'photo')}, spread evenly over the views: {folder / 'balanced.csv'}"
    yield f"  Tables and collages: {folder}"


def _azimuth_lines(objects: Rows, gaps: Rows) -> Iterator[str]:
    for row in objects:
        if number := int(row["set_apart"]):
            yield f"Set apart, as logos, details or other things: {count(number, 'photo')}"
        for gap in gaps:
            photos = f", {count(int(gap['photos']), 'photo')}" * (gap["photos"] != "0")
            arc = f"azimuths from {gap['from_deg']}° up to {gap['to_deg']}°{photos}"
            yield f"{gap['finding'].capitalize()}: {gap['views']} ({arc})"
        if not gaps:
            yield object_advice(row) or "No view is missing or rare"
