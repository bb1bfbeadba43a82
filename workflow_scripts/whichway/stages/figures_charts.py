"""Figures 9 and 10, from their tables. They stand apart because Matplotlib is slow to import."""

from pathlib import Path

import pandas as pd

from whichway.io.tables import read_written
from whichway.report.figures.charts import draw_accuracies, draw_behaviour
from whichway.report.figures.drawing import notice, save_picture

NO_TRUTH = "No category has true headings among both its training and its test images."


def behaviour(curves: Path, errors: Path, views: int, figure: Path) -> None:
    table = pd.read_parquet(curves)
    if table.empty:
        save_picture(figure, notice(NO_TRUTH))
    else:
        draw_behaviour(figure, table.category[0], table, pd.read_parquet(errors), views)


def accuracies(table: Path, views: int, figure: Path) -> None:
    rows = read_written(table)
    if rows.empty:
        save_picture(figure, notice(NO_TRUTH))
    else:
        draw_accuracies(figure, rows, views)
