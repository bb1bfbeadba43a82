"""A fingerprint changes with whatever could change a result, and with nothing else."""

import pytest

from whichway.config.home import PACKAGE
from whichway.config.methods import Part
from whichway.workflow import code

MAIN = '''"""About."""
import os, helper_a, helper_b as b
from kit import (
    first,  # a comment
    second,
)

WEIGHTS = Path(__file__).parent / "models" / "weights.npy"


def describe():
    """What it does."""
    return "# no comment", os.environ["MORE_WEIGHTS"]
'''
SOURCES = ["helper_a.py", "helper_b.py", "kit/__init__.py", "kit/first.py", "kit/second.py", "kit/deep.py"]
DATA = ["models/weights.npy", "named.bin", "given.bin"]


@pytest.fixture
def fingerprint(tmp_path, monkeypatch):
    for name in [*SOURCES, *DATA, "unused.py"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("from .deep import x\n" if name == "kit/second.py" else "x = 1\n")
    (tmp_path / "mine.py").write_text(MAIN)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("MORE_WEIGHTS", str(tmp_path / "named.bin"))

    def fingerprint():
        for function in vars(code).values():
            getattr(function, "cache_clear", list)()
        return code.part_digest(Part("mine:Mine", {"weights": str(tmp_path / "given.bin")}))

    return fingerprint


@pytest.mark.parametrize("name", [*SOURCES, *DATA])
def test_every_imported_module_and_named_file_counts(fingerprint, tmp_path, name):
    before = fingerprint()
    (tmp_path / name).write_text("x = 22\n")
    assert fingerprint() != before


def test_comments_docstrings_and_other_modules_do_not_count_but_strings_do(fingerprint, tmp_path):
    before = fingerprint()
    (tmp_path / "unused.py").write_text("x = 2\n")
    reworded = MAIN.replace("About", "On").replace("it does", "it's for").replace("# a comment", '# "b\n\n')
    (tmp_path / "mine.py").write_text(f"# New.\n{reworded}")
    assert fingerprint() == before
    (tmp_path / "mine.py").write_text(MAIN.replace("# no comment", "# text"))
    assert fingerprint() != before


def test_the_svm_covers_its_solvers_and_features_do_not_cover_messages():
    assert {PACKAGE / "learners/smo.py", PACKAGE / "learners/linear_svm.py"} <= code._sources(
        "whichway.learners.svm"
    )
    assert PACKAGE / "errors.py" not in code._sources("whichway.model.encoder")


def test_the_data_beside_a_module_of_the_package_counts(tmp_path, monkeypatch):
    monkeypatch.setattr(code, "PACKAGE", tmp_path)
    (module := tmp_path / "hanging.py").write_text('FILE = Path(__file__).with_name("weights.txt")\n')
    hashes = set()
    for weights in ("1", "2"):
        (tmp_path / "weights.txt").write_text(weights)
        hashes.add(code._read.__wrapped__(module)[1])
    assert len(hashes) == 2
