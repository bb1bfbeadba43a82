"""What passes between stages is tables that pandas opens, and later runs reuse their rows."""

import shutil

import numpy as np
import pandas as pd
import pytest

import whichway
from whichway.config.loading import load_config
from whichway.features.extractor import Picture
from whichway.features.tiny import Tiny
from whichway.panorama.levelling import read_pose
from whichway.stages import inspect as inspecting
from whichway.stages import level as levelling
from whichway.stages.features import Vocabularies, features
from whichway.workflow.earlier import Earlier, set_aside


def test_a_feature_table_has_a_row_for_each_view(trained, panoramas):
    table = pd.read_parquet(trained / "work/features/quick/panoramas/street/b.parquet")
    assert list(table) == ["path", "content", "view", "mirrored", "tiny"]
    rows = table.set_index(["path", "mirrored", "view"]).tiny
    assert len(rows) == 6 * 2 * 12
    views = whichway.views(panoramas / "street/0002.jpg")
    for mirrored, image in [(False, views[3]), (True, views[-3, :, ::-1])]:
        assert rows["street/0002.jpg", mirrored, 3] == pytest.approx(
            Tiny().describe(Picture(image), {}), abs=0.02
        )


def test_similarities_and_runs_are_keyed_by_path(trained):
    table = pd.read_parquet(trained / "work/alignment/quick/street/similarity.parquet")
    assert list(table) == ["path", "walls_deg", "group", "mirrored", "view", "kernel"]
    assert np.stack(table.kernel).diagonal() == pytest.approx(np.ones(5 * 2 * 12), abs=1e-3)
    runs = pd.read_parquet(trained / "work/alignment/quick/street/runs/0.parquet")
    assert set(runs.path) == set(table.path) == {f"street/{number:04d}.jpg" for number in range(5)}


def test_only_new_pixels_are_decoded_and_described(own_panoramas, tmp_path, monkeypatch):
    encoding, calls = load_config().encoding_of(["tiny"]), []
    identify, describe = inspecting.identify, Tiny.describe
    monkeypatch.setattr(inspecting, "identify", lambda *given: calls.append("file") or identify(*given))
    monkeypatch.setattr(levelling, "read_pose", lambda image: calls.append("pose") or read_pose(image))
    monkeypatch.setattr(Tiny, "describe", lambda *given: calls.append("view") or describe(*given))
    tables = [tmp_path / "work" / name / "b.parquet" for name in ("inspected", "features", "levelled")]

    def run(*names):
        calls.clear()
        set_aside(tmp_path, tables)
        images = pd.DataFrame({"path": names, "image": [own_panoramas / "street" / name for name in names]})
        inspected = inspecting.inspect(images, Earlier(tmp_path))
        levelled = levelling.level(inspected, True, Earlier(tmp_path))
        described = features(levelled, Vocabularies(), encoding, True, Earlier(tmp_path))
        described.write(tables[1])
        for file, table in [(tables[0], inspected), (tables[2], levelled)]:
            file.parent.mkdir(exist_ok=True)
            table.drop(columns="image").to_parquet(file)
        return described.descriptors(inspected.content, ["tiny"])["tiny"]

    first = run("0000.jpg", "0001.jpg")
    shutil.move(own_panoramas / "street/0001.jpg", own_panoramas / "street/renamed.jpg")
    second = run("0002.jpg", "renamed.jpg", "0000.jpg")
    assert (calls.count("file"), calls.count("pose"), calls.count("view")) == (2, 1, 12)
    np.testing.assert_array_equal(second[[2, 1]], first)
