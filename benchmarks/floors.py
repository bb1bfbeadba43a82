"""The seconds that no way of arranging a job can avoid, with its work spread perfectly over the cores."""

import io
import subprocess
import sys
import tempfile
from collections import Counter
from functools import cache
from pathlib import Path

import numpy as np
import PIL.Image

from inputs import files
from timing import best_seconds, wall_seconds
from whichway.cores import usable_cores

SAMPLE = 5  # files


@cache
def python(libraries="cv2, pandas, pyarrow.parquet"):
    return _quickest(sys.executable, "-c", f"import {libraries}")


@cache
def snakemake():
    """A workflow of one empty rule."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "Snakefile").write_text("rule all:\n    input: []\n")
        return _quickest(sys.executable, "-m", "snakemake", "--cores", "1", cwd=folder)


def each_file(folder, work):
    every = files(folder)
    sample = every[:: -(-len(every) // SAMPLE)]
    seconds = np.mean([best_seconds(lambda file=file: work(file), 2) for file in sample])
    return seconds * len(every) / min(usable_cores(), len(every))


def panorama_features(encoder, folder):
    return each_file(folder, lambda file: encoder.panorama(encoder.read_panorama(file)))


def photo_features(encoder, folder, flips):
    return each_file(folder, lambda file: encoder.photo(encoder.read_photo(file), flips))


def recoding(folder):
    return each_file(folder, lambda file: PIL.Image.open(file).save(io.BytesIO(), "JPEG", quality=95))


def products(pairs, values):
    """Comparing pairs of descriptors, as one float32 matrix product."""
    return pairs * values * _seconds_a_product() / usable_cores()


def category_pairs(folder, views, comparison):
    sizes = Counter(file.parent for file in files(folder)).values()
    return sum(kernel_pairs(2 * size * views, comparison) for size in sizes)


def kernel_pairs(rows, comparison):
    return rows**2 / 2 if rows <= comparison.exact_views else rows * comparison.rank


@cache
def _seconds_a_product():
    a, b = np.ones((2, 2048, 2048), np.float32)
    return best_seconds(lambda: a @ b) / 2048**3


def _quickest(*command, **options):
    def run():
        subprocess.run(command, check=True, capture_output=True, **options)

    return min(wall_seconds(run) for _ in range(3))
