"""Writers of demo folders in the formats that users bring.

Each writes one category and returns a row of truth per file, with `path` relative to the folder.
A file depends on its name and the seed alone, so a larger count only adds files.
"""

import cmath
from pathlib import Path
from typing import Any

import PIL.Image

from whichway.demo import catalog
from whichway.demo.objects import draw_view, render_object
from whichway.demo.places import render_panorama, render_photo, render_scene
from whichway.demo.rendering.scene import Dice
from whichway.io.arrays import Image
from whichway.io.files import atomic

Row = dict[str, Any]


def write_panoramas(folder: Path, category: str, count: int, seed: int, width: int = 1024) -> list[Row]:
    """Rows of `path`, `heading_deg` and `mirrored`."""
    rows = []
    for path in catalog.file_names(category, count):
        rendered = render_panorama(category, f"{seed} {path}", width)
        _save(rendered.image, folder / path)
        rows.append({"path": path, "heading_deg": rendered.heading_deg, "mirrored": rendered.mirrored})
    return rows


def write_tilted_panoramas(folder: Path, category: str, count: int, seed: int) -> list[Row]:
    """The places of `write_panoramas`, seen by a camera that leans by 4° to 20° and writes no tags.

    The rows also have `pitch_deg` and `roll_deg`.
    """
    rows = []
    for path in catalog.file_names(category, count):
        dice = Dice(f"tilt {seed} {path}")
        lean = cmath.rect(dice.uniform(4, 20), dice.within(cmath.pi))
        rendered = render_panorama(category, f"{seed} {path}", tilt_deg=(lean.real, lean.imag))
        _save(rendered.image, folder / path)
        truth = {"heading_deg": rendered.heading_deg, "mirrored": rendered.mirrored}
        rows.append({"path": path, **truth, "pitch_deg": lean.real, "roll_deg": lean.imag})
    return rows


def write_photos(folder: Path, category: str, count: int, seed: int) -> list[Row]:
    """Rows of `path` and `heading_deg`."""
    rows = []
    for path in catalog.file_names(category, count):
        image, heading_deg = render_photo(category, f"{seed} {path}")
        _save(image, folder / path)
        rows.append({"path": path, "heading_deg": heading_deg})
    return rows


def write_scenes(folder: Path, category: str, count: int, seed: int) -> list[Row]:
    """Rows of `path`: the folder is the label."""
    paths = catalog.file_names(category, count)
    for path in paths:
        _save(render_scene(category, f"{seed} {path}"), folder / path)
    return [{"path": path} for path in paths]


def write_objects(folder: Path, category: str, count: int, seed: int) -> list[Row]:
    """Rows that serve as a views table and as a table of boxes.

    They hold `path`, `source`, `azimuth_deg`, `elevation_deg`, `label`, `xmin`, `ymin`, `xmax` and `ymax`.
    """
    rows = []
    for path in catalog.object_file_names(category, count):
        source = Path(path).parent.name
        azimuth_deg, elevation_deg = draw_view(category, f"{seed} {path}")
        image, box = render_object(category, f"{seed} {path}", azimuth_deg, elevation_deg, source)
        _save(image, folder / path)
        view = {"path": path, "source": source, "azimuth_deg": azimuth_deg, "elevation_deg": elevation_deg}
        rows.append(
            view | {"label": category} | dict(zip(("xmin", "ymin", "xmax", "ymax"), box, strict=True))
        )
    return rows


def _save(image: Image, path: Path) -> None:
    with atomic(path) as scratch:
        PIL.Image.fromarray(image).save(scratch, quality=90)
