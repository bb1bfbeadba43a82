"""One run of the paper's aligner on real streets, beside the same loop on scikit-learn's SVC.

    python benchmarks/incremental.py DATA [--panoramas 110] [--types I II III]

Nearly all the time goes to the peer, which runs once. `largest_difference` is between the two solvers'
decision values, for every view in every round, when ours is given the peer's labels.
"""

import argparse
import sys
import time
from functools import partial
from pathlib import Path

import numpy as np

from timing import best_seconds, one_core
from whichway.alignment.aligner import Panoramas
from whichway.alignment.incremental import Incremental
from whichway.angles import yaws_deg
from whichway.config.methods import Encoding, Part, Views
from whichway.kernels.basis import flatten
from whichway.kernels.combination import Kernel
from whichway.kernels.similarity import Similarity
from whichway.learners.growing_svm import GrowingSvm
from whichway.learners.short_kernel import ShortKernel
from whichway.learners.svm import Svm
from whichway.model.encoder import SAMPLE_PANORAMAS, Encoder, stack
from whichway.symmetry import SYMMETRIES

sys.path.append(str(Path(__file__).parents[1] / "tests"))
import plain_svc

VIEWS = Views(12, 65.5, 256, 192)


def hog_panoramas(files):
    encoder = Encoder(Encoding(VIEWS, {"hog2x2": Part("hog2x2")}), {})
    images = [encoder.read_panorama(file) for file in files]
    encoder = encoder.fitted_to_panoramas(images[:SAMPLE_PANORAMAS])
    described = flatten(stack([encoder.panorama(image) for image in images]))
    kernel = Kernel.fit(described, {"hog2x2": ("intersection", 1)})(described)
    return Panoramas(Similarity(kernel), VIEWS.count, np.arange(len(files)))


def largest_difference(panoramas, symmetry, plain_rounds, tolerance):
    shares = np.ones(symmetry.classes(panoramas.views), int)
    ours, largest = GrowingSvm(Svm(tolerance=tolerance), ShortKernel.of(panoramas.similarity), shares, 1), 0
    for _, rows, labels, values, _, _ in plain_rounds:
        difference = ours.fit(rows, labels[None])[1].T - values
        largest = max(largest, np.abs(difference - difference.mean(axis=0)).max())  # the mean is the bias
    return largest


def run(aligner, panoramas, symmetry):
    """On fresh `Panoramas`, so that no work is left over from the run before."""
    return aligner.align(Panoramas(panoramas.similarity, panoramas.views, panoramas.groups), symmetry, 0)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--panoramas", type=int, default=110)
    parser.add_argument("--types", nargs="+", choices=["I", "II", "III"], default=["I", "II", "III"])
    options = parser.parse_args()
    one_core()
    panoramas = hog_panoramas(sorted((options.data / "panoramas/street").iterdir())[: options.panoramas])

    print("type,tolerance,svc_seconds,our_seconds,speed_up,largest_difference,same_placement")
    for name in options.types:
        symmetry, started = SYMMETRIES[name], time.process_time()
        plain_rounds = list(plain_svc.rounds(panoramas, symmetry, 0))
        theirs = time.process_time() - started
        *_, fronts, flipped = plain_rounds[-1]
        for tolerance in (Incremental.tolerance, Svm.tolerance):
            work = partial(run, Incremental(tolerance=tolerance), panoramas, symmetry)
            ours, placement = best_seconds(work, repeats=3), work()
            same = (placement.heading_deg == yaws_deg(VIEWS.count)[fronts]) & (placement.mirrored == flipped)
            difference = largest_difference(panoramas, symmetry, plain_rounds, tolerance)
            figures = f"{theirs:.1f},{ours:.3f},{theirs / ours:.0f},{difference:.4f},{same.mean():.2f}"
            print(f"{name},{tolerance},{figures}", flush=True)


if __name__ == "__main__":
    main()
