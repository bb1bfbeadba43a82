"""What a run found and where it lies, in a few lines."""

import csv
import json
import math
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from whichway.cli.canonical_summary import canonical_lines
from whichway.report.wording import count
from whichway.symmetry import SYMMETRIES
from whichway.workflow.plan import Plan

MOVED_DEG = 1.0

Headings = dict[str, float]


def read_rows(file: Path) -> list[dict[str, str]]:
    if not file.exists():
        return []
    with file.open(encoding="utf-8", newline="") as text:
        return list(csv.DictReader(text))


def read_headings(out: Path, method: str) -> Headings:
    return {
        row["path"]: float(row["heading_deg"] or "nan") for row in read_rows(out / method / "headings.csv")
    }


def summary(plan: Plan, before: dict[str, Headings]) -> str:
    out = plan.results
    lines: list[str] = []
    for method in plan.config.methods if plan.panoramas else []:
        lines += _method(plan, method, before[method])
    for folder in (out / method / "canonical" for method in plan.canonical.methods):
        lines += canonical_lines(folder, read_rows(folder / "summary.csv"), read_rows(folder / "tally.csv"))
    if skipped := read_rows(out / "skipped.csv"):
        lines.append(f"Left out: {len(skipped)} (each is named in {out / 'skipped.csv'})")
        lines += [
            f"  {files} × {reason}"
            for reason, files in Counter(row["reason"] for row in skipped).most_common(5)
        ]
    if (out / "report.html").exists():
        lines.append(f"Report: {out / 'report.html'}")
    return "\n".join(lines)


def _method(plan: Plan, method: str, before: Headings) -> Iterator[str]:
    home, after = plan.results / method, read_headings(plan.results, method)
    yield f"{method}: {count(len(after), 'panorama')}"
    for category in plan.panoramas.categories:
        file = home / "alignment" / category / "findings.json"
        if findings := file.exists() and json.loads(file.read_bytes()):
            yield from _category(findings, file.with_name("fronts"))
    yield from _place_classifier(home / "model" / "model.json", method)
    if kept := before.keys() & after.keys():
        moved = sum(_has_moved(before[path], after[path]) for path in kept)
        yield f"  {moved} of the {len(kept)} earlier headings moved by more than {MOVED_DEG:g}°."
    if overruled := sum(each.pinned and each.split == "test" for each in plan.split_labels.values()):
        yield f"  {overruled} test panoramas train instead, because they or their sites are pinned."
    if after:
        yield f"  Headings: {home / 'headings.csv'}"
        yield f"  Model: {home / 'model'} (holds small copies of training panoramas)"


def _category(findings: dict, fronts: Path) -> Iterator[str]:
    symmetry = findings["symmetry"]
    notes = [f"Type {symmetry} ({SYMMETRIES[symmetry].description})"]
    notes += ["as you fixed it"] if findings["fixed"] else ["on weak evidence"] * findings["weak"]
    notes += [
        f"front from {count(findings[kind + 's'], kind)}"
        for kind in ("pin", "example")
        if findings[kind + "s"]
    ]
    notes += ["square to the walls"] * findings["on_walls"]
    notes += ["approximate kernel"] * (not findings["exact"])
    yield f"  {findings['category']}: {findings['panoramas']} aligned, {', '.join(notes)}"
    if findings["front"] == "turned":
        yield "    It turned: the hints chose another front than the panoramas choose by themselves."
    elif findings["front"] == "kept" and findings["pins"]:
        yield "    The pins moved no other heading. To turn the place, pin three or more confident panoramas."
    for number in range(2, findings["rivals"] + 2):
        yield f"    A rival front: see {fronts}/{number}.jpg; choose it with --pins {fronts}/{number}.csv"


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
