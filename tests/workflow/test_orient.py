"""`orient` and `train --front` as users run them, with a small backbone in the place of SigLIP."""

import json
import os
import shlex
import shutil
from pathlib import Path

import pandas as pd
import pytest
import yaml

import whichway as package
from stand_in import PLACES, write_room
from whichway.symmetry import ONE_AXIS, TWO_AXES
from workflow.runs import QUICK, contents, headings, jobs, train, whichway

WORDS = {"words": {"backbone": "stand_in:Colours"}, "as_panoramas": True}  # flat paint shows no seam
SETTINGS = {"methods": ["quick"], "definitions": {"quick": QUICK}, "level": False} | WORDS
RED_DEG = [-150, -40, 20, 100]


@pytest.fixture(scope="module", autouse=True)
def stand_in_for_jobs():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(Path(__file__).parents[1]), prepend=os.pathsep)
        yield


def orient(folder, *arguments, fails=False):
    options = "-o", "out", "--configfile", "settings.yaml", "--places", "places.yaml"
    return whichway("orient", *arguments, *options, fails=fails, cwd=folder)


@pytest.fixture(scope="module")
def oriented(tmp_path_factory):
    folder = tmp_path_factory.mktemp("oriented")
    for seed, yaw_deg in enumerate(RED_DEG):
        write_room(folder / f"day/{seed}.png", "red", {yaw_deg: "yellow", yaw_deg + 130: "white"}, seed)
    write_room(folder / "day/=hall.png", "green", {70: "white", -110: "white"})
    write_room(folder / "day/outside/yard.png", "blue", {})
    write_room(folder / "day/void.png", "black", {})
    (folder / "day/broken.jpg").write_bytes(b"no image")
    (folder / "places.yaml").write_text(PLACES)
    (folder / "settings.yaml").write_text(yaml.safe_dump(SETTINGS))
    return folder, orient(folder, "day").stdout


def test_every_panorama_gets_a_name_and_a_heading(oriented):
    folder, printed = oriented
    table = headings(folder / "out")
    assert list(table.category) == ["red_room"] * 4 + ["green_hall", "blue_yard", "unknown"]
    assert list(table.facing) == ["front"] * 5 + ["typical view"] * 2
    assert list(table.symmetry) == ["II"] * 4 + ["III", "IV", "IV"]
    assert table.path[4] == "'=hall.png"
    assert table.heading_deg.notna().all() and (table.place_probability > 0.9).all()
    assert ONE_AXIS.error_deg(table.heading_deg[:4], RED_DEG).max() < 8
    assert TWO_AXES.error_deg(table.heading_deg[4], 70) < 8
    assert "red_room: 4, facing a yellow door" in printed
    assert "broken.jpg" in (folder / "out/skipped.csv").read_text()
    assert "green_hall" in (folder / "out/report.html").read_text()
    assert not (folder / "out/quick/model").exists() and "Model" not in printed
    assert not {"photo_compass", "place_classifier", "align"} & set(jobs(folder / "out"))


def test_export_makes_a_tour_with_the_names_of_the_rooms(oriented, tmp_path):
    folder = shutil.copytree(oriented[0], tmp_path / "copy")
    said = whichway("export", "out", "--viewer", "pannellum", "-o", "site", cwd=folder).stdout
    assert "Exported 7 of 7" in said and "upload the folder site." in said
    scenes = json.loads((folder / "site/pannellum.json").read_text())["scenes"].values()
    rooms = [f"Red room {number}" for number in range(1, 5)]
    assert [scene["title"] for scene in scenes] == [*rooms, "Green hall", "Blue yard", "View"]
    assert "Run `whichway orient`" in whichway("export", "out", "day", cwd=folder, fails=True).stderr


def test_the_function_agrees_with_the_command(oriented):
    folder, _ = oriented
    with pytest.warns(UserWarning, match="broken.jpg"):
        table = package.orient(folder / "day", places=folder / "places.yaml", config=SETTINGS)
    written = headings(folder / "out")
    pd.testing.assert_frame_equal(table.drop(columns="path"), written.drop(columns="path"), check_dtype=False)


def test_corrections_and_deletions(oriented, tmp_path):
    folder = shutil.copytree(oriented[0], tmp_path / "copy")
    (folder / "labels.csv").write_text("path,category\nvoid.png,Wine cellar\n")
    (folder / "pins.csv").write_text("path,heading_deg,scope\n0.png,33,panorama\n")
    (folder / "day/outside/yard.png").unlink()
    printed = orient(folder, "day", "--labels", "labels.csv", "--pins", "pins.csv").stdout
    before, after = (headings(each / "out").set_index("path") for each in (oriented[0], folder))
    assert list(after.loc["void.png", ["category", "place_probability"]]) == ["wine_cellar", 1]
    assert after.heading_deg["0.png"] == 33
    assert list(after.heading_deg[1:5]) == list(before.heading_deg[1:5])
    assert "your label names no kind" in printed
    assert [name for name, data in contents(folder / "out").items() if b"yard.png" in data] == []


def test_one_file_of_a_known_kind(oriented, tmp_path):
    for name in ("places.yaml", "settings.yaml", "day/0.png"):
        shutil.copy(oriented[0] / name, tmp_path)
    assert "Did you mean 'green_hall'" in orient(tmp_path, "0.png", "--place", "gren hall", fails=True).stderr
    orient(tmp_path, "0.png", "--place", "Green passage")
    (row,) = headings(tmp_path / "out").itertuples()
    assert (row.path, row.category) == ("0.png", "green_hall")
    assert TWO_AXES.error_deg(row.heading_deg, RED_DEG[0] + 130) < 8  # the white door


def test_train_suggests_words_and_follows_them(oriented, tmp_path):
    shutil.copytree(oriented[0] / "day", tmp_path / "day/red room", ignore=shutil.ignore_patterns("[!0-9]*"))
    arguments = tmp_path / "day", tmp_path / "out", "--no-level", "--places", oriented[0] / "places.yaml"
    printed = train(*arguments, **WORDS).stdout
    assert not {"captions", "windows"} & set(jobs(tmp_path / "out"))
    advice = shlex.split(printed[printed.index("--front") :].partition(" faces")[0])
    assert "facing a yellow door" in train(*arguments, *advice, **WORDS).stdout
    assert ONE_AXIS.error_deg(headings(tmp_path / "out").heading_deg, RED_DEG).max() < 15
    train(*arguments, "--front", "red room=a white door", **WORDS)
    assert ONE_AXIS.error_deg(headings(tmp_path / "out").heading_deg - 130, RED_DEG).max() < 15
    assert not {"windows", "features", "align"} & set(jobs(tmp_path / "out"))
