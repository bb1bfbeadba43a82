"""From a run to its report, and with the saved pins to the next run."""

import os
from pathlib import Path

import numpy as np
import pandas as pd
import yaml

from report.pages import pin, press, saved, tile
from stand_in import PLACES, write_room
from whichway.demo.collection import write_panoramas
from whichway.io.writing import write_image
from whichway.symmetry import ONE_AXIS
from workflow.runs import QUICK, headings, train
from workflow.test_orient import SETTINGS, orient


def test_corrections_made_in_the_page_come_out_exactly_and_move_no_other(open_page, tmp_path):
    panoramas, out = tmp_path / "panoramas", tmp_path / "out"
    write_panoramas(panoramas, "theatre", 6, 0, width=512)
    (panoramas / "theatre/0002.jpg").rename(panoramas / 'theatre/=a, "b".jpg')
    (panoramas / "theatre/broken.jpg").write_text("no picture")
    (tmp_path / "given.csv").write_text("path,heading_deg\ntheatre/0000.jpg,12.34\n")
    train(panoramas, out, "--pins", tmp_path / "given.csv")
    expected = headings(out).set_index("path")
    assert str(tmp_path) not in (out / "report.html").read_text(encoding="utf-8")

    page = open_page(out / "report.html")
    for path in ("theatre/0000.jpg", 'theatre/=a, "b".jpg'):
        pin(page, path, keys=["Shift+ArrowRight"] * 4)
        heading_deg = round((expected.heading_deg[path] + 40 + 180) % 360 - 180, 1)
        expected.loc[path, ["heading_deg", "confidence"]] = heading_deg, 1
        page.reload()
    train(panoramas, out, "--pins", saved(page, "pins.csv"))
    pd.testing.assert_frame_equal(headings(out).set_index("path"), expected, check_exact=True)

    page.reload()
    assert tile(page, "theatre/0000.jpg").inner_text().endswith("corrected")
    assert page.locator("#bar").is_hidden()


def test_a_front_chosen_in_the_page_is_the_next_runs_and_the_other_can_be_had_back(open_page, tmp_path):
    draw, yaws_deg = np.random.default_rng(0), np.linspace(-180, 180, 512)
    for number in range(20):  # a lamp and a rug, at unrelated angles
        room = draw.normal(100, 3, (256, 512, 1)).repeat(3, axis=2)
        for rows in (np.s_[80:120], np.s_[136:176]):
            room[rows, ONE_AXIS.error_deg(yaws_deg, draw.uniform(-180, 180)) < 25] = 240
        write_image(tmp_path / f"rooms/room/{number}.png", room.astype(np.uint8))
    method = QUICK | {"aligner": {"use": "joint", "options": {"max_starts": 8}}}

    def run(*pins):
        options = "--symmetry", "II", "--as", "panorama", "--no-level", *pins
        train(tmp_path / "rooms", tmp_path / "out", *options, definitions={"quick": method})
        return headings(tmp_path / "out").heading_deg

    def run_with_the_other_front():
        page = open_page(tmp_path / "out/report.html")
        page.get_by_role("button", name="Choose this front").nth(1).click()
        return run("--pins", saved(page, "pins.csv"))

    first_deg = run()
    assert np.median(ONE_AXIS.error_deg(run_with_the_other_front(), first_deg)) > 45
    assert ONE_AXIS.error_deg(run_with_the_other_front(), first_deg).max() < 0.1


def test_a_name_corrected_in_the_page_is_the_name_of_the_next_run(open_page, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[1]), prepend=os.pathsep)  # for the stand-in
    for name, walls in {"a": "red", "b": "green", "c": "black"}.items():
        write_room(tmp_path / f"day/{name}.png", walls, {70: "white", -110: "yellow"})
    (tmp_path / "places.yaml").write_text(PLACES)
    (tmp_path / "settings.yaml").write_text(yaml.safe_dump(SETTINGS))
    (tmp_path / "given.csv").write_text("path,category,floor\nc.png,attic,2\n")
    orient(tmp_path, "day", "--labels", "given.csv")
    assert str(tmp_path) not in (tmp_path / "out/report.html").read_text(encoding="utf-8")

    page = open_page(tmp_path / "out/report.html")
    assert "looks most like a yellow door" in page.inner_text("#summary")
    assert tile(page, "c.png").inner_text().endswith("no front")
    tile(page, "b.png").click()
    page.get_by_label("Name", exact=True).select_option("red_room")
    press(page, "Close")
    pin(page, "c.png")
    page.reload()
    assert tile(page, "b.png").inner_text().startswith("red_room")
    labels = saved(page, "labels.csv")
    assert labels.read_text() == "path,category,floor\nc.png,attic,2\nb.png,red_room,\n"
    orient(tmp_path, "day", "--labels", labels, "--pins", saved(page, "pins.csv"))
    table = headings(tmp_path / "out")
    assert list(table.category) == ["red_room", "red_room", "attic"]
    assert list(table.facing) == ["front"] * 3
