"""Tilted panoramas through train, predict and export."""

import json
import shutil

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from PIL.PngImagePlugin import PngInfo

import whichway as api
from pictures import difference, save, xmp
from whichway.angles import wrap_deg
from whichway.demo.collection import write_tilted_panoramas
from whichway.demo.places import render_panorama
from whichway.panorama.reading import read_panorama
from whichway.panorama.turning import turn
from workflow.runs import QUICK, headings, train, whichway

TILTED = [f"hotel_room/{number:04d}.jpg" for number in range(4)]
LEVEL, STALE, HANGING = "hotel_room/level.png", "hotel_room/stale.png", "hotel_room/hanging.png"


def upright(path):
    """What a level camera shows of the same place."""
    return render_panorama("hotel_room", f"0 {path}").image


def pixels(file):
    return np.array(Image.open(file))


@pytest.fixture(scope="module")
def shot(tmp_path_factory):
    """The folder, and the true tilts."""
    folder = tmp_path_factory.mktemp("tilted") / "panoramas"
    truth = pd.DataFrame(write_tilted_panoramas(folder, "hotel_room", len(TILTED), 0)).set_index("path")
    save(folder / LEVEL, upright(LEVEL))
    save(folder / HANGING, upright(HANGING)[::-1, ::-1])
    save(folder / STALE, upright(STALE), pnginfo=with_xmp(PosePitchDegrees=8, PoseRollDegrees=-5))
    return folder, truth


def with_xmp(**tags):
    chunks = PngInfo()
    chunks.add_itxt("XML:com.adobe.xmp", xmp(**tags).decode())
    return chunks


@pytest.fixture(scope="module")
def run(shot):
    out = shot[0].with_name("out")
    return out, train(shot[0], out, "--symmetry", "I").stdout


@pytest.fixture
def out(run, tmp_path):
    return shutil.copytree(run[0], tmp_path / "out")


def exported(out, *arguments):
    said = whichway("export", out, *arguments).stdout
    return said, lambda path: pixels(out / "quick/export/panoramas" / path)


def test_headings_hold_the_poses_and_the_summary_counts_them(shot, run):
    (folder, truth), (out, said) = shot, run
    table = headings(out).set_index("path")
    tilts = ["pitch_deg", "roll_deg"]
    assert np.allclose(table.loc[TILTED, tilts], truth[tilts], atol=0.3)
    assert (abs(wrap_deg(table.walls_deg[TILTED] - truth.heading_deg, 90)) < 0.3).all()
    assert set(table.index[table.levelled]) == {*TILTED, HANGING}
    assert "Levelled: 5\n" in said
    assert f"1 were upside down, such as {HANGING}" in said
    assert "<dd>5 panoramas, here and in exports" in (out / "report.html").read_text(encoding="utf-8")
    own = api.level(folder).set_index("path").sort_index()
    pd.testing.assert_frame_equal(own, table[[*tilts, "walls_deg"]])


def test_the_model_sees_a_tilted_panorama_as_it_sees_the_level_one(shot, run):
    model, paths = api.load(run[0] / "quick/model"), [*TILTED, HANGING]
    tilted = model.predict([shot[0] / path for path in TILTED], place="hotel_room")
    with pytest.warns(UserWarning, match="upside down"):
        hanging = model.predict(shot[0] / HANGING, place="hotel_room")
    level = model.predict([upright(path) for path in paths], "panorama", "hotel_room")
    assert (abs(wrap_deg(pd.concat([tilted, hanging]).heading_deg.to_numpy() - level.heading_deg)) < 1).all()


def test_align_agrees_with_train(shot, run):
    found = api.align(shot[0], "quick", symmetry="I", config={"definitions": {"quick": QUICK}})
    columns = ["heading_deg", "pitch_deg", "roll_deg", "walls_deg", "levelled"]
    pd.testing.assert_frame_equal(
        found.sort_values("path", ignore_index=True)[columns], headings(run[0])[columns], atol=1e-3
    )


@pytest.mark.parametrize("anew", [False, True])
def test_export_levels_what_leans_and_only_rolls_the_rest(shot, out, anew):
    said, copy = exported(out, *[shot[0]] * anew)
    table = pd.read_csv(out / "quick" / ("export/new_headings.csv" if anew else "headings.csv"))
    heading_deg = table.set_index("path").heading_deg
    assert "Levelled 5 of them" in said
    for path in (LEVEL, STALE):
        assert np.array_equal(copy(path), turn(upright(path), heading_deg[path]))
    for path in (*TILTED, HANGING):
        assert difference(copy(path), turn(upright(path), heading_deg[path])) < 3
    assert np.array_equal(read_panorama(out / "quick/export/panoramas" / STALE, 1024), copy(STALE))


def test_square_faces_the_wall_nearest_the_front(shot, out):
    table, truth = headings(out).set_index("path"), shot[1]
    table.loc[TILTED, "heading_deg"] = wrap_deg(truth.heading_deg + np.array([30, -30, 60, 0]))
    table.to_csv(out / "quick/headings.csv")
    _, copy = exported(out, "--square")
    for path, wall_deg in zip(TILTED, truth.heading_deg + np.array([0, 0, 90, 0]), strict=True):
        assert difference(copy(path), turn(upright(path), wall_deg)) < 3


@pytest.mark.parametrize("by", ["option", "edit"])
def test_an_export_that_is_not_levelled_still_faces_the_front(out, by):
    table = headings(out).set_index("path")
    if by == "edit":
        table.assign(levelled=False).to_csv(out / "quick/headings.csv")
    _, copy = exported(out, *["--no-level"] * (by == "option"))
    assert difference(copy(HANGING)[::-1, ::-1], turn(upright(HANGING), table.heading_deg[HANGING])) < 2


def test_with_levelling_off_only_tags_level(shot, out):
    exported(out)
    said = train(shot[0], out, "--symmetry", "I", "--no-level").stdout
    assert "Levelled" not in said
    assert headings(out)[["pitch_deg", "roll_deg", "walls_deg"]].isna().all(axis=None)
    assert not (out / "quick/export/panoramas" / HANGING).exists()
    assert json.loads((out / "quick/model/model.json").read_bytes())["level"] is False
    fresh = api.align(
        shot[0], "quick", symmetry="I", config={"definitions": {"quick": QUICK}, "level": False}
    )
    assert np.allclose(fresh.sort_values("path").heading_deg, headings(out).heading_deg, atol=1e-3)
    said, copy = exported(out, "--square")
    assert f"Levelled 1 of them, such as {STALE}" in said
    assert "No walls are known in 7" in said
    heading_deg = headings(out).set_index("path").heading_deg[HANGING]
    assert np.array_equal(copy(HANGING), turn(pixels(shot[0] / HANGING), heading_deg))
