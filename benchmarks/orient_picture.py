"""Draws docs/orient.jpg: the demo's first panorama of each place, as it opens before and after `orient`.

python benchmarks/orient_picture.py docs/orient.jpg
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

import whichway
from whichway.demo.catalog import SYMMETRY
from whichway.demo.collection import write_tilted_panoramas
from whichway.panorama.pose import correction
from whichway.panorama.reading import read_panorama
from whichway.panorama.views import view


def tile(panorama: np.ndarray, yaw_deg: float, caption: str) -> np.ndarray:
    picture = Image.new("RGB", (244, 210), "white")
    picture.paste(Image.fromarray(view(panorama, yaw_deg, 90, (240, 180))), (2, 26))
    ImageDraw.Draw(picture).text((4, 3), caption, "black", ImageFont.load_default(17))
    return np.array(picture)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for place in SYMMETRY:
            write_tilted_panoramas(Path(folder), place, 1, seed=0)
        columns = []
        for row in whichway.orient(folder).itertuples():
            before, after = (
                read_panorama(Path(folder, row.path), 1024, tilt) for tilt in (None, correction(row))
            )
            columns.append(np.vstack([tile(before, 0, "before"), tile(after, row.heading_deg, row.category)]))
    Image.fromarray(np.hstack(columns)).save(sys.argv[1], quality=85)


if __name__ == "__main__":
    main()
