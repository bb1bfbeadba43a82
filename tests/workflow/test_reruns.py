"""After any change or fault, the same command gives what a clean run gives, and redoes little."""

import os
import shutil
import subprocess
import time
from functools import partial
from signal import SIG_DFL, SIGINT, SIGKILL, signal

import pandas as pd
import pytest

from whichway.demo.collection import write_panoramas
from workflow.runs import QUICK, command, contents, headings, jobs, train, train_arguments


def results(out):
    return contents(out / "quick")


def test_changed_images_give_a_clean_runs_results(own_panoramas, out, tmp_path):
    write_panoramas(own_panoramas, "beach", 3, 0, width=512)
    train(own_panoramas, out)
    write_panoramas(tmp_path / "new", "street", 2, 1, width=512)
    os.utime(tmp_path / "new/street/0000.jpg", (0, 0))
    shutil.copy2(tmp_path / "new/street/0000.jpg", own_panoramas / "street/0000.jpg")  # replaced by an older
    shutil.copy2(tmp_path / "new/street/0001.jpg", own_panoramas / "street/added.jpg")
    (own_panoramas / "street/0001.jpg").unlink()
    (own_panoramas / "beach/0000.jpg").rename(own_panoramas / "street/moved.jpg")
    shutil.rmtree(own_panoramas / "beach")

    train(own_panoramas, out)

    assert jobs(out)["select"] == 1
    train(own_panoramas, tmp_path / "clean")
    assert results(out) == results(tmp_path / "clean")


def test_a_new_pin_redoes_only_its_categorys_choice(panoramas, labels, trained, out, tmp_path):
    shutil.copytree(trained, out)
    (tmp_path / "pins.csv").write_text("path,heading_deg\ntheatre/0001.jpg,271.5\n")
    done = train(panoramas, out, "--labels", labels, "--pins", tmp_path / "pins.csv")
    assert (jobs(out)["select"], jobs(out)["features"]) == (1, 0)
    assert headings(out).set_index("path").heading_deg["theatre/0001.jpg"] == -88.5
    assert "front from 1 pin\n" in done.stdout


def test_frozen_vocabularies_keep_other_categories_as_they_are(own_panoramas, out, tmp_path):
    settings = {"definitions": {"quick": QUICK | {"features": {"hog2x2": 1}}}, "freeze_vocabularies": True}
    train(own_panoramas, out, **settings)
    write_panoramas(own_panoramas / "street", "street", 1, 1, width=512)
    train(own_panoramas, out, **settings)
    assert (jobs(out)["vocabulary"], jobs(out)["select"]) == (0, 1)
    assert len(pd.read_parquet(out / "quick/alignment/street/headings.parquet")) == 7


@pytest.mark.parametrize(("fault", "rule"), [(SIGKILL, "select"), (SIGINT, "features")])
def test_an_interrupted_run_is_finished_by_the_same_command(panoramas, labels, trained, out, fault, rule):
    arguments = command(*train_arguments(panoramas, out, "--labels", labels))
    as_in_a_terminal = {"start_new_session": True, "preexec_fn": partial(signal, SIGINT, SIG_DFL)}
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True, **as_in_a_terminal) as run:
        while not ((out / "logs/snakemake.log").exists() and jobs(out)[rule]):
            assert run.poll() is None
            time.sleep(0.05)
        os.killpg(run.pid, fault)
        assert "Traceback" not in run.communicate()[1]
    assert not (out / "quick/headings.csv").exists()

    # Twice at once: the second waits for the first.
    runs = [subprocess.Popen(arguments, stdout=subprocess.DEVNULL) for _ in range(2)]
    assert [run.wait() for run in runs] == [0, 0]
    assert results(out) == results(trained)
