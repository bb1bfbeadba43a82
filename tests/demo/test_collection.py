"""The writers, and the objects that they photograph."""

import subprocess
import sys

import numpy as np
import PIL.Image
import pytest

from whichway.angles import wrap_deg
from whichway.demo import catalog, collection
from whichway.demo.objects import BACKGROUNDS, OBJECTS, SIZE, draw_view, render_object


@pytest.mark.parametrize(
    ("write", "names", "category", "size"),
    [
        (collection.write_panoramas, catalog.file_names, "street-2", (1024, 512)),
        (collection.write_photos, catalog.file_names, "beach", (384, 288)),
        (collection.write_scenes, catalog.file_names, "stage", (384, 288)),
        (collection.write_objects, catalog.object_file_names, "chair", (256, 192)),
    ],
)
def test_a_writer_makes_the_planned_files_and_a_larger_count_only_adds(
    tmp_path, write, names, category, size
):
    few, more = write(tmp_path / "few", category, 2, 0), write(tmp_path / "more", category, 3, 0)
    write(tmp_path / "reseeded", category, 1, 1)
    written = {file.relative_to(tmp_path / "more").as_posix() for file in (tmp_path / "more").rglob("*.*")}
    assert [row["path"] for row in more] == names(category, 3)
    assert written == set(names(category, 3))
    assert few == more[:2]
    first = {folder.name: (folder / few[0]["path"]).read_bytes() for folder in tmp_path.iterdir()}
    assert first["few"] == first["more"] != first["reseeded"]
    with PIL.Image.open(tmp_path / "few" / few[0]["path"]) as image:
        assert (image.format, image.size) == ("JPEG", size)


def test_the_catalog_names_every_object_and_imports_nothing_heavy():
    assert (tuple(OBJECTS), tuple(BACKGROUNDS)) == (catalog.OBJECTS, catalog.SOURCES)
    code = "import sys, whichway.demo.catalog; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("name", OBJECTS)
def test_the_preferred_view_is_the_commonest(name):
    azimuths_deg = np.array([draw_view(name, seed)[0] for seed in range(600)])
    near = np.abs(wrap_deg(azimuths_deg - OBJECTS[name].azimuth_deg)) < 30
    assert near.mean() == pytest.approx(0.5 + 0.5 / 6, abs=0.06)


@pytest.mark.parametrize("name", OBJECTS)
def test_an_object_is_whole_and_large_from_any_view(name):
    for seed in range(20):
        xmin, ymin, xmax, ymax = render_object(name, seed, *draw_view(name, seed), catalog.SOURCES[seed % 2])[
            1
        ]
        assert 0 < xmin < xmax - 40 < SIZE[0] - 40
        assert 0 < ymin < ymax - 40 < SIZE[1] - 40


def test_a_car_points_left_at_azimuth_45_and_shows_its_headlights():
    image, (xmin, ymin, xmax, ymax) = render_object("car", 0, 45, 10, "studio")
    car = image[ymin:ymax, xmin:xmax].astype(int)
    lit = (car[..., 0] > 240) & (car[..., 1] > 235) & (car[..., 0] - car[..., 2] > 40)
    assert lit.any()
    assert np.nonzero(lit)[1].mean() < (xmax - xmin) / 3
