"""What a run found and where it lies, in a few lines."""

import csv
import json
import math
import shlex
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from whichway.cli.canonical_summary import canonical_lines
from whichway.cli.rows import read_rows
from whichway.cli.word_summary import kind_lines, word_advice
from whichway.report.wording import by_cause, count
from whichway.symmetry import SYMMETRIES
from whichway.workflow.hooks import TIDIED
from whichway.workflow.plan import Plan
from whichway.workflow.records import STATE

MOVED_DEG = 1.0
MOST_CAUSES = 5

Headings = dict[str, float]


def read_headings(out: Path, method: str) -> Headings:
    """Empty if the file is missing, or was edited into something else."""
    with suppress(KeyError, ValueError, csv.Error):
        rows = read_rows(out / method / "headings.csv")
        return {row["path"]: float(row["heading_deg"] or "nan") for row in rows}
    return {}


class Before(NamedTuple):
    """What the folder held when the command began."""

    headings: dict[str, Headings]  # by method
    tidied_ns: int | None

    @classmethod
    def of(cls, plan: Plan) -> "Before":
        headings = {method: read_headings(plan.results, method) for method in plan.config.methods}
        return cls(
            headings, (plan.results / TIDIED).stat().st_mtime_ns if (plan.results / TIDIED).exists() else None
        )


def summary(plan: Plan, before: Before) -> str:
    out = plan.results
    lines: list[str] = []
    for method in plan.config.methods if plan.panoramas else []:
        lines += _method(plan, method, before.headings[method])
    for folder in (out / method / "canonical" for method in plan.canonical.methods):
        lines += canonical_lines(plan.canonical, folder)
    tidied = json.loads((out / TIDIED).read_bytes()) if (out / TIDIED).exists() else {}
    lines += [f"{count(number, 'panorama')}: {note}" for note, number in tidied.get("notes", {}).items()]
    kinds = [kind for kind, methods in plan.methods_by_kind.items() if methods]
    if skipped := [row for kind in kinds for row in read_rows(out / STATE / "skipped" / f"{kind}.csv")]:
        lines.append(f"Left out: {len(skipped)} (each is named in {out / 'skipped.csv'})")
        causes = by_cause((row["path"], row["reason"]) for row in skipped)
        lines += [f"  {len(files)} × {cause}" for cause, files in causes[:MOST_CAUSES]]
        if rest := sum(len(files) for _, files in causes[MOST_CAUSES:]):
            lines.append(f"  {rest} for other reasons")
    told = [line for path, line in tidied.get("outdated", {}).items() if (out / path).exists()]
    if tidied and (out / TIDIED).stat().st_mtime_ns != before.tidied_ns:
        told = tidied["done"] + told
    lines += [line.replace("<results>", str(out)) for line in told]
    if (out / "report.html").exists():
        lines.append(f"Report: {out / 'report.html'}")
    return "\n".join(lines)


def _method(plan: Plan, method: str, before: Headings) -> Iterator[str]:
    home, after = plan.results / method, read_headings(plan.results, method)
    yield f"{method}: {count(len(after), 'panorama')}"
    if plan.config.unsorted and (home / "places.json").exists():
        yield from kind_lines(home / "places.json", read_rows(home / "headings.csv"))
    for category in plan.trained_categories:
        file = home / "alignment" / category / "findings.json"
        if findings := file.exists() and json.loads(file.read_bytes()):
            yield from _category(findings)
            yield from _rivals(file.with_name("fronts"), plan.config.pins)
            yield from word_advice(findings, plan.config, method)
    if plan.config.level:
        yield from _levelled(read_rows(home / "headings.csv"))
    if plan.trained_categories:
        yield from _place_classifier(home / "model" / "model.json", method)
    if kept := before.keys() & after.keys():
        moved = sum(_has_moved(before[path], after[path]) for path in kept)
        yield f"  {moved} of the {len(kept)} earlier headings moved by more than {MOVED_DEG:g}°."
    if overruled := sum(each.pinned and each.split == "test" for each in plan.split_labels.values()):
        yield f"  {overruled} test panoramas train instead, because they or their sites are pinned."
    if plan.corrections:
        yield f"  Corrected one by one: {count(len(plan.corrections), 'heading')}"
    if after:
        yield f"  Headings: {home / 'headings.csv'}"
    if after and plan.trained_categories:
        yield f"  Model: {home / 'model'} (holds small copies of training panoramas)"


def _category(findings: dict) -> Iterator[str]:
    symmetry = findings["symmetry"]
    notes = [f"Type {symmetry} ({SYMMETRIES[symmetry].description})"]
    notes += ["as you fixed it"] if findings["fixed"] else ["on weak evidence"] * findings["weak"]
    notes += [
        f"front from {count(findings[kind + 's'], kind)}"
        for kind in ("pin", "example")
        if findings[kind + "s"]
    ]
    notes += [f"facing {words}" for words in findings["words"][:1]]
    notes += ["square to the walls"] * findings["on_walls"]
    notes += ["approximate kernel"] * (not findings["exact"])
    yield f"  {findings['category']}: {findings['panoramas']} aligned, {', '.join(notes)}"
    if findings["front"] == "turned":
        yield "    It turned: the hints chose another front than the panoramas choose by themselves."
    elif findings["front"] == "kept" and findings["pins"]:
        yield "    It kept its front. To turn it, pin three or more of its most confident panoramas."


def _rivals(fronts: Path, pins: list[Path]) -> Iterator[str]:
    """The advice keeps the pins in use, but for an earlier choice among these fronts."""
    others = [file for file in pins if file.parent != fronts.resolve()]
    index = fronts / "index.json"
    for number in json.loads(index.read_bytes())[1:] if index.exists() else []:
        options = shlex.join(
            word for file in [*others, fronts / f"{number}.csv"] for word in ("--pins", str(file))
        )
        yield f"    A rival front: see {fronts}/{number}.jpg; choose it with {options}"


def _levelled(rows: list[dict[str, str]]) -> Iterator[str]:
    levelled = [row for row in rows if row.get("levelled") == "True"]
    unknown = sum(not row.get("pitch_deg") for row in rows)
    yield f"  Levelled: {len(levelled)}" + f" ({unknown} others do not show their tilt)" * bool(unknown)
    if hanging := [row["path"] for row in levelled if abs(float(row["roll_deg"])) > 90]:
        yield f"    {len(hanging)} were upside down, such as {hanging[0]}."


def _place_classifier(manifest: Path, method: str) -> Iterator[str]:
    facts = json.loads(manifest.read_bytes()) if manifest.exists() else {}
    if (landmarks := facts.get("landmark_views", 0)) < (views := facts.get("training_views", 0)):
        yield (
            f"  Places: approximate kernel, on {landmarks:,} of the {views:,} training views "
            f"(see definitions.{method}.exact_views)"
        )


def _has_moved(before_deg: float, after_deg: float) -> bool:
    if math.isnan(before_deg) or math.isnan(after_deg):
        return math.isnan(before_deg) != math.isnan(after_deg)
    return abs(math.remainder(after_deg - before_deg, 360)) > MOVED_DEG
