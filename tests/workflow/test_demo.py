"""The default demo, as the README runs it."""

import subprocess
import sys

import pandas as pd
import pytest

from whichway.config.home import HOME
from whichway.demo.catalog import SYMMETRY


def snakemake(folder):
    command = [sys.executable, "-m", "snakemake", "--cores", "2", "--snakefile", HOME / "Snakefile"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr[-3000:]
    return done.stderr


def test_the_demo_finds_every_symmetry_and_makes_every_table_and_figure(tmp_path):
    snakemake(tmp_path)
    results = tmp_path / "results"
    found = pd.read_csv(results / "paper/headings.csv").groupby("category").symmetry.first()
    assert found.to_dict() == SYMMETRY

    table1 = pd.read_csv(results / "tables/alignment.csv").set_index(["scoring", "method"])
    accuracy = table1.accuracy["symmetric"]
    assert list(accuracy.index) == ["hog_s", "hog_l", "tiny", "hog2x2", "combined", "paper", "chance"]
    assert accuracy["tiny"] + 0.1 < accuracy["hog2x2"]
    assert accuracy["paper"] > 0.8
    assert table1.accuracy["paper", "chance"] == pytest.approx(1 / 12, abs=1e-4)
    figures = {file.name.split(".")[0] for file in (results / "figures").iterdir()}
    assert figures == {f"figure{number}" for number in range(5, 11)}
    assert set(pd.read_csv(results / "paper/canonical/modes.csv").category) == {"car", "chair", "teapot"}

    assert "Nothing to be done" in snakemake(tmp_path)
