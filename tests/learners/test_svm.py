import tracemalloc

import numpy as np
import pytest

import plain_svc
from whichway.angles import yaws_deg
from whichway.errors import WhichwayError
from whichway.kernels.similarity import Similarity
from whichway.learners.growing_svm import GrowingSvm
from whichway.learners.short_kernel import ShortKernel
from whichway.learners.svm import Svm
from whichway.symmetry import ASYMMETRIC, TWO_AXES


def clouds(count=300, classes=4, rank=40, apart=0.3, seed=0):
    """Overlapping classes of unequal sizes, so that weights end up free, at 0 and at their limits."""
    random = np.random.default_rng(seed)
    labels = (classes * random.random(count) ** 2).astype(int)
    points = 1 + apart * random.normal(size=(classes, rank))[labels] + random.normal(size=(count, rank))
    return (points / np.linalg.norm(points, axis=1, keepdims=True)).astype(np.float32), labels


def similarity_of(points, explicit=False):
    return Similarity(points if explicit else points @ points.T, explicit)


def libsvm(kernel, rows, labels, classes):
    """Decision values without their biases, the biases, and the objective."""
    weights, biases, objective = plain_svc.fit(kernel[np.ix_(rows, rows)], labels, classes, tolerance=1e-5)
    return kernel[:, rows] @ weights, biases, objective


@pytest.mark.parametrize("explicit", [False, True])
@pytest.mark.parametrize("apart", [0.1, 0.3, 2.0])
def test_decision_values_are_libsvms(explicit, apart):
    points, labels = clouds(apart=apart)
    similarity, rows = similarity_of(points, explicit), np.random.default_rng(1).permutation(300)[:200]
    values, biases, _ = libsvm(points @ points.T, rows, labels[rows], 4)
    fitted = Svm(tolerance=1e-4).fit_classes(similarity, rows, labels[rows], 4)
    np.testing.assert_allclose(fitted.scores(similarity.coordinates), values + biases, atol=5e-3)


def test_the_bias_is_libsvms_when_no_weight_is_free():
    points, _ = clouds(count=20)
    kernel, rows = points @ points.T / 100, np.arange(20)
    fitted = Svm().fit_classes(Similarity(kernel), rows, rows % 2, 2)
    assert (np.abs(fitted.weights) == 1).all()
    np.testing.assert_allclose(fitted.bias, libsvm(kernel, rows, rows % 2, 2)[1], atol=1e-5)


def test_rows_left_out_have_no_weight_and_no_influence():
    points, labels = clouds()
    whole, rows = similarity_of(points), np.arange(0, 300, 2)
    fitted = Svm().fit_classes(whole, rows, labels[rows], 4)
    alone = Svm().fit_classes(whole.among(rows), np.arange(150), labels[rows], 4)
    assert not fitted.weights[1::2].any()
    np.testing.assert_allclose(fitted.weights[rows], alone.weights, atol=0.03)


@pytest.mark.parametrize("explicit", [False, True])
def test_a_read_only_similarity_is_never_copied(explicit):
    points, labels = clouds(count=1000, rank=1000)
    similarity, rows = similarity_of(points, explicit), np.arange(900)
    similarity.coordinates.flags.writeable = False
    Svm().fit_classes(similarity, rows, labels[rows], 4)  # compiling takes memory of its own
    tracemalloc.start()
    Svm().fit_classes(similarity, rows, labels[rows], 4)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < similarity.coordinates.nbytes / 8


@pytest.mark.parametrize("explicit", [False, True])
@pytest.mark.parametrize("present", [[0, 2], [1]])
def test_a_class_without_examples_never_wins(explicit, present):
    similarity, rows = similarity_of(clouds(count=30)[0], explicit), np.arange(30)
    fitted = Svm().fit_classes(similarity, rows, np.resize(present, 30), 4)
    assert set(fitted.scores(similarity.coordinates).argmax(axis=1)) == set(present)


@pytest.mark.parametrize("explicit", [False, True])
@pytest.mark.parametrize("value", [0, 0.5])
def test_identical_images_with_different_labels_give_finite_scores(explicit, value):
    similarity, rows = similarity_of(np.full((12, 4), value, np.float32), explicit), np.arange(12)
    scores = Svm().fit_classes(similarity, rows, rows % 3, 3).scores(similarity.coordinates)
    assert np.abs(scores).max() < 1.01


@pytest.mark.parametrize("symmetry", [ASYMMETRIC, TWO_AXES])
def test_a_compass_points_to_the_nearest_viewpoint(symmetry):
    rows = np.arange(24)
    directions_deg = yaws_deg(12)[rows % 12] + np.repeat([-14, 14], 12)
    compass = Svm().fit_directions(Similarity(np.eye(24)), rows, directions_deg, symmetry, 12)
    scores = compass.scores(np.eye(24))
    assert scores.shape == (24, 12)
    np.testing.assert_array_equal(scores[rows, rows % 12], scores.max(axis=1))
    assert ((scores > 0).sum(axis=1) == symmetry.turns).all()


def test_a_growing_svm_is_libsvm_fit_by_fit_as_examples_come_go_and_change_class():
    points, _ = clouds(count=240, rank=100)
    kernel, random = points @ points.T, np.random.default_rng(2)
    growing = GrowingSvm(Svm(tolerance=1e-4), ShortKernel.of(Similarity(kernel)), np.ones(4, int), rivals=3)
    blocks = random.permutation(240).reshape(-1, 4)  # each holds one example of every class, like a panorama
    labels, winners = random.permuted(np.tile(np.arange(4), (3, 60, 1)), axis=2), set()
    for count in range(1, 30):
        if count % 7 == 0:
            labels[:, 1] = np.roll(labels[:, 1], 1, axis=1)
        if count % 11 == 0:
            blocks[[2, -count]] = blocks[[-count, 2]]
        rows, labellings = blocks[:count].ravel(), labels[:, :count].reshape(3, -1)
        references = [libsvm(kernel, rows, labelling, 4) for labelling in labellings]
        winner, values = growing.fit(rows, labellings)
        assert references[winner][2] == pytest.approx(min(each[2] for each in references), rel=1e-5)
        np.testing.assert_allclose(values.T, references[winner][0], atol=5e-3)
        winners.add(winner)
    assert len(winners) > 1


@pytest.mark.parametrize("options", [{"cost": 0}, {"tolerance": -1}, {"cost": float("nan")}])
def test_bad_settings_are_refused(options):
    with pytest.raises(WhichwayError, match="above 0"):
        Svm(**options)
