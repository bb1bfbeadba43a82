"""The seconds that no way of arranging a job can avoid, with its work spread perfectly over the cores."""

import io
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
import PIL.Image

from inputs import files
from timing import best_seconds, wall_seconds
from whichway.config.cores import usable_cores
from whichway.panorama.lenses import lens_views
from whichway.panorama.reading import read_panorama
from whichway.panorama.segments import WIDTH, find_segments

SAMPLE = 5  # files


@cache
def python(libraries="cv2, pandas, pyarrow.parquet"):
    return _quickest(sys.executable, "-c", f"import {libraries}")


@cache
def snakemake():
    """A dry run of one empty rule."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "Snakefile").write_text("rule all:\n    input: []\n")
        return _quickest(sys.executable, "-m", "snakemake", "--dry-run", cwd=folder)


def each_file(folder, work):
    every = files(folder)
    sample = every[:: -(-len(every) // SAMPLE)]
    seconds = np.mean([best_seconds(lambda file=file: work(file), 2) for file in sample])
    return seconds * len(every) / min(usable_cores(), len(every))


def lines(folder):
    """The features that levelling starts from."""
    return each_file(folder, lambda file: find_segments(read_panorama(file, WIDTH)))


def panorama_features(encoder, folder):
    return each_file(folder, lambda file: encoder.panorama(encoder.read_panorama(file)))


def unmirrored_features(encoder, folder):
    def describe(file):
        return [encoder.photo(view, False) for view in encoder.views(encoder.read_panorama(file))]

    return each_file(folder, describe)


def lens_features(encoder, file, count):
    """The views that teach the photos' compass, from `count` panoramas like this one."""
    views = lens_views(encoder.read_panorama(file), seed=0)
    return count * best_seconds(lambda: encoder.ring(views), 2) / usable_cores() if count else 0


def photo_features(encoder, folder, flips):
    return each_file(folder, lambda file: encoder.photo(encoder.read_photo(file), flips))


def recoding(folder):
    return each_file(folder, lambda file: PIL.Image.open(file).save(io.BytesIO(), "JPEG", quality=95))


def decode(file, size=None):
    picture = PIL.Image.open(file)
    picture.draft(None, size)
    return np.asarray(picture)


def products(rows, columns, values):
    """Comparing descriptors, as one float32 matrix product. With few rows, memory sets its speed."""
    return rows * columns * values * _seconds_a_product(min(rows, 2048)) / usable_cores()


def kernel(rows, values, comparison):
    """Among training views: half of a symmetric matrix, or an embedding."""
    return products(rows, rows / 2 if rows <= comparison.exact_views else comparison.rank, values)


def reading(file):
    """A file's bytes."""
    return best_seconds(file.read_bytes, 1) / usable_cores()


@cache
def _seconds_a_product(rows):
    a, b = np.ones((rows, 4096), np.float32), np.ones((8192, 4096), np.float32)
    return best_seconds(lambda: a @ b.T, 2) / rows / b.size


def _quickest(*command, **options):
    def run():
        subprocess.run(command, check=True, capture_output=True, **options)

    return min(wall_seconds(run) for _ in range(3))
