"""The report's first and last chapters: what was run and found, and what was left out."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from whichway.report.finding import Finding
from whichway.report.page import Section, render
from whichway.report.wording import by_cause, count

MOST_CAUSES = 50
MOST_FILES = 3000  # named in all; the causes share them


def lead(places: Mapping[str, Sequence[Finding]], is_demo: bool) -> str:
    if not places:
        return "The views of objects that people prefer."
    firsts = [findings[0] for findings in places.values()]
    source = " from the built-in demo" if is_demo else ""
    sizes = (
        f"{count(sum(len(each.headings) for each in firsts), 'panorama')} of {count(len(places), 'place')}"
    )
    doubts = sum(each.doubts for each in firsts)
    verdict = f"{doubts:,} are" if doubts > 1 else "One is" if doubts else "None is"
    return f"{sizes}{source}, each turned to its front. {verdict} in doubt."


def summary_section(places: Mapping[str, Sequence[Finding]], **facts: Any) -> Section:
    """`facts` are the config, its text as `settings`, the sizes of the splits, and the headlines."""
    levelled = sum(sum(findings[0].headings.get("levelled", ())) for findings in places.values())
    return Section("summary", "Summary", render("summary.html", places=places, levelled=levelled, **facts))


def skipped_section(skipped: Iterable[tuple[str, str]]) -> Section:
    """From pairs of path and reason. Wherever it stops naming files, it says how many more there are."""
    causes = by_cause(skipped)
    sizes = [len(files) for _, files in causes]
    body = render(
        "skipped.html",
        causes=causes[:MOST_CAUSES],
        most_files=MOST_FILES // len(causes[:MOST_CAUSES]),
        total=sum(sizes),
        rest=sum(sizes[MOST_CAUSES:]),
    )
    return Section("skipped", "Left out", body)
