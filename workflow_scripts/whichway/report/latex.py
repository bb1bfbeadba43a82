"""Tables 1 and 2 as LaTeX, for the package booktabs: one table for each scoring."""

import pandas as pd

from whichway.evaluation.scoring import SCORINGS
from whichway.report.page import degrees, percent

NAMES = {"test_set": "Test set", "method": "Method", "alignment": "Alignment"}
MEASURES = {
    "accuracy": "Accuracy",
    "place": "Place",
    "view": "View",
    "both": "Both",
    "deviation_deg": "Deviation",
}


def latex(table: pd.DataFrame, caption: str) -> str:
    """From the rows of alignment.csv or testing.csv."""
    parts = []
    for scoring in SCORINGS if len(table) else []:
        rows = table[table.scoring == scoring.name]
        names = rows.filter(NAMES).fillna("").replace("_", " ", regex=True).rename(columns=NAMES)
        shown = names.join(rows.filter(MEASURES).rename(columns=MEASURES))
        style = shown.style.hide().format(escape="latex")
        for column in shown.columns.drop(names.columns):
            style.format(_degrees if column == MEASURES["deviation_deg"] else _percent, column)
        title = f"{caption}. {scoring.title}: {scoring.meaning}"
        parts.append(f"% scoring: {scoring.name}\n{style.to_latex(hrules=True, caption=title)}")
    return "\n".join(parts)


def _percent(share: float) -> str:
    return "--" if pd.isna(share) else percent(share, 1).replace("%", r"\%")


def _degrees(angle_deg: float) -> str:
    return "--" if pd.isna(angle_deg) else degrees(angle_deg, 1).replace("°", r"$^\circ$")
