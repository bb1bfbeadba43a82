"""Nothing that is gone stays in the results, and nothing of the user's is lost from them."""

import shutil

import pandas as pd
import pytest

from whichway.demo.collection import write_objects
from whichway.workflow.records import Records
from workflow.runs import QUICK, contents, headings, train, whichway

TWO = {"definitions": {"quick": QUICK, "other": QUICK | {"views": {"fov_deg": 80}}}}


def holders(out, *needles):
    """The files that hold one of these byte strings, in their bytes or in a Parquet column."""

    def holds(file):
        data = file.read_bytes()
        if file.suffix == ".parquet":
            table = pd.read_parquet(file)
            data = table[table.columns.intersection(["path", "content"])].to_csv().encode()
        return any(needle in data or needle in str(file).encode() for needle in needles)

    return {str(file.relative_to(out)) for file in out.rglob("*") if file.is_file() and holds(file)}


def test_a_deleted_panorama_stays_only_in_another_methods_model_which_is_named(own_panoramas, out):
    (own_panoramas / "street/0002.jpg").rename(own_panoramas / "street/secret.jpg")
    train(own_panoramas, out, **TWO, methods=["quick", "other"])
    whichway("export", out, "--method", "quick", "--turned", "--thumbnails", "--viewer", "pannellum")
    inspected = pd.read_parquet(out / "work/inspected/street/b.parquet").set_index("path")
    needles = (
        b"secret",
        inspected.preview["street/secret.jpg"],
        inspected.content["street/secret.jpg"].encode(),
    )
    assert {"quick/export/thumbnails/street/secret.jpg", "other/headings.csv"} <= holders(out, *needles)
    (out / "work/features/notes.txt").write_text("mine")
    (out / "other/alignment/theatre/findings.json").write_text("edited")
    (own_panoramas / "street/secret.jpg").unlink()

    told = train(own_panoramas, out, **TWO).stdout

    (copy,) = holders(out, *needles)
    assert copy.startswith("other/model/panoramas/")
    assert f"Outdated: {out}/other/model" in told
    assert "small copies of 12 panoramas" in told
    assert f"since you changed it: {out}/other/alignment/theatre/findings.json" in told
    assert {name for name in contents(out / "other") if not name.startswith("model/")} == {
        "alignment/theatre/findings.json"
    }
    assert (out / "work/features/notes.txt").read_text() == "mine"
    assert list(contents(out / "work/features/other")) == ["panoramas/theatre/b.parquet"]
    assert len(contents(out / "quick/export/thumbnails")) <= 11


def test_another_method_on_the_same_panoramas_is_left_whole_and_export_follows_the_last(
    panoramas, labels, trained, out
):
    shutil.copytree(trained, out)
    told = train(panoramas, out, "--labels", labels, **TWO, methods=["other"]).stdout
    assert contents(out / "quick") == contents(trained / "quick")
    assert "utdated" not in told
    shutil.rmtree(out / "work")
    assert str(out / "other/export") in whichway("export", out, "--thumbnails").stdout


def test_edits_are_moved_aside_and_a_given_result_is_never_replaced(
    panoramas, labels, trained, out, tmp_path
):
    shutil.copytree(trained, out)
    edited = headings(out).assign(heading_deg=7).to_csv(index=False)
    (out / "quick/headings.csv").write_text(edited)
    (out / "quick/model/README").write_text("mine")
    refused = train(panoramas, out, "--labels", labels, "--pins", out / "quick/headings.csv", fails=True)
    assert "Give it a copy" in refused.stderr
    assert (out / "quick/headings.csv").read_text() == edited

    settings = (
        (out / "config.yaml").read_text().replace("headings.csv", "copy.csv").replace("quick/copy", "copy")
    )
    (out / "config.yaml").write_text(f"# Mine.\n{settings}")
    (out / "copy.csv").write_text("path,heading_deg\nstreet/0001.jpg,7\n")
    told = whichway("train", panoramas, "-o", out, "--configfile", out / "config.yaml").stdout
    assert contents(out / "edited-results") == {
        "quick/headings.csv": edited.encode(),
        "quick/model/README": b"mine",
    }
    assert f"It is now {out}/edited-results/quick/headings.csv" in told
    assert (out / "config.yaml").read_text().startswith("# Mine.")


@pytest.mark.parametrize("kept", ["edited", "unchanged"])
def test_old_tables_and_figures_go_unless_edited(trained, panoramas, labels, out, kept):
    shutil.copytree(trained, out)
    (out / "tables").mkdir()
    (out / "tables/testing.csv").write_text("old")
    Records(out).add(out / "tables")
    if kept == "edited":
        (out / "tables/testing.csv").write_text("new")
    (out / ".work/tidied.json").unlink()
    told = train(panoramas, out, "--labels", labels).stdout
    assert (out / "tables").exists() == (kept == "edited")
    assert f"{out}/tables/testing.csv" in told if kept == "edited" else "as outdated: tables/" in told


def test_canonical_and_train_share_a_report_that_names_no_folder(panoramas, labels, trained, out, tmp_path):
    shutil.copytree(trained, out)
    write_objects(tmp_path / "things", "car", 3, 0)
    (tmp_path / "things/car/broken.jpg").write_text("no picture")
    whichway("canonical", tmp_path / "things", "-o", out, "--method", "paper")
    assert contents(out / "quick") == contents(trained / "quick")
    found = contents(out / "paper")
    told = train(panoramas, out, "--labels", labels, "--no-mirror").stdout

    page = (out / "report.html").read_text()
    assert 'id="places"' in page
    assert 'id="canonical"' in page
    assert str(tmp_path.parent) not in page
    assert contents(out / "paper") == found
    assert list(pd.read_csv(out / "skipped.csv").path) == ["car/broken.jpg"]
    assert "Left out" not in told
