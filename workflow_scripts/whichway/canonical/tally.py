"""The human check (section 3.1), and the count of view types that follows from it (section 4.1)."""

from collections.abc import Iterable

import pandas as pd

from whichway.io.spelling import plain_path
from whichway.io.verdicts import OUTDATED, VIEW_TYPES, Verdict

UNNAMED, REJECTED, UNCHECKED = "accepted, no type", "all rejected", "not checked"


def with_verdicts(summary: pd.DataFrame, verdicts: Iterable[Verdict], method: str) -> pd.DataFrame:
    """Adds `verdict` and `view_type`. A verdict on another photo than today's mode is outdated."""
    ours = sorted(
        (each for each in verdicts if each.method in (None, method)), key=lambda each: bool(each.method)
    )
    by_mode = {(each.category, each.mode): each for each in ours}

    def cells(category: str, mode: int, path: str) -> tuple[str, str]:
        if (verdict := by_mode.get((category, mode))) is None:
            return "", ""
        if verdict.path and plain_path(verdict.path) != plain_path(path):
            return OUTDATED, ""
        return str(verdict.cells["verdict"]), verdict.view_type or ""

    judged = [cells(*row) for row in summary[["category", "mode", "path"]].itertuples(index=False)]
    return summary.join(pd.DataFrame(judged, index=summary.index, columns=["verdict", "view_type"]))


def uncounted(summary: pd.DataFrame, verdicts: Iterable[Verdict], method: str) -> list[Verdict]:
    """Those that `with_verdicts` put on no mode. The report keeps them for the next file that it saves."""
    judged = summary[summary.verdict.isin(["accept", "reject"])]
    counted = {
        (own, *key) for key in zip(judged.category, judged["mode"], strict=True) for own in (None, method)
    }
    return [each for each in verdicts if each[:3] not in counted]


def tally_of(summary: pd.DataFrame) -> pd.DataFrame:
    """Categories by the type of their first accepted mode. `share` is of those that have such a type.

    `suggested` counts the first modes' suggestions, which are never taken for verdicts.
    """

    def outcome(modes: pd.DataFrame) -> str:
        accepted = modes[modes.verdict == "accept"]
        if len(accepted):
            return accepted.view_type.iloc[0] or UNNAMED
        return REJECTED if (modes.verdict == "reject").all() else UNCHECKED

    outcomes = [outcome(modes) for _, modes in summary.groupby("category")]
    names = [*VIEW_TYPES, UNNAMED, REJECTED, UNCHECKED]
    table = pd.DataFrame({"view_type": names, "categories": map(outcomes.count, names)})
    typed = table.categories.where(table.view_type.isin(VIEW_TYPES))
    table["share"] = typed / typed.sum()
    if "suggested_type" in summary:
        suggested = list(summary.suggested_type[summary["mode"] == 1])
        table["suggested"] = pd.Series(map(suggested.count, VIEW_TYPES), dtype="Int64")
    return table
