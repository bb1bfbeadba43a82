import numpy as np
import pandas as pd
import pytest

from whichway.io import array_files
from whichway.io.files import atomic
from whichway.io.tables import csv_text


def test_arrays_come_back_as_they_went(tmp_path):
    arrays = {
        "pieces": np.random.default_rng(0).random((7, 31)).astype(np.float16).T,
        "none": np.empty((0, 3)),
        "name": np.array("III"),
        "flag": np.array(True),
    }
    array_files.write_arrays(tmp_path / "arrays.safetensors", arrays)
    found = array_files.read_arrays(tmp_path / "arrays.safetensors")
    assert found.keys() == arrays.keys()
    (tmp_path / "usual").touch()
    assert (tmp_path / "arrays.safetensors").stat().st_mode == (tmp_path / "usual").stat().st_mode
    for name, array in arrays.items():
        np.testing.assert_array_equal(found[name], array, strict=True)


def test_a_failed_write_leaves_the_old_file(tmp_path):
    (tmp_path / "kept.txt").write_text("old")
    with pytest.raises(OSError, match="full"), atomic(tmp_path / "kept.txt") as scratch:
        scratch.write_text("half")
        raise OSError("the disk is full")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_names_stay_text_in_a_spreadsheet_and_numbers_stay_numbers():
    table = pd.DataFrame({"path": ["=1+1"], "heading_deg": [-5.0], "other_headings_deg": ["-175"]})
    assert csv_text(table, header=False) == "'=1+1,-5,-175\n"


def test_arrays_under_a_prefix_can_be_left_unread(tmp_path):
    array_files.write_arrays(tmp_path / "a.safetensors", {"large/a": np.ones(9), "larger": np.arange(9)})
    read = array_files.read_arrays(tmp_path / "a.safetensors", without="large")
    assert {name: array.tolist() for name, array in read.items()} == {"larger": list(range(9))}
