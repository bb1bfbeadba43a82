"""The time and memory that the `modern` method takes to align a category once its features exist.

    python benchmarks/joint.py DATA [--counts 110 2000] [--cache DIR]

The time covers the kernel, every start under every symmetry, the selection and the compass, on one core.
Counts above the 144 bedrooms repeat them, with noise. The second table compares the embedding,
which large categories use, with the exact kernel on the real panoramas.
"""

import argparse
import dataclasses
import resource
import tempfile
import time
from pathlib import Path

import numpy as np

from collection import Collection, Draw
from collection import panoramas as described_panoramas
from timing import one_core
from whichway.alignment.aligner import Panoramas
from whichway.alignment.hints import Hints
from whichway.alignment.selection import select, try_starts
from whichway.kernels.basis import Basis, flatten

BEDROOM, STREET = "panoramas/bedroom", "panoramas/street"
NOISE = 0.3  # of the descriptors' spread


def many_bedrooms(collection, count):
    """Descriptors, and for each panorama the number of the real one that it repeats."""
    random, real = np.random.default_rng(0), len(collection.rows(BEDROOM))
    described = {}
    for first in range(0, count, real):
        for feature, values in collection.cached(described_panoramas, BEDROOM).items():
            noise = NOISE * values.std(dtype=np.float32) * random.standard_normal(values.shape, np.float32)
            if not first:
                described[feature], noise = np.empty((count, *values.shape[1:]), np.float16), 0
            described[feature][first : first + real] = (values + noise)[: count - first]
    return flatten(described), np.arange(count) % real


def timed(collection, count):
    described, groups = many_bedrooms(collection, count)
    comparison, search = collection.comparison, collection.config.search(collection.method, "bedroom")
    started = time.process_time()
    basis, similarity = Basis.fit(described, comparison.terms, comparison.exact_views, comparison.rank)
    panoramas = Panoramas(similarity, collection.encoding.views.count, groups)
    select(panoramas, search, try_starts(panoramas, search), Hints())
    seconds, gigabytes = (
        time.process_time() - started,
        resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6,
    )
    return f"{count},{'exact' if basis.exact else 'embedding'},{seconds:.1f},{gigabytes:.2f}"


def embedded_against_exact(collection, category):
    found = []
    for limit in (10**6, 0):
        collection.comparison = dataclasses.replace(collection.comparison, exact_views=limit)
        found.append(Draw(collection, category).aligned())
    exact, embedded = found
    apart_deg = exact.symmetry.error_deg(exact.headings.heading_deg, embedded.headings.heading_deg)
    types = f"{exact.symmetry.name},{embedded.symmetry.name}"
    return f"{category},{types},{np.median(apart_deg):.2f},{apart_deg.mean():.2f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--counts", type=int, nargs="*", default=[110, 2000])
    parser.add_argument("--cache", type=Path, help="a folder that keeps the features between calls")
    arguments = parser.parse_args()
    one_core()
    with tempfile.TemporaryDirectory() as scratch:
        collection = Collection(arguments.data, "modern", arguments.cache or Path(scratch))
        print("panoramas,similarity,cpu_seconds,process_peak_gb")
        for count in sorted(arguments.counts):
            print(timed(collection, count), flush=True)
        print("\ncategory,exact_type,embedded_type,median_apart_deg,mean_apart_deg")
        for category in (BEDROOM, STREET):
            print(embedded_against_exact(collection, category))


if __name__ == "__main__":
    main()
