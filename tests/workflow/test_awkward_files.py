"""`train`, `predict` and `export` agree on what each image is, and `--as` overrules all three."""

import io
import shutil

import numpy as np
import pandas as pd
import pytest

from awkward import dual_fisheye, faces, other_eye, resized
from pictures import difference, save
from whichway.panorama.reading import read_panorama
from workflow.runs import headings, train
from workflow.runs import whichway as run

READ = ["band.jpg", "padded.jpg", "pz.jpg", "stereo.jpg"]


@pytest.fixture
def awkward(own_panoramas):
    """The streets, and their first in other forms."""
    folder = own_panoramas / "street"
    shutil.rmtree(own_panoramas / "theatre")
    plain = read_panorama(folder / "0000.jpg", 512)
    images = dict(zip(["pz", "px", "nz", "nx", "py", "ny"], faces(plain, 160).values(), strict=True)) | {
        "band": plain[43:-43],
        "padded": np.pad(plain, ((0, 59), (0, 118), (0, 0))),
        "stereo": np.vstack([plain, other_eye(plain, 2)]),
        "fisheye": dual_fisheye(plain, 256, 1),
        "half": resized(plain[64:192, :256], 512, 256),
    }
    for name, image in images.items():
        save(folder / f"{name}.jpg", image)
    return folder


def test_every_command_reads_the_same_and_leaves_out_the_same(awkward, out):
    train(awkward, out)
    skipped = pd.read_csv(next(out.rglob("skipped.csv"))).set_index("path").reason
    assert list(skipped.index) == ["fisheye.jpg", "half.jpg"]
    assert "stitch it first" in skipped["fisheye.jpg"]

    predicted = run("predict", out / "quick/model", awkward)
    kinds = pd.read_csv(io.StringIO(predicted.stdout)).set_index("path").kind
    assert list(kinds.index[kinds == "photo"]) == ["half.jpg"]
    assert set(kinds.index[kinds == "panorama"]) == set(headings(out).path) >= set(READ)
    assert "Left out fisheye.jpg: unstitched" in predicted.stderr
    assert "Note on band.jpg: a band that no tags place, taken as centred" in predicted.stderr

    assert run("export", out, awkward).stderr.count("Left out") == 2
    turned = out / "quick/export/panoramas"
    assert {file.name for file in turned.iterdir()} == set(headings(out).path)
    plain = read_panorama(turned / "0000.jpg", 64)[6:-6]
    for name in READ:  # a street's front is either of its ends
        read = read_panorama(turned / name, 64)[6:-6]
        assert min(difference(np.roll(read, columns, axis=1), plain) for columns in (0, 32)) < 5


def test_the_user_overrules(awkward, out):
    train(awkward, out, "--as", "panorama")
    assert {"half.jpg", "fisheye.jpg"} <= set(headings(out).path)
    for new in ([], [awkward, "--as", "panorama"]):
        assert "Exported 12 of 12" in run("export", out, *new, "--thumbnails").stdout
    for name, kind in [("half.jpg", "panorama"), ("fisheye.jpg", "photo")]:
        assert f",{kind}," in run("predict", out / "quick/model", awkward / name, "--as", kind).stdout
