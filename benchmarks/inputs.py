"""Rendered inputs that no setting was chosen on. They are kept in the scratch folder for the next call."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import PIL.Image

from whichway.demo import collection
from whichway.demo.catalog import place_categories

SEED = 31  # not the demo's


@dataclass(frozen=True)
class Inputs:
    """Each method returns a folder, whose name says what it holds. Its truth is in labels.csv."""

    scratch: Path
    large: bool = True

    def if_large(self, make, count):
        return [make(count)] if self.large else []

    def panoramas(self, count, width=None):
        """At most 100 of a place, as the paper has on average."""
        name = f"{count:,} panoramas" + (f" {width:,} wide" if width else "")
        places = place_categories(max(1, count // 100))
        return self._rendered(name, collection.write_panoramas, places, count, width and (width, width // 2))

    def photos(self, count, size=None):
        name = f"{count:,} photo{'s' * (count > 1)}" + (f" of {np.prod(size) / 1e6:.0f} MP" if size else "")
        return self._rendered(name, collection.write_photos, place_categories(min(count, 5)), count, size)

    def objects(self, count, size=None):
        name = f"{count:,} objects" + (f" of {np.prod(size) / 1e6:.0f} MP" if size else "")
        return self._rendered(name, collection.write_objects, ["car"], count, size)

    def _rendered(self, name, writer, categories, count, size):
        """`count` images in all, enlarged to `size` with a camera's grain."""
        folder = self.scratch / name
        if not (folder / "labels.csv").exists():
            rows = [
                row for each in categories for row in writer(folder, each, count // len(categories), SEED)
            ]
            for file in files(folder) if size else []:
                pixels = np.asarray(PIL.Image.open(file).resize(size)) // 16 * 15
                grain = np.random.default_rng(0).integers(8, size=(*pixels.shape[:2], 1), dtype=np.uint8)
                PIL.Image.fromarray(pixels + grain).save(file, quality=90)
            pd.DataFrame(rows).to_csv(folder / "labels.csv", index=False)
        return folder


def files(folder):
    return sorted(folder.rglob("*.jpg"))
