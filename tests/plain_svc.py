"""Sections 4 and 5 written plainly on scikit-learn's SVC: the tests' reference and the benchmark's peer."""

import numpy as np
from sklearn.svm import SVC


def fit(kernel, labels, classes, tolerance=1e-3):
    """One-against-the-rest SVMs: weights (examples, classes), biases, and the sum of their objectives."""
    weights, biases = np.zeros((len(labels), classes)), np.zeros(classes)
    for label in range(classes):
        positive = labels == label
        costs = {0: 1, 1: np.sum(~positive) / np.sum(positive)}
        svc = SVC(kernel="precomputed", class_weight=costs, tol=tolerance).fit(kernel, positive.astype(int))
        weights[svc.support_, label], biases[label] = svc.dual_coef_[0], svc.intercept_[0]
    objective = np.abs(weights).sum() - np.vdot(weights, kernel @ weights) / 2
    return weights, biases, objective


def rounds(panoramas, symmetry, start):
    """After each round: the panoramas in use, the training rows and labels, the decision values of all
    views (rows, classes), and each panorama's front (a view's number) and flip."""
    kernel, views = panoramas.similarity.coordinates.astype(float), panoramas.views
    count, classes, view = len(panoramas), symmetry.classes(views), np.arange(views)
    flips = [0, 1] if panoramas.mirror and not symmetry.reflects else [0]
    poses = [(front, flip) for flip in flips for front in range(classes)]
    all_rows = panoramas.rows

    def examples(chosen, front, flip):
        """Rows and labels, (..., images), of panoramas with these fronts and flips."""
        images = [0, 1] if symmetry.reflects else [flip]
        rows = [all_rows[chosen, image] for image in images]
        labels = [(view - np.where(image, -front, front)[..., None]) % classes for image in images]
        return np.concatenate(rows, axis=-1), np.concatenate(labels, axis=-1)

    in_use, fronts, flipped = [start], np.zeros(count, int), np.zeros(count, int)
    for _ in range(count):
        rows = examples(in_use, fronts[in_use], flipped[in_use])[0].ravel()
        training, candidates = kernel[np.ix_(rows, rows)], []
        for axis in range(classes // 2 if symmetry.reflects else 1):
            labels = examples(in_use, fronts[in_use] + axis, flipped[in_use])[1].ravel()
            candidates.append((*fit(training, labels, classes), labels))
        weights, biases, _, labels = min(candidates, key=lambda candidate: candidate[2])
        values = (weights.T @ kernel[rows]).T + biases

        scores = np.array([values[examples(np.arange(count), *pose)].sum(axis=1) for pose in poses])
        fronts, flipped = np.array(poses)[scores.argmax(axis=0)].T
        yield list(in_use), rows, labels, values, fronts, flipped
        unused = [panorama for panorama in range(count) if panorama not in in_use]
        if unused:
            in_use.append(max(unused, key=scores.max(axis=0).__getitem__))
