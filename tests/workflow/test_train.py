import json
import shutil
import subprocess
import sys

import pandas as pd
import pytest

from whichway.config.home import HOME
from workflow.runs import QUICK, contents, headings, jobs, train, whichway


def test_every_panorama_gets_a_heading_and_only_training_ones_are_aligned(trained):
    table = headings(trained)
    assert list(table) == [
        *["path", "category", "heading_deg", "mirrored", "confidence", "symmetry"],
        *["pitch_deg", "roll_deg", "walls_deg", "levelled"],
    ]
    assert len(table) == 12
    assert table.heading_deg.between(-180, 180).all()
    aligned = pd.read_parquet(trained / "quick/alignment/street/headings.parquet")
    assert list(aligned.path) == [f"street/{number:04d}.jpg" for number in range(5)]


def test_a_second_call_does_nothing_even_after_the_folder_has_moved(panoramas, labels, trained, out):
    shutil.copytree(trained, out)
    done = train(panoramas, out, "--labels", labels)
    assert not jobs(out)
    assert "0 of the 12 earlier headings moved" in done.stdout


def test_neither_truth_nor_batches_nor_cores_change_the_model(panoramas, labels, trained, out, tmp_path):
    table = pd.read_csv(labels)
    table[["heading_deg", "mirrored"]] = table[["heading_deg", "mirrored"]].to_numpy()[::-1]
    table.to_csv(tmp_path / "shuffled.csv", index=False)
    train(
        panoramas, out, "--labels", tmp_path / "shuffled.csv", "-c", 3, batches={"panoramas": 1, "starts": 1}
    )
    assert jobs(out)["features"] == 12
    assert jobs(out)["align"] == 2 * 3
    assert contents(out / "quick/model") == contents(trained / "quick/model")
    assert headings(out).equals(headings(trained))


def test_odd_names_and_unusable_files_change_nothing_but_are_named(own_panoramas, trained, tmp_path):
    odd, out = "=rue d'été {x} $(touch pwned) <b>", tmp_path / "out {y} $z"
    (own_panoramas / "street").rename(own_panoramas / odd)
    for number in range(6):  # in the opposite order
        (own_panoramas / odd / f"{number:04d}.jpg").rename(own_panoramas / odd / f'北 "{9 - number}".JPG')
    whole = (own_panoramas / "theatre/0000.jpg").read_bytes()
    (own_panoramas / "theatre/cut.jpg").write_bytes(whole[: len(whole) // 2])
    (own_panoramas / "lonely").mkdir()
    (own_panoramas / "lonely/one.jpg").write_bytes(whole)
    tests = pd.DataFrame({"path": [f'{odd}/北 "4".JPG', "theatre/0005.jpg"], "split": "test"})
    tests.to_csv(tmp_path / "labels.csv", index=False)

    done = train(own_panoramas, out, "--labels", tmp_path / "labels.csv")

    found, expected = headings(out), headings(trained)
    assert list(found.category[:6]) == [f"'{odd}"] * 6  # kept from running as a spreadsheet formula
    assert list(found.heading_deg) == pytest.approx([*expected.heading_deg[5::-1], *expected.heading_deg[6:]])
    reasons = pd.read_csv(out / "skipped.csv").set_index("path").reason
    assert list(reasons.index) == ["lonely/one.jpg", "theatre/cut.jpg"]
    assert "too small to align" in reasons["lonely/one.jpg"]
    assert "truncated" in reasons["theatre/cut.jpg"]
    assert "Left out: 2" in done.stdout
    assert not list(tmp_path.rglob("pwned"))

    assert "Did not turn 1 of them, such as lonely/one.jpg" in whichway("export", out, "--thumbnails").stdout
    assert (out / "quick/export/thumbnails/lonely/one.jpg").exists()


def test_one_categorys_headings_need_no_other_category(panoramas, tmp_path):
    settings = {"panoramas": str(panoramas), "definitions": {"quick": QUICK}}
    (tmp_path / "settings.json").write_text(json.dumps(settings))
    target = "results/quick/alignment/street/headings.parquet"
    command = [sys.executable, "-m", "snakemake", target, "-n", "-s", HOME / "Snakefile"]
    done = subprocess.run(
        [*command, "--configfile", "settings.json"], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert "category=street" in done.stdout
    assert "theatre" not in done.stdout


def test_nothing_usable_is_an_error_that_names_the_cause(tmp_path, out):
    (tmp_path / "in").mkdir()
    assert "holds no images" in whichway("train", tmp_path / "in", "-o", out, fails=True).stderr
    assert not out.exists()
    (tmp_path / "in/a.jpg").write_text("not a picture")
    assert "not an image" in train(tmp_path / "in", out, fails=True).stderr


def test_the_output_may_lie_neither_in_the_input_nor_among_other_files(panoramas, tmp_path):
    assert "inside the input" in whichway("train", panoramas, "-o", panoramas / "out", fails=True).stderr
    (tmp_path / "thesis.tex").write_text("mine")
    assert "thesis.tex" in whichway("train", panoramas, "-o", tmp_path, fails=True).stderr
    assert [file.name for file in tmp_path.iterdir()] == ["thesis.tex"]


def test_the_summary_says_which_kernels_were_approximated(panoramas, out):
    """A category has 144 views with their flips, and the place classifier 144 without."""
    done = train(panoramas, out, definitions={"quick": QUICK | {"exact_views": 143, "rank": 100}})
    assert done.stdout.count(", approximate kernel") == 2
    assert "Places: approximate kernel, on 100 of the 144 training views" in done.stdout
    done = train(panoramas, out, definitions={"quick": QUICK | {"exact_views": 144}})
    assert "approximate" not in done.stdout


def test_only_the_named_category_trains_and_the_run_names_its_version(panoramas, out):
    train(panoramas, out, "--only", "theatre")
    assert set(headings(out).category) == {"theatre"}
    versions = json.loads((out / "versions.json").read_text())
    printed = whichway("--version").stdout.split()
    assert printed == ["whichway", versions["whichway"], *filter(None, [versions["commit"]])]
    assert not (HOME / ".git").exists() or len(versions["commit"].removesuffix("-dirty")) == 40
