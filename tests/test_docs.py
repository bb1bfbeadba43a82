"""The manual's examples work, and its links lead somewhere."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import typer.main
import yaml

from whichway.cli.app import app
from whichway.config.loading import load_config
from whichway.config.registry import BACKBONES
from whichway.demo.collection import write_objects, write_panoramas
from whichway.model.encoder import Encoder
from whichway.symmetry import ONE_AXIS, TWO_AXES
from workflow.runs import QUICK, whichway

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)


def shell(script, folder):
    """As in an activated environment."""
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    options = {"cwd": folder, "env": os.environ | {"PATH": path}, "capture_output": True, "text": True}
    done = subprocess.run(["bash", "-ec", script], check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def test_the_readmes_commands_run(tmp_path):
    rows = write_panoramas(tmp_path / "panoramas", "street", 6, 0, width=512)
    pd.DataFrame(rows).to_csv(tmp_path / "labels.csv", index=False)
    (tmp_path / "pins.csv").write_text("path,heading_deg\nstreet/0000.jpg,40\n")
    write_panoramas(tmp_path / "new", "street", 1, 1, width=512)
    write_objects(tmp_path / "object_photos", "car", 6, 0)
    shell(next(block for block in blocks(PAGES[0], "sh") if block.startswith("whichway train")), tmp_path)
    assert pd.read_csv(tmp_path / "out/modern/headings.csv").heading_deg[0] == 40
    assert list(pd.read_csv(tmp_path / "found.csv").kind) == ["panorama"]
    for file in (
        "out/modern/export/thumbnails/street/0000.jpg",
        "views/report.html",
        "study/tables/alignment.csv",
    ):
        assert (tmp_path / file).exists()


@pytest.mark.large_download
def test_the_readmes_first_example_names_and_turns_the_demo(tmp_path):
    rows = [
        row for place in ("corridor", "theatre") for row in write_panoramas(tmp_path / "today", place, 1, 0)
    ]
    shell(next(block for block in blocks(PAGES[0], "sh") if block.startswith("whichway orient")), tmp_path)
    found = pd.read_csv(tmp_path / "out/modern/headings.csv")
    assert list(found.category) == ["corridor", "theatre"]
    assert TWO_AXES.error_deg(found.heading_deg[0], rows[0]["heading_deg"]) < 10
    assert ONE_AXIS.error_deg(found.heading_deg[1], rows[1]["heading_deg"]) < 15
    assert "theatre" in (tmp_path / "site/pannellum.json").read_text()


def test_the_partial_targets_shown_exist(tmp_path):
    (block,) = [each for each in blocks(ROOT / "docs/configuration.md", "sh") if "headings.parquet" in each]
    planning = f'snakemake() {{ command snakemake -s {shlex.quote(str(ROOT))}/Snakefile -n "$@"; }}'
    printed = shell("\n".join([planning, *re.findall("^snakemake .*", block, re.M)]), tmp_path)
    assert printed.count("This was a dry-run") == 2


def test_the_python_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for place in ("street", "theatre"):
        write_panoramas(tmp_path / "panoramas", place, 4, 0, width=512)
    whichway("train", "panoramas", "-o", "out")
    names = {}
    exec("\n".join(blocks(ROOT / "docs/python.md", "python")), names)
    assert len(names["table"]) == 4
    assert names["model"].places == ["street", "theatre"]


def test_the_rules_shown_are_real_or_can_be_added(tmp_path):
    real, added = blocks(ROOT / "docs/architecture.md", "snakemake")
    assert real in (ROOT / "rules/alignment.smk").read_text()
    for name in ("rules", "envs"):
        shutil.copytree(ROOT / name, tmp_path / name)
    (tmp_path / "rules/doubt.smk").write_text(added)
    (tmp_path / "Snakefile").write_text((ROOT / "Snakefile").read_text() + 'include: "rules/doubt.smk"\n')
    write_panoramas(tmp_path / "panoramas", "street", 3, 0, width=256)
    (tmp_path / "own.yaml").write_text(
        yaml.safe_dump({"panoramas": "panoramas", "experiments": False, "definitions": {"own": QUICK}})
    )
    shell("snakemake results/own/doubt.csv --cores 2 --configfile own.yaml", tmp_path)
    assert list(pd.read_csv(tmp_path / "results/own/doubt.csv").category) == ["street"]


def test_the_feature_shown_can_be_added(tmp_path, monkeypatch):
    page = ROOT / "docs/architecture.md"
    (tmp_path / "my_features.py").write_text(blocks(page, "python")[0])
    monkeypatch.syspath_prepend(tmp_path)
    settings = yaml.safe_load(re.search(r"^    features:\n(    .*\n)+", page.read_text(), re.M)[0])
    encoder = Encoder(load_config(settings).encoding_of(["brightness"]), {})
    assert encoder.photo(np.full((48, 64, 3), 255, np.uint8))["brightness"].tolist() == [[1] * 12] * 2


@pytest.mark.parametrize("name", ["my_backbones:Colours", "colours"], ids=["outside", "inside the project"])
def test_the_backbone_shown_can_be_added(tmp_path, monkeypatch, name):
    (tmp_path / "my_backbones.py").write_text(blocks(ROOT / "docs/backbone.md", "python")[0])
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(BACKBONES, "colours", "my_backbones:Colours")
    config = load_config({"features": {"dinov2": {"options": {"backbone": name}}}})
    described = Encoder(config.encoding_of(["dinov2"]), {}).photo(np.full((48, 64, 3), 255, np.uint8))
    np.testing.assert_allclose(described["dinov2"], [[0.5 / 3**0.5] * 3 + [27**-0.5] * 27] * 2, rtol=0.01)


@pytest.mark.parametrize("settings", [block for page in PAGES for block in blocks(page, "yaml")])
def test_the_settings_shown_are_valid(settings):
    assert load_config(yaml.safe_load(settings)).methods


def test_the_commands_shown_are_valid():
    lines = [line for page in PAGES for block in blocks(page, "sh") for line in block.splitlines()]
    shown = [
        shlex.split(re.split(" -- | > ", line)[0], comments=True)
        for line in lines
        if line.startswith("whichway ")
    ]
    assert shown
    for _, name, *arguments in shown:
        typer.main.get_command(app).commands[name].make_context(name, arguments)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_citation_names_the_project_and_both_papers():
    citation = yaml.safe_load((ROOT / "CITATION.cff").read_bytes())
    assert {"cff-version", "message", "authors"} <= citation.keys()
    assert citation["title"] == "whichway"
    assert [paper["authors"][0]["family-names"] for paper in citation["references"]] == ["Xiao", "Mezuman"]
