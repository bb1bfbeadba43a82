import shutil

import pandas as pd
import pytest

from whichway.demo.collection import write_panoramas
from workflow.runs import train


@pytest.fixture(scope="session")
def panoramas(tmp_path_factory):
    """Two places of six panoramas. Beside them, labels.csv has the truth and holds out one of each."""
    folder = tmp_path_factory.mktemp("collection") / "panoramas"
    rows = [row for place in ("street", "theatre") for row in write_panoramas(folder, place, 6, 0, width=512)]
    labels = pd.DataFrame(rows).assign(split=(["train"] * 5 + ["test"]) * 2)
    labels.to_csv(folder.with_name("labels.csv"), index=False)
    return folder


@pytest.fixture(scope="session")
def trained(panoramas, tmp_path_factory):
    """The results of an undisturbed run. Tests must not change them."""
    out = tmp_path_factory.mktemp("trained") / "out"
    train(panoramas, out, "--labels", panoramas.with_name("labels.csv"))
    return out


@pytest.fixture
def labels(panoramas):
    return panoramas.with_name("labels.csv")


@pytest.fixture
def own_panoramas(panoramas, tmp_path):
    return shutil.copytree(panoramas, tmp_path / "panoramas")


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"
