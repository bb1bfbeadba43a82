"""The place SVM: the accuracy that an explicit embedding loses, and the cost of the paper's size.

    python benchmarks/svm.py [DATA] [--views 36966] [--peers 9000]

Accuracy is per test view, averaged over categories, with HOG2x2. With `--views`, 26 overlapping synthetic
classes are also learned from that many examples; their exact kernel takes 4·views² bytes.
With `--peers`, the solver for embeddings is set beside scikit-learn's on that many examples of four classes.
"""

import argparse
import resource
import time
import tracemalloc
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.linear_model import SGDClassifier
from sklearn.svm import LinearSVC

from timing import one_core
from whichway.config.methods import Encoding, Part, Views
from whichway.kernels.basis import Basis, flatten, take
from whichway.kernels.similarity import Similarity
from whichway.learners.svm import Svm
from whichway.model.encoder import SAMPLE_PANORAMAS, Encoder, stack

VIEWS = Views(12, 65.5, 256, 192)
TERMS = {"hog2x2": ("intersection", 1.0)}
PLACES, RANK = 26, 1024


def accuracies(data):
    table = pd.read_csv(data / "labels.csv")
    training, files = (
        table.split.to_numpy() == "train",
        np.array([data / "panoramas" / p for p in table.path]),
    )
    places = pd.factorize(table.path.str.split("/").str[0])[0]
    encoder = Encoder(Encoding(VIEWS, {"hog2x2": Part("hog2x2")}), {})
    sample = np.random.default_rng(0).permutation(files[training])[:SAMPLE_PANORAMAS]
    encoder = encoder.fitted_to_panoramas(map(encoder.read_panorama, sample))
    described = stack([take(encoder.panorama(encoder.read_panorama(file)), 0) for file in files])
    train, test = (flatten(take(described, part)) for part in (training, ~training))
    labels, truth = (np.repeat(places[part], VIEWS.count) for part in (training, ~training))

    print("similarity,rank,accuracy")
    for rank in (len(labels), len(labels) // 2, len(labels) // 4, len(labels) // 10):
        basis, similarity = Basis.fit(train, TERMS, exact_views=rank, rank=rank)
        fitted = Svm().fit_classes(similarity, np.arange(len(labels)), labels, places.max() + 1)
        right = pd.Series(fitted.scores(basis.coordinates(test)).argmax(axis=1) == truth)
        accuracy = right.groupby(truth).mean().mean()
        print(f"{'explicit' if similarity.explicit else 'exact'},{rank},{accuracy:.3f}")


def synthetic(views, places):
    random = np.random.default_rng(0)
    labels = random.integers(places, size=views)
    points = random.standard_normal((views, RANK), np.float32) + 0.7
    points += 0.1 * random.standard_normal((places, RANK), np.float32)[labels]
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    return points, labels


def costs(views):
    points, labels = synthetic(views, PLACES)
    print("similarity,views,seconds,extra_megabytes")
    for count, explicit in ((views // 4, True), (views, True), (views, False)):
        similarity = Similarity(points[:count] if explicit else points @ points.T, explicit)
        tracemalloc.start()
        started = time.process_time()
        Svm().fit_classes(similarity, np.arange(count), labels[:count], PLACES)
        seconds, (_, peak) = time.process_time() - started, tracemalloc.get_traced_memory()
        tracemalloc.stop()
        print(f"{'explicit' if explicit else 'exact'},{count},{seconds:.1f},{peak / 1e6:.0f}", flush=True)


def peers(views, places=4):
    """Each solver runs in a fork, so that its peak memory is its own. A lower objective is better."""
    points, labels = synthetic(views, places)
    limits = Svm().limits(labels, places)

    def ours(count=views):
        fitted = Svm().fit_classes(Similarity(points, True), np.arange(count), labels[:count], places)
        return fitted.weights, fitted.bias

    def theirs(model):
        fits = [clone(model).fit(points, limit > 0, sample_weight=abs(limit)) for limit in limits]
        return np.concatenate([fit.coef_ for fit in fits]).T, np.concatenate([fit.intercept_ for fit in fits])

    def measure(name, fit):
        before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        weights, bias = fit()
        seconds, peak = time.process_time(), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        hinge = (1 - np.sign(limits.T) * (points @ weights + bias)).clip(0)
        objective = (weights**2).sum() / 2 + (abs(limits.T) * hinge).sum()
        print(f"{name},{seconds:.1f},{(peak - before) * 1024 / 1e6:.0f},{objective:.0f}", flush=True)

    ours(20)  # loads the compiled code
    print(f"solver,seconds,megabytes_beside_{points.nbytes / 1e6:.0f},objective", flush=True)
    for solver in {
        "whichway": ours,
        "LinearSVC": partial(theirs, LinearSVC(loss="hinge", tol=1e-3, random_state=0)),
        "SGDClassifier": partial(theirs, SGDClassifier(alpha=1 / views, random_state=0)),
    }.items():
        (fork := get_context("fork").Process(target=measure, args=solver)).start()
        fork.join()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path, nargs="?")
    parser.add_argument("--peers", type=int)
    parser.add_argument("--views", type=int)
    options = parser.parse_args()
    one_core()
    if options.data:
        accuracies(options.data)
    if options.peers:
        peers(options.peers)
    if options.views:
        costs(options.views)
