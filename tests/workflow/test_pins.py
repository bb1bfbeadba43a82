"""Choosing among fronts, keeping those choices, and correcting single panoramas."""

import shlex
import shutil

import pandas as pd

from whichway.cli.summary import _rivals
from whichway.stages.fronts import fronts
from whichway.stages.inspect import Previews
from workflow.runs import contents, headings, jobs, train


def test_a_correction_moves_no_other_heading_and_trains_nothing(panoramas, labels, trained, out, tmp_path):
    shutil.copytree(trained, out)
    (tmp_path / "pins.csv").write_text(
        "path,heading_deg,scope\ntheatre/0001.jpg,12.5,panorama\nstreet/0005.jpg,-3,panorama\n"
    )
    train(panoramas, out, "--labels", labels, "--pins", tmp_path / "pins.csv")
    expected = headings(trained)
    expected.loc[[7, 5], ["heading_deg", "confidence"]] = [[12.5, 1], [-3, 1]]
    pd.testing.assert_frame_equal(headings(out), expected)
    assert not jobs(out)["select"]


def test_fronts_given_as_pins_stay_add_up_and_are_not_dropped_in_silence(panoramas, labels, trained, out):
    shutil.copytree(trained, out)
    street, theatre = (out / "quick/alignment" / name / "fronts/2.csv" for name in ("street", "theatre"))
    street.write_text("path,heading_deg\nstreet/0001.jpg,33\n")
    shutil.copy(theatre.with_stem("1"), theatre)
    given = {file: file.read_bytes() for file in (street, theatre, theatre.with_stem("1"))}
    for _ in range(2):
        train(panoramas, out, "--labels", labels, *(word for file in given for word in ("--pins", file)))
    assert {file: file.read_bytes() for file in given} == given
    assert headings(out).heading_deg[1] == 33

    told = train(panoramas, out, "--labels", labels, "--pins", theatre).stdout
    assert "has dropped 1 pin of the run before, such as street/0001.jpg" in told
    assert f"add --pins {street}" in told
    assert street.read_bytes() == given[street]

    (other := out.with_name("other.csv")).write_text(
        f"path,heading_deg\n{pd.read_csv(theatre).path[0]},0.125\n"
    )
    told = train(panoramas, out, "--labels", labels, "--pins", other).stdout
    assert "has dropped" in told
    assert "To keep them" not in told, "the two files contradict each other"


def test_a_new_rival_takes_another_number_than_a_given_one_and_the_advice_keeps_other_pins(trained, tmp_path):
    previews = Previews.read([trained / "work/inspected/street/b.parquet"])
    first = pd.read_parquet(trained / "work/alignment/quick/street/fronts.parquet").query("front == 1")
    folder = tmp_path / "my fronts"

    def write(rival_deg, given):
        both = pd.concat([first, first.assign(front=2, heading_deg=rival_deg)])
        return fronts(both, previews, folder, given, tmp_path)

    assert write(10, []) == write(10, ["2.csv"]) == [1, 2]
    chosen = (folder / "2.csv").read_bytes()
    assert write(20, ["2.csv"]) == [1, 3]
    assert (folder / "2.csv").read_bytes() == chosen
    (folder / "index.json").write_text("[1, 3]")
    (advice,) = _rivals(folder, [tmp_path / "own.csv", folder / "2.csv"])
    assert shlex.split(advice.partition(" with ")[2]) == [
        "--pins",
        f"{tmp_path}/own.csv",
        "--pins",
        f"{folder}/3.csv",
    ]
    assert write(20, []) == [1, 2]
    assert sorted(contents(folder)) == ["1.csv", "1.jpg", "2.csv", "2.jpg", "index.json"]
