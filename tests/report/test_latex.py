import numpy as np
import pandas as pd

from whichway.evaluation.scoring import SCORINGS
from whichway.report.latex import latex


def test_each_scoring_has_a_table_and_names_stay_text():
    row = {"method": r"a&b%\input{x}", "accuracy": 0.5, "deviation_deg": np.nan}
    text = latex(pd.DataFrame([row | {"scoring": each.name} for each in SCORINGS]), "Title")
    assert text.count(r"\begin{tabular}") == 3
    assert r"a\&b\%\textbackslash input\{x\} & 50.0\% & -- \\" in text
