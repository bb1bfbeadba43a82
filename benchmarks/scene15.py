"""Accuracy on 15-Scene of each of the paper's features, of their combination, and of DINOv2.

    python benchmarks/scene15.py DATA/scene15 [--rows gist lbp] [--cross-validate]

Features, kernels, weights and learners are those of config.yaml. Accuracy is the mean over classes, in %.
"""

import argparse
from pathlib import Path

import numpy as np

from timing import one_core
from whichway.config.loading import load_config, read_settings
from whichway.config.registry import LEARNERS, build
from whichway.io.listing import list_images
from whichway.kernels.combination import Kernel
from whichway.kernels.similarity import Similarity
from whichway.model.encoder import SAMPLE_PANORAMAS, SAMPLE_VIEWS, Encoder, stack

FOLDS = 5


def rows_of(config):
    """For each row, its kernel's terms and its learner."""
    paper, modern = (
        (config.comparison(method).terms, build(LEARNERS, config.definition(method).learner))
        for method in ("paper", "modern")
    )
    terms, svm = paper
    return {name: ({name: term}, svm) for name, term in terms.items()} | {"combined": paper, "dinov2": modern}


def labelled(folder):
    images = list_images(folder).images
    return [folder / image.path for image in images], [image.category for image in images]


def describe(encoder, paths):
    described = stack([encoder.photo(encoder.read_photo(path), mirrored=False) for path in paths])
    return {feature: values[:, 0] for feature, values in described.items()}


def predictions(learner, training_kernel, labels, rows, coordinates):
    classifier = learner.fit_classes(Similarity(training_kernel), rows, labels[rows], labels.max() + 1)
    return classifier.scores(coordinates).argmax(axis=1)


def cross_validated(learner, kernel, labels):
    folds, predicted = np.arange(len(labels)) % FOLDS, np.empty_like(labels)
    for fold in range(FOLDS):
        held = folds == fold
        predicted[held] = predictions(learner, kernel, labels, np.flatnonzero(~held), kernel[held])
    return predicted


def accuracy(predicted, labels):
    return 100 * np.mean([np.mean(predicted[labels == label] == label) for label in np.unique(labels)])


def print_weights(accuracies, features):
    """The SUN rule: a feature's weight is the fourth power of its accuracy. These are scaled to sum to 1."""
    powers = {row: value**4 for row, value in accuracies.items() if row in features}
    print("feature,accuracy,weight")
    for row, value in accuracies.items():
        print(f"{row},{value:.1f}," + (f"{powers[row] / sum(powers.values()):.3f}" if row in powers else ""))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, help="holds train/<class>/ and test/<class>/")
    parser.add_argument("--rows", nargs="+", help="the only rows to print")
    parser.add_argument("--configfile", type=Path, help="changes to config.yaml")
    parser.add_argument(
        "--cross-validate", action="store_true", help="use the training images alone, and derive the weights"
    )
    arguments = parser.parse_args()
    config = load_config(read_settings(arguments.configfile) if arguments.configfile else {})
    rows = rows_of(config)
    if unknown := set(arguments.rows or []) - set(rows):
        parser.error(f"{', '.join(sorted(unknown))}: the rows are {', '.join(rows)}")
    rows = {row: rows[row] for row in arguments.rows or rows}
    one_core()

    paths, categories = labelled(arguments.folder / "train")
    classes, labels = np.unique(categories, return_inverse=True)
    encoder = Encoder(config.encoding_of(list({name for terms, _ in rows.values() for name in terms})), {})
    sample = paths[:: max(1, len(paths) // (SAMPLE_PANORAMAS * SAMPLE_VIEWS))]
    encoder = encoder.fitted([encoder.read_photo(path) for path in sample], config.seed)
    training = describe(encoder, paths)

    if arguments.cross_validate:
        accuracies = {
            row: accuracy(cross_validated(learner, Kernel.fit(training, terms)(training), labels), labels)
            for row, (terms, learner) in rows.items()
        }
        print_weights(accuracies, config.definition("paper").weights)
        return

    paths, categories = labelled(arguments.folder / "test")
    test, truth = describe(encoder, paths), np.searchsorted(classes, categories)
    print("feature,accuracy")
    for row, (terms, learner) in rows.items():
        kernel = Kernel.fit(training, terms)
        predicted = predictions(
            learner, kernel(training), labels, np.arange(len(labels)), kernel(test, training)
        )
        print(f"{row},{accuracy(predicted, truth):.1f}", flush=True)


if __name__ == "__main__":
    main()
