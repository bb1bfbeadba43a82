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


def automatic(results):
    return pd.read_csv(results / "tables/testing.csv").query(
        "scoring == 'strict' and alignment == 'automatic'"
    )


def test_the_demo_finds_every_symmetry_and_makes_every_table_and_figure(tmp_path):
    snakemake(tmp_path)
    results = tmp_path / "results"
    found = pd.read_csv(results / "paper/headings.csv").groupby("category").symmetry.first()
    assert found.to_dict() == SYMMETRY

    table1 = pd.read_csv(results / "tables/alignment.csv").set_index(["scoring", "method"])
    accuracy = table1.accuracy["symmetric"]
    assert list(accuracy.index) == ["hog_s", "hog_l", "tiny", "hog2x2", "combined", "paper", "chance"]
    assert accuracy["paper"] > 0.8
    assert table1.accuracy["paper", "chance"] == pytest.approx(1 / 12, abs=1e-4)
    table2 = automatic(results)
    bars = (
        pd.read_csv(results / "tables/symmetry_types.csv").query("chosen").groupby("test_set").accuracy.mean()
    )
    assert bars.to_dict() == pytest.approx(table2.set_index("test_set")["view"].to_dict(), abs=1e-3)
    assert (table2.deviation_III_deg < 100).all()
    figures = {file.name.split(".")[0] for file in (results / "figures").iterdir()}
    assert figures == {f"figure{number}" for number in range(5, 11)}
    assert set(pd.read_csv(results / "paper/canonical/modes.csv").category) == {"car", "chair", "teapot"}

    assert "Nothing to be done" in snakemake(tmp_path)

    labels = results / "demo/photos/labels.csv"  # as if saved from the report
    pd.read_csv(labels).groupby(lambda row: row % 2).get_group(0).to_csv(labels, index=False)
    snakemake(tmp_path)
    counts = [
        each.set_index("test_set").images_with_heading["photos"] for each in (table2, automatic(results))
    ]
    assert counts[1] == pytest.approx(counts[0] / 2, abs=3)
