import numpy as np
import pandas as pd
import pytest

from report.pages import load, press, saved
from whichway.canonical.coverage import coverage, gaps
from whichway.canonical.tally import tally_of, with_verdicts
from whichway.io.verdicts import Verdict, read_verdicts
from whichway.io.writing import write_image
from whichway.report.canonical import Findings, canonical_section
from whichway.report.page import Section, render_page

NAME = '=<img src=x> "a", b'


SUMMARY = pd.DataFrame({"category": NAME, "mode": [1, 2], "path": ["</script>.jpg", "-b.jpg"]}).assign(
    share=0.5, stability=np.nan, finding="too few photos", photos=9, duplicates=0
)


@pytest.fixture
def page_of(open_page, tmp_path):
    validation = pd.DataFrame([{"category": NAME, "finder": "first mode", "photos": 9, "agrees": True}])
    nothing = pd.DataFrame(columns=["category"])
    for name in ("mode1", "mode2", "view0"):
        write_image(tmp_path / f"{name}.jpg", np.zeros((48, 64, 3), np.uint8))

    def open_(judged, *further):
        tables = judged, validation.assign(true_view=None), nothing, nothing
        section = canonical_section(Findings("paper", *tables, {NAME: (tmp_path, tmp_path)}, *further))
        return open_page(render_page([Section("canonical", "Canonical views", section)]))

    return open_


def test_verdicts_go_from_the_page_to_the_tally_and_back(page_of):
    page = page_of(with_verdicts(SUMMARY, [], "paper"))
    assert page.locator(".canonical-category h4").inner_text() == NAME
    page.get_by_role("button", name="Reject").first.click()
    page.get_by_label("View type").last.select_option("side")
    press(page, "Accept")
    page.reload()
    assert page.get_by_text("not saved", exact=True).filter(visible=True).count() == 2
    file = saved(page, "verdicts.csv")
    press(page, "Reject")
    load(page, file, ".canonical-load")
    assert "2 verdicts · saved" in page.inner_text("#bar")

    judged = with_verdicts(SUMMARY, read_verdicts(file, [NAME], ["paper"]), "paper")
    assert judged[["verdict", "view_type"]].to_numpy().tolist() == [["reject", ""], ["accept", "side"]]
    assert page.locator("[data-outcome]").all_inner_texts() == list(tally_of(judged).categories.astype(str))
    again = page_of(judged)
    assert again.locator("[aria-pressed=true]").all_inner_texts() == ["Reject", "Accept"]
    assert again.get_by_label("View type").last.input_value() == "side"


def test_verdicts_that_the_page_does_not_show_stay_in_the_saved_file(page_of):
    given = [
        Verdict("modern", NAME, 1, "c.jpg", True, "rear"),
        Verdict("paper", NAME, 2, "gone.jpg", False, None),
    ]
    page = page_of(with_verdicts(SUMMARY, given, "paper"), given)
    assert "Not counted here: 2 verdicts" in page.inner_text("#canonical")
    press(page, "Accept")
    assert read_verdicts(saved(page, "verdicts.csv"), [NAME], ["paper", "modern"]) == [
        given[0],
        Verdict("paper", NAME, 2, "-b.jpg", True, None),
    ]
    press(page, "Clear")
    assert read_verdicts(saved(page, "verdicts.csv"), [NAME], ["paper", "modern"]) == given[:1]


def test_the_wheel_names_gaps_and_a_suggestion_counts_only_once_accepted(page_of):
    azimuths_deg = np.linspace(-110, 110, 50)
    objects = pd.DataFrame([{"words": NAME, "finding": "found", "photos": 50, "set_apart": 0}])
    tables = (table.assign(category=NAME) for table in (objects, coverage(azimuths_deg), gaps(azimuths_deg)))
    page = page_of(with_verdicts(SUMMARY.assign(suggested_type=["side", ""]), [], "paper"), [], *tables)
    assert page.inner_text(".canonical-gaps").startswith("Missing: rear facing right, rear, rear facing left")
    assert page.locator(".canonical-wheel .missing-view").count() == 3
    assert page.inner_text("[data-outcome=side]") == "0"
    press(page, "Accept as side")
    assert page.inner_text("[data-outcome=side]") == "1"
