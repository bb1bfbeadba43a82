import subprocess
import sys

import numpy as np
import pandas as pd
import PIL.Image
import pytest

import whichway
from whichway.angles import wrap_deg
from whichway.backbones.dinov2 import Small
from whichway.demo.objects import render_object

AZIMUTHS_DEG = [*np.linspace(35, 55, 12), *range(90, 360, 28)]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Cars, most of them seen from 45°, with a smaller copy of one, and a category that is all broken."""
    folder, rows = tmp_path_factory.mktemp("canonical"), []
    (folder / "photos" / "car").mkdir(parents=True)
    for number, azimuth_deg in enumerate(AZIMUTHS_DEG):
        image, box = render_object("car", number, azimuth_deg, 15, "studio")
        PIL.Image.fromarray(image).save(folder / f"photos/car/{number}.jpg", quality=90)
        rows.append([f"car/{number}.jpg", "=car {x}", azimuth_deg, 15, *box])
    PIL.Image.open(folder / "photos/car/3.jpg").resize((192, 144)).save(folder / "photos/car/0 copy.jpg")
    (folder / "photos" / "broken.jpg").write_text("no image")
    columns = ["path", "label", "azimuth_deg", "elevation_deg", "xmin", "ymin", "xmax", "ymax"]
    pd.DataFrame(rows, columns=columns).to_csv(folder / "truth.csv", index=False)
    return folder


def canonical(folder, *options):
    command = [sys.executable, "-m", "whichway", "canonical", "photos", "--method", "paper", *options]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_command_writes_what_the_function_returns(folder):
    assert "22 photos and 1 duplicate," in canonical(folder, "-o", "plain")
    written = pd.read_csv(folder / "plain/paper/canonical/modes.csv")
    with pytest.warns(UserWarning, match="broken.jpg"):
        pd.testing.assert_frame_equal(
            written, whichway.canonical_views(folder / "photos", "paper"), rtol=1e-4
        )
    images = pd.read_csv(folder / "plain/paper/canonical/images.csv", index_col="path")
    assert images.duplicate_of.dropna().to_dict() == {"car/0 copy.jpg": "car/3.jpg"}
    assert list(pd.read_csv(folder / "plain/skipped.csv").path) == ["broken.jpg"]
    assert written.path[0] in (folder / "plain/report.html").read_text()


def test_boxes_views_and_verdicts(folder):
    (folder / "verdicts.csv").write_text("category,mode,verdict,view_type\n'=car {x},1,accept,off-axis\n")
    options = ["--boxes", "truth.csv", "--views", "truth.csv", "--verdicts", "verdicts.csv"]
    assert "By your verdicts: 1 off-axis" in canonical(folder, "-o", "boxed", *options)
    tables = folder / "boxed/paper/canonical"
    assert (
        pd.read_csv(tables / "validation.csv", index_col="finder").hit[["first mode", "whole images"]].all()
    )
    truth, images = (
        pd.read_csv(file, index_col="path") for file in (folder / "truth.csv", tables / "images.csv")
    )
    assert images.xmax.to_dict() == truth.xmax.to_dict()


def test_verdicts_on_another_method_are_named(folder):
    (folder / "others.csv").write_text("method,category,mode,verdict\nmodern,car,1,accept\n")
    assert "on the modes of --method modern: 1" in canonical(
        folder, "-o", "plain", "--verdicts", "others.csv"
    )


@pytest.mark.large_download
def test_azimuths_gaps_and_a_balanced_list(tmp_path):
    azimuths_deg = np.linspace(-100, 100, 11)
    ball = np.full((128, 128, 3), 255, np.uint8)
    ball[np.hypot(*np.mgrid[-64:64, -64:64]) < 50] = 200, 30, 30
    images = {"ball/0": ball, "n01/logo": ball[::-1, ::-1] // 2}
    # The demo's azimuth follows the camera, so the object faces the other way.
    images |= {
        f"n01/{n:02}": render_object("car", n, -deg, 15, "studio")[0] for n, deg in enumerate(azimuths_deg)
    }
    for name, image in images.items():
        (file := tmp_path / f"photos/{name}.png").parent.mkdir(parents=True, exist_ok=True)
        PIL.Image.fromarray(image).save(file)
    tables = tmp_path / "out/paper/canonical"

    printed = canonical(tmp_path, "-o", "out", "--azimuths")
    assert "It has no front" in printed and "as in --name 'n01=" in printed
    assert pd.read_csv(tables / "images.csv").azimuth_deg.isna().all()

    printed = canonical(tmp_path, "-o", "out", "--name", "n01=a car", "--balanced", "4")
    cars = pd.read_csv(tables / "images.csv").query("category == 'n01'")
    assert list(cars.set_apart) == list(cars.weight == 0) == [False] * 11 + [True]
    # From the side, the demo's cars look alike at both ends.
    oblique = [3, 4, 6, 7]
    assert np.abs(wrap_deg(cars.azimuth_deg.iloc[oblique] - azimuths_deg[oblique])).max() < 30
    assert "Missing:" in printed and "canonical-wheel" in (tmp_path / "out/report.html").read_text()
    assert pd.read_csv(tables / "balanced.csv").category.value_counts().to_dict() == {"n01": 4, "ball": 1}

    assert "Missing" not in canonical(tmp_path, "-o", "out")
    assert not [*tables.glob("gaps.csv"), *tables.glob("balanced.csv"), *tables.rglob("view?.jpg")]


def test_modern_joins_mirror_images_only_when_asked():
    try:
        Small().fetch()
    except whichway.WhichwayError as error:
        pytest.skip(str(error))
    photos = [render_object("teapot", n, 90, 15, ("studio", "outdoors")[n % 2])[0] for n in range(8)]
    photos += [photo[:, ::-1] for photo in photos]

    def nearest_two(mirror_as_one):
        modes = whichway.canonical_views(photos, mirror_as_one=mirror_as_one, modes=1)
        return modes.path[:2].astype(int), modes.distance[1]

    (mode, neighbour), distance = nearest_two(False)
    assert mode // 8 == neighbour // 8  # another teapot that faces the same way
    assert distance > 0.1
    (mode, neighbour), distance = nearest_two(True)
    assert abs(mode - neighbour) == 8
    assert distance < 0.01
