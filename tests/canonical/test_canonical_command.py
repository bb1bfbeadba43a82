import subprocess
import sys

import numpy as np
import pandas as pd
import PIL.Image
import pytest

import whichway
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
