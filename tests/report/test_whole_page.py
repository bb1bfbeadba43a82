"""The report's step, from files such as the workflow leaves."""

import json

import numpy as np
import pandas as pd
import pytest

from whichway.config.loading import load_config
from whichway.io.tables import write_table
from whichway.io.writing import write_image
from whichway.report.figures.drawing import blank
from whichway.stages import evaluate_tables
from whichway.stages.previews import preview_file
from whichway.stages.report import write_report

HOSTILE = "=<img src=x onerror=alert(1)>{{7*7}}"
NOTHING = {name: [] for name in ("placed", "findings", "evaluated", "tables", "figures", "canonical")}


def report(results, **parts):
    write_table(results / "skipped.csv", pd.DataFrame({"path": [HOSTILE], "reason": [HOSTILE]}))
    config, page = load_config({"baselines": []}), results / "page.html"
    write_report(
        config,
        False,
        {},
        None,
        "",
        **NOTHING | parts,
        skipped=results / "skipped.csv",
        page=page,
        results=results,
    )
    return page.read_text(encoding="utf-8")


@pytest.fixture
def trained(tmp_path):
    """What `train` leaves, for four panoramas."""
    paths = [f"{HOSTILE}/{number}.jpg" for number in range(4)]
    for path in paths:
        write_image(tmp_path / "in" / path, blank(64, 32, 128))
    write_image(preview_file(tmp_path, "grey"), blank(64, 32, 128))
    found = {"heading_deg": 0.0, "front_deg": 0.0, "mirrored": False, "confidence": 0.5, "symmetry": "III"}
    placed = pd.DataFrame({"path": paths, "category": HOSTILE, "root": "in", "split": "train"} | found)
    placed["content"] = "grey"
    write_table(tmp_path / "placed.parquet", placed)
    findings = tmp_path / "paper/alignment/place/findings.json"
    write_table(findings.parent / "fronts/1.csv", placed[["path", "heading_deg"]])
    write_table(findings.parent / "fronts/2.csv", placed[["path"]].assign(heading_deg=90))
    evidence = [{"symmetry": "III", "bits": 1.5, "standard_error": 0.1}]
    facts = {"fixed": False, "weak": True, "pins": 0, "examples": 0, "rivals": 1}
    findings.write_text(json.dumps({"category": HOSTILE, "symmetry": "III", "evidence": evidence} | facts))
    return {"placed": [tmp_path / "placed.parquet"], "findings": [findings]}


@pytest.fixture
def scored(tmp_path, trained):
    """With true headings: one panorama of four is backwards, and one test view of two."""
    placed = pd.read_parquet(trained["placed"][0])
    truth = placed[["path", "category"]].assign(
        true_deg=[30.0, 30, 30, -150], group=range(4), true_mirrored=False, pinned=False, anchored=False
    )
    images = truth[:2].assign(test_set="views", yaw_deg=0.0, true_deg=[-30.0, 150])
    predicted = images.assign(alignment="automatic", place=HOSTILE, heading_deg=0.0, mirrored=False)
    files = {name: tmp_path / f"{name}.parquet" for name in ("truth", "images", "predicted")}
    for file, table in zip(files.values(), (truth, images, predicted), strict=True):
        write_table(file, table)
    tables = [tmp_path / f"{name}.csv" for name in ("alignment", "alignment_by_category", "testing")]
    evaluate_tables.alignment(files["truth"], trained["placed"], ["paper"], [], 12, *tables[:2])
    evaluate_tables.testing(
        files["truth"], trained["placed"], [files["predicted"]], [], [], ["paper"], 12, tables[2]
    )
    write_image(tmp_path / "figure6.jpg", np.zeros((300, 1500, 3), np.uint8))
    return {
        "evaluated": [files["truth"], files["images"]],
        "tables": tables,
        "figures": [tmp_path / "figure6.jpg"],
    }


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


def test_canonical_views_stand_alone(open_page, tmp_path):
    (tmp_path / "section.html").write_text("<h3>teapot</h3>")
    page = open_page(report(tmp_path, canonical=[tmp_path / "section.html"]))
    assert page.locator("nav a").all_text_contents() == ["Summary", "Canonical views", "Left out"]
    assert page.locator("#canonical h3").inner_text() == "teapot"
