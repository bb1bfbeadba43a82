"""Work in the page survives a reload, stays with its own run, and goes into files and back."""

import csv
import io
import json
import random

import pandas as pd
import pytest

from report.pages import (
    CAMERA,
    FOUND_DEG,
    MARK_DEG,
    PATHS,
    click_at,
    finding,
    html_of,
    load,
    marked_panorama,
    pin,
    press,
    saved,
    saved_pins,
)
from whichway.io.labels import Pin, label_rows
from whichway.io.tables import csv_text
from whichway.panorama.turning import turn
from whichway.panorama.views import view
from whichway.report.page import render_page
from whichway.report.photos import Reference, photos_section
from whichway.report.places import places_section

CORRECTED = Pin(FOUND_DEG + 1, "panorama")


def test_work_survives_a_reload_and_a_second_tab(open_page, tmp_path):
    page = open_page(html_of())
    pin(page, PATHS[0])
    saved(page, "pins.csv")
    page.reload()
    assert "1 correction · saved" in page.inner_text("#bar")
    pin(page, PATHS[1])
    page.reload()
    assert "2 corrections · 1 change not saved" in page.inner_text("#bar")
    pin(open_page(tmp_path / "report.html"), PATHS[2])
    page.bring_to_front()
    page.locator("#bar", has_text="3 corrections").wait_for()
    assert saved_pins(page) == dict.fromkeys(PATHS[:3], CORRECTED)


def test_work_stays_out_of_other_reports_but_is_not_lost(open_page, tmp_path):
    page = open_page(html_of())
    pin(page, PATHS[0])
    saved(page, "pins.csv")
    pin(page, PATHS[1])
    (tmp_path / "twin.html").write_text(html_of(), encoding="utf-8")
    assert open_page(tmp_path / "twin.html").locator("#bar").is_hidden()

    given = {PATHS[1]: Pin(-5, "panorama")}
    newer = open_page(html_of(given))
    pin(newer, PATHS[2])
    assert saved_pins(newer) == given | {PATHS[2]: CORRECTED}
    assert "Before this run, 1 change to pins.csv went unsaved" in newer.inner_text("#bar")
    press(newer, "Use them here")
    assert saved_pins(newer) == dict.fromkeys(PATHS[1:3], CORRECTED)
    assert open_page(html_of()).locator("#bar").is_hidden()


def test_a_browser_without_storage_says_so_and_still_saves(open_page):
    page = open_page(html_of())
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    pin(page, PATHS[0])
    assert "this browser will not keep them" in page.inner_text("#bar")
    assert saved_pins(page) == {PATHS[0]: CORRECTED}


def test_a_loaded_file_adds_to_the_work_and_a_bad_one_changes_nothing(open_page, tmp_path):
    page = open_page(html_of())
    pin(page, PATHS[0])
    files = {
        "excel.csv": f"\ufeffPath;heading_deg;scope\r\n{PATHS[1]};-12,5;\r\n"
        f"{PATHS[2]};3;Panorama\r\nx.jpg;1;\r\n",
        "no angle.csv": f"path,heading_deg\n{PATHS[3]},1\n{PATHS[4]},north\n",
        "split.csv": f"path,heading_deg\n{PATHS[3]},1,5\n",
        "verdicts.csv": "category,mode\ncar,1\n",
    }
    causes = ["left out: 1, such as x.jpg", "is no angle", "more cells", "no column “path”"]
    for (name, text), cause in zip(files.items(), causes, strict=True):
        (tmp_path / name).write_bytes(text.encode())
        load(page, tmp_path / name)
        assert cause in page.inner_text("#bar")
    assert saved_pins(page) == {PATHS[0]: CORRECTED, PATHS[1]: Pin(-12.5), PATHS[2]: Pin(3, "panorama")}


def test_the_page_guards_names_exactly_as_the_library_does_and_reads_them_back(open_page):
    draw = random.Random(0)
    pieces = [*"=+-@'\"(),./_ !|aZ9é日²٣😀\u0301\n", "(1)", "(٣)", ".jpg", ".jpg", "-X"]
    names = [
        draw.choice("=+-@'\ta") + "".join(draw.choices(pieces, k=draw.randrange(5))) for _ in range(4000)
    ]
    names = [name.rstrip() for name in names if name.strip()]  # readers strip cells
    rows = [{"path": name, "number": -1.5} for name in names]
    page = open_page(render_page([]))
    written = page.evaluate("(rows) => csvText(['path', 'number'], JSON.parse(rows))", json.dumps(rows))
    assert list(csv.reader(io.StringIO(written))) == list(
        csv.reader(io.StringIO(csv_text(pd.DataFrame(rows))))
    )
    read = page.evaluate("(text) => csvRows(text, []).map((row) => row.path)", written)
    assert read == names


def test_a_photo_gets_the_heading_of_the_view_that_matches_it_and_no_cell_is_lost(open_page, tmp_path):
    given = tmp_path / "given.csv"
    given.write_text(f"Path;heading_deg;mirrored;Height\n{PATHS[0]};-12,5;;-1.50\n{PATHS[1]};;yes;=1+1\n")
    photos = photos_section(
        {"room": PATHS[:3]},
        {"room": Reference("room/a.jpg", 30, turn(marked_panorama(), 30))},
        lambda path: view(marked_panorama(), MARK_DEG),
        label_rows(given, PATHS),
        CAMERA,
        {},
    )
    page = open_page(
        render_page([places_section({"room": [finding()]}, marked_panorama, {}, CAMERA), photos])
    )
    page.click("#photos summary")
    page.locator("#photos .tile").first.click()  # the first without a heading
    assert page.locator("#tool-photo").evaluate("(photo) => photo.style.scale") == "-1 1"
    click_at(page, MARK_DEG - 30)
    press(page, "Keep this direction")
    page.reload()
    (tmp_path / "more.csv").write_text(f"path,heading_deg,group\n{PATHS[2]},7,north\n")
    load(page, tmp_path / "more.csv", "#photos-load")
    file = saved(page, "labels.csv")
    assert [
        [row[name] for name in ("heading_deg", "mirrored", "height", "group", "reference_deg")]
        for row in label_rows(file, PATHS)
    ] == [
        [-12.5, "", "-1.50", "", ""],
        [pytest.approx(MARK_DEG - 30, abs=0.6), "yes", "=1+1", "", 30],
        [7, "", "", "north", ""],
    ]
    assert ",-1.50," in file.read_text() and ",'=1+1," in file.read_text()
