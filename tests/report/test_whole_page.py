"""The report's stage, from tables such as the workflow leaves."""

import json

import numpy as np
import pandas as pd
import pytest

from report.pages import titles
from whichway.config.loading import load_config
from whichway.io.files import write_text
from whichway.io.tables import write_table
from whichway.io.writing import write_image
from whichway.panorama.pose import Pose
from whichway.report import summary
from whichway.report.figures.drawing import blank
from whichway.stages import report as reporting
from whichway.stages.inspect import Previews
from whichway.stages.tables import table1, table2

HOSTILE = "=<img src=x onerror=alert(1)>{{7*7}}"
NOTHING = {name: [] for name in ("named", "evaluated", "tables", "figures")}
CONFIG = load_config({"baselines": []})


def report(folder, chapters=None, **parts):
    chapters = chapters or reporting.panorama_chapters(CONFIG, False, {}, [], None, **NOTHING | parts)
    write_text(folder / "chapters.json", json.dumps(chapters))
    left_out = pd.DataFrame({"path": [HOSTILE], "reason": [HOSTILE]})
    return reporting.report([folder / "chapters.json"], left_out).page


@pytest.fixture
def trained(tmp_path):
    """What `train` leaves, for four panoramas."""
    paths = [f"{HOSTILE}/{number}.jpg" for number in range(4)]
    write_image(tmp_path / "grey.jpg", blank(64, 32, 128))
    found = {"heading_deg": 0.0, "front_deg": 0.0, "mirrored": False, "confidence": 0.5, "symmetry": "III"}
    oriented = pd.DataFrame({"path": paths, "category": HOSTILE, "split": "train"} | found | Pose()._asdict())
    oriented = oriented.assign(confidence=[0.9, 0.8, 0.7, 0.2], content="grey", image=tmp_path / "grey.jpg")
    fronts = pd.concat([oriented.assign(front=1), oriented.assign(front=2, heading_deg=90)]).assign(
        example=True
    )
    findings = tmp_path / "paper/alignment/place/findings.json"
    evidence = [{"symmetry": "III", "bits": 1.5, "standard_error": 0.1}]
    facts = {"fixed": False, "weak": True, "pins": 0, "examples": 0, "rivals": 1}
    facts |= {"front": "kept", "on_walls": False, "certainty": 1, "words": []}
    write_text(findings, json.dumps({"category": HOSTILE, "symmetry": "III", "evidence": evidence} | facts))
    previews = Previews(grey=(tmp_path / "grey.jpg").read_bytes())
    return {"oriented": [oriented], "findings": [findings], "fronts": [fronts], "previews": previews}


@pytest.fixture
def scored(tmp_path, trained):
    """With true headings: one panorama of four is backwards, and one test view of two."""
    truth = trained["oriented"][0][["path", "category"]].assign(
        true_deg=[30.0, 30, 30, -150], group=range(4), true_mirrored=False, pinned=False, anchored=False
    )
    truth["reference_deg"] = np.nan
    images = truth[:2].assign(test_set="views", yaw_deg=0.0, true_deg=[-30.0, 150])
    predicted = images.assign(alignment="automatic", place=HOSTILE, heading_deg=0.0, mirrored=False)
    files = [tmp_path / f"{name}.csv" for name in ("alignment", "alignment_by_category", "testing")]
    first = table1(truth, trained["oriented"], ["paper"], [], 12)
    second = table2(truth, trained["oriented"], [predicted], [], [], ["paper"], 12)
    for file, table in zip(files, [first.table, first.by_category, second.table], strict=True):
        write_table(file, table)
    write_image(tmp_path / "figure6.jpg", np.zeros((300, 1500, 3), np.uint8))
    return {"evaluated": [truth, images], "tables": files, "figures": [tmp_path / "figure6.jpg"]}


def test_the_page_shows_the_tables_and_names_the_inputs_that_are_missing(
    open_page, tmp_path, trained, scored
):
    page = open_page(report(tmp_path, **trained, **scored), width=360)
    assert page.locator(".headlines b").all_text_contents() == ["75%", "100%", "50%"]
    accuracy = page.locator("#tables table:visible").first.locator("td")
    assert [accuracy.nth(cell).inner_text().split()[0] for cell in range(3)] == ["75.0%", "8.3%", "69.3%"]
    page.get_by_role("button", name="Modulo symmetry").click()
    assert [accuracy.nth(cell).inner_text() for cell in range(2)] == ["100.0%", "16.7%"]

    missing = " ".join(page.locator(".missing:visible").all_inner_texts())
    assert "--scenes" in missing
    assert "--photos" in missing
    figure = page.locator("#figures img")
    assert figure.bounding_box()["width"] < 360
    figure.click()
    assert figure.bounding_box()["width"] > 1000
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    for section in ("summary", "places", "tables", "skipped"):
        assert HOSTILE in page.locator(f"#{section}").inner_text()
    assert "'=" not in page.locator("main").inner_text()


def test_a_trained_collection_has_the_parts_that_need_no_labels(open_page, tmp_path, trained):
    page = open_page(report(tmp_path, **trained))
    assert page.locator("nav a").all_text_contents() == ["Summary", "Places", "Accuracy", "Left out"]
    assert page.locator(".front canvas").count() == 8
    assert "--labels" in page.locator("#tables .missing").inner_text()
    assert page.inner_text(".lead").endswith("One is in doubt. 1 file left out.")
    assert page.locator("#summary canvas").count() == 3
    assert "either may be the front" in page.inner_text("#summary")
    page.get_by_role("link", name="1 in doubt").click()
    assert titles(page) == [f"{HOSTILE}/3.jpg"]


def test_canonical_views_stand_alone(open_page, tmp_path):
    (tmp_path / "section.html").write_text("<h3>teapot</h3>")
    page = open_page(report(tmp_path, reporting.object_chapters([tmp_path / "section.html"], CONFIG)))
    assert page.locator("nav a").all_text_contents() == ["Summary", "Canonical views", "Left out"]
    assert page.locator("#canonical h3").inner_text() == "teapot"


def test_left_out_has_a_line_for_each_cause_and_accounts_for_every_file(monkeypatch):
    photos = [(f"{width}.jpg", f"a photo: {width}x480 pixels is not 2:1") for width in range(600, 637)]
    skipped = [*photos, ("a.jpg", "an empty file"), ("b.txt", "not an image")]
    body = summary.skipped_section(skipped).body
    assert "37 files: a photo: … pixels is not 2:1" in body
    assert "636.jpg (636x480)" in body
    assert body.count("<li>") == 39

    monkeypatch.setattr(summary, "MOST_CAUSES", 2)
    monkeypatch.setattr(summary, "MOST_FILES", 60)
    body = summary.skipped_section(skipped).body
    assert "and 7 others" in body
    assert "And 1 file for other reasons" in body
