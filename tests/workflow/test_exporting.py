"""`export` after a real training. tests/export has the cases that need none."""

import shutil

import numpy as np
import pandas as pd

from export.exporting import files, scenes
from pictures import band_tags, difference, save, xmp
from whichway.panorama.reading import read_panorama
from workflow.runs import contents, headings, train
from workflow.runs import whichway as run


def test_files_left_out_while_listing_are_counted(trained, own_panoramas, out):
    shutil.copytree(trained, out)
    for name in ("notes.doc", "broken.jpg"):
        (own_panoramas / "street" / name).write_text("no picture")
    assert "2 of 8 files" in run("predict", out / "quick/model", own_panoramas / "street").stderr
    assert "Exported 6 of 8" in run("export", out, own_panoramas / "street", "--thumbnails").stdout


def test_a_model_by_itself_exports_files_and_drops_none(trained, own_panoramas, tmp_path):
    model = shutil.copytree(trained / "quick/model", tmp_path / "my model")
    assert "only a model" in run("export", model, fails=True).stderr
    stripes = np.repeat(np.random.default_rng(0).integers(0, 2, (8, 16, 3), np.uint8) * 255, 32, 0).repeat(
        32, 1
    )
    (tmp_path / "odd.xmp").write_bytes(xmp(**band_tags(512, 0, 256)))
    odd = save(tmp_path / "odd.png", stripes)
    given = own_panoramas / "street/0000.jpg", own_panoramas / "theatre/0001.jpg", odd
    said = run("export", model, *given, "--viewer", "pannellum", "-o", site := tmp_path / "site")
    assert "Exported 3 of 3" in said.stdout
    assert "odd.png: of no place that the model knows" in said.stderr
    assert list(scenes(site / "pannellum.json")) == ["0000.jpg", "0001.jpg", "odd.png"]
    assert np.array_equal(read_panorama(site / "panoramas/odd.png", 512), stripes)
    assert not [file for file, content in contents(site).items() if bytes(tmp_path.parent) in content]

    run("export", model, odd, "--place", "theatre", "--turned", cwd=tmp_path)
    (row,) = pd.read_csv(tmp_path / "export/new_headings.csv").itertuples()
    turned = np.roll(stripes, -round(row.heading_deg * 512 / 360), axis=1)
    assert row.place == "theatre"
    assert np.array_equal(read_panorama(tmp_path / "export/panoramas/odd.png", 512), turned)


def test_each_day_keeps_a_folder_of_its_own(trained, own_panoramas, out):
    shutil.copytree(trained, out)
    first, second = own_panoramas / "street", own_panoramas / "theatre"
    run("export", out, first, "--thumbnails")
    before = contents(out / "quick/export")
    run("export", out / "quick/model", second, "--thumbnails")
    (second / "0000.jpg").unlink()
    assert "Removed" in run("export", out, *second.glob("*.jpg"), "--thumbnails").stdout
    assert "export-3" in run("export", out, second / "0001.jpg", "--thumbnails").stdout
    assert contents(out / "quick/export") == before
    assert len(files(out / "quick/export-2")) == len(before) - 1


def test_training_names_an_export_elsewhere_that_it_outdates(own_panoramas, out, tmp_path):
    shutil.rmtree(own_panoramas / "street")
    train(own_panoramas, out)
    run("export", out, "-o", site := tmp_path / "site", "--viewer", "pannellum")
    (own_panoramas / "theatre/0000.jpg").unlink()
    assert f"Outdated, but left in {site}" in train(own_panoramas, out).stdout
    run("export", out, "-o", site, "--viewer", "pannellum")
    assert not list(site.rglob("0000.jpg"))
    assert len(scenes(site / "pannellum.json")) == 5


def test_a_run_without_its_table_of_panoramas_exports_safely(own_panoramas, out):
    """As 0.1.0 leaves one whose work/ was deleted."""
    shutil.rmtree(own_panoramas / "street")
    train(own_panoramas, out, symmetry="I")
    edited = headings(out)
    edited.loc[0, "heading_deg"] = 12.5
    assert abs(edited.heading_deg[1]) > 20  # or turning twice would not show
    edited.to_csv(out / "quick/headings.csv", index=False)
    run("export", out, "--turned")
    turned = out / "quick/export/panoramas"
    before = {path: read_panorama(turned / path, 64) for path in edited.path}

    shutil.rmtree(out / "work")
    (out / "quick/panoramas.parquet").unlink()
    shutil.copy(turned / edited.path[1], own_panoramas / edited.path[1])
    one, other = (own_panoramas / path for path in edited.path[2:4])
    one.rename(spare := one.with_name("spare")), other.rename(one), spare.rename(other)
    before[edited.path[2]], before[edited.path[3]] = before[edited.path[3]], before[edited.path[2]]

    assert "found 3 of the headings afresh" in run("export", out, "--turned").stdout
    for path, panorama in before.items():
        after = read_panorama(turned / path, 64)
        columns = (
            np.argmin([difference(np.roll(after, each, axis=1), panorama) for each in range(-32, 32)]) - 32
        )
        assert abs(columns) <= (2 if path in list(edited.path[1:4]) else 0)  # the model finds fronts roughly
