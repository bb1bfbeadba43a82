"""The report's first and last chapters: what was run and found, and what was left out."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from whichway.report.page import Section, render
from whichway.report.places import Finding
from whichway.report.wording import count

MOST_REASONS = 30


def lead(places: Mapping[str, Sequence[Finding]], is_demo: bool) -> str:
    if not places:
        return "The views of objects that people prefer."
    panoramas = sum(len(findings[0].headings) for findings in places.values())
    source = " from the built-in demo" if is_demo else ""
    sizes = f"{count(panoramas, 'panorama')} of {count(len(places), 'place')}"
    return f"{sizes}{source}, turned to face the same way."


def summary_section(places: Mapping[str, Sequence[Finding]], **facts: Any) -> Section:
    """`facts` are the config, its text as `settings`, the sizes of the splits, and the headlines."""
    levelled = sum(sum(findings[0].headings.get("levelled", ())) for findings in places.values())
    return Section("summary", "Summary", render("summary.html", places=places, levelled=levelled, **facts))


def skipped_section(skipped: Iterable[tuple[str, str]]) -> Section:
    """From pairs of path and reason."""
    paths = defaultdict(list)
    for path, reason in skipped:
        paths[reason].append(path)
    commonest = sorted(paths.items(), key=lambda item: -len(item[1]))[:MOST_REASONS]
    return Section("skipped", "Left out", render("skipped.html", reasons=commonest))
