"""`export` after a real training. tests/export has the cases that need none."""

import shutil

import numpy as np

from pictures import difference
from whichway.panorama.reading import read_panorama
from workflow.runs import headings, train
from workflow.runs import whichway as run


def test_files_left_out_while_listing_are_counted(trained, own_panoramas, out):
    shutil.copytree(trained, out)
    for name in ("notes.doc", "broken.jpg"):
        (own_panoramas / "street" / name).write_text("no picture")
    assert "2 of 8 files" in run("predict", out / "quick/model", own_panoramas / "street").stderr
    assert "Exported 6 of 8" in run("export", out, own_panoramas / "street", "--thumbnails").stdout


def test_a_run_without_its_table_of_panoramas_exports_safely(own_panoramas, out):
    """As 0.1.0 leaves one whose work/ was deleted."""
    shutil.rmtree(own_panoramas / "street")
    train(own_panoramas, out, symmetry="I")
    edited = headings(out)
    edited.loc[0, "heading_deg"] = 12.5
    assert abs(edited.heading_deg[1]) > 20  # or turning twice would not show
    edited.to_csv(out / "quick/headings.csv", index=False)
    run("export", out, "--turned")
    turned = out / "quick/export/panoramas"
    before = {path: read_panorama(turned / path, 64) for path in edited.path}

    shutil.rmtree(out / "work")
    (out / "quick/panoramas.parquet").unlink()
    shutil.copy(turned / edited.path[1], own_panoramas / edited.path[1])
    one, other = (own_panoramas / path for path in edited.path[2:4])
    one.rename(spare := one.with_name("spare")), other.rename(one), spare.rename(other)
    before[edited.path[2]], before[edited.path[3]] = before[edited.path[3]], before[edited.path[2]]

    assert "found 3 of the headings afresh" in run("export", out, "--turned").stdout
    for path, panorama in before.items():
        after = read_panorama(turned / path, 64)
        columns = (
            np.argmin([difference(np.roll(after, each, axis=1), panorama) for each in range(-32, 32)]) - 32
        )
        assert abs(columns) <= (2 if path in list(edited.path[1:4]) else 0)  # the model finds fronts roughly
