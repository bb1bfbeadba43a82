import numpy as np
import pandas as pd

from report.pages import load, press, saved
from whichway.canonical.tally import tally_of, with_verdicts
from whichway.io.verdicts import read_verdicts
from whichway.io.writing import write_image
from whichway.report.canonical import Findings, canonical_section
from whichway.report.page import Section, render_page

NAME = '=<img src=x> "a", b'


def test_verdicts_go_from_the_page_to_the_tally_and_back(open_page, tmp_path):
    summary = pd.DataFrame({"category": NAME, "mode": [1, 2], "path": ["</script>.jpg", "-b.jpg"]}).assign(
        share=0.5, stability=np.nan, finding="too few photos", photos=9, duplicates=0
    )
    validation = pd.DataFrame([{"category": NAME, "finder": "first mode", "photos": 9, "agrees": True}])
    nothing = pd.DataFrame(columns=["category"])
    for mode in (1, 2):
        write_image(tmp_path / f"mode{mode}.jpg", np.zeros((48, 64, 3), np.uint8))

    def page_of(judged):
        tables = judged, validation.assign(true_view=None), nothing, nothing
        section = canonical_section(Findings("paper", *tables, {NAME: (tmp_path, tmp_path)}))
        return open_page(render_page([Section("canonical", "Canonical views", section)]))

    page = page_of(with_verdicts(summary, [], "paper"))
    assert page.locator(".canonical-category h4").inner_text() == NAME
    page.get_by_role("button", name="Reject").first.click()
    page.get_by_label("View type").last.select_option("side")
    page.reload()
    assert page.get_by_text("not saved", exact=True).filter(visible=True).count() == 2
    file = saved(page, "verdicts.csv")
    press(page, "Reject")
    load(page, file, ".canonical-load")
    assert "2 verdicts · saved" in page.inner_text("#bar")

    judged = with_verdicts(summary, read_verdicts(file, [NAME], ["paper"]), "paper")
    assert judged[["verdict", "view_type"]].to_numpy().tolist() == [["reject", ""], ["accept", "side"]]
    assert page.locator("[data-outcome]").all_inner_texts() == list(tally_of(judged).categories.astype(str))
    again = page_of(judged)
    assert again.locator("[aria-pressed=true]").all_inner_texts() == ["Reject", "Accept"]
    assert again.get_by_label("View type").last.input_value() == "side"
