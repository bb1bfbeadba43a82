"""Figures 9 and 10, from their tables. They stand apart because Matplotlib is slow to import."""

from pathlib import Path

import pandas as pd

from whichway.report.figures.charts import draw_accuracies, draw_behaviour
from whichway.report.figures.drawing import notice, save_picture

NO_TRUTH = "No category has true headings among both its training and its test images."


def figure9(curves: pd.DataFrame, errors: pd.DataFrame, views: int, figure: Path) -> None:
    """Draw the aligner's accuracy over its rounds."""
    if curves.empty:
        save_picture(figure, notice(NO_TRUTH))
    else:
        draw_behaviour(figure, curves.category[0], curves, errors, views)


def figure10(table: pd.DataFrame, views: int, figure: Path) -> None:
    """Draw each category's accuracy under each symmetry type."""
    if table.empty:
        save_picture(figure, notice(NO_TRUTH))
    else:
        draw_accuracies(figure, table, views)
