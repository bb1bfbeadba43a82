"""The manual's examples work, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import numpy as np
import pytest
import typer.main
import yaml

from whichway.cli import app
from whichway.config import load_config
from whichway.demo.collection import write_panoramas
from whichway.model.encoder import Encoder
from workflow.runs import whichway

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)


def test_the_python_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for place in ("street", "theatre"):
        write_panoramas(tmp_path / "panoramas", place, 4, 0, width=512)
    whichway("train", "panoramas", "-o", "out")
    names = {}
    exec("\n".join(blocks(ROOT / "docs/python.md", "python")), names)
    assert len(names["table"]) == 4
    assert names["model"].places == ["street", "theatre"]


def test_the_feature_shown_can_be_added(tmp_path, monkeypatch):
    page = ROOT / "docs/architecture.md"
    (tmp_path / "my_features.py").write_text(blocks(page, "python")[0])
    monkeypatch.syspath_prepend(tmp_path)
    settings = yaml.safe_load(re.search(r"^    features:\n(    .*\n)+", page.read_text(), re.M)[0])
    encoder = Encoder(load_config(settings).encoding_of(["brightness"]), {})
    assert encoder.photo(np.full((48, 64, 3), 255, np.uint8))["brightness"].tolist() == [[1] * 12] * 2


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
