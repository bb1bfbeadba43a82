import numpy as np
import pytest

from whichway.features.vocabulary import learn_words, nearest_words, share_ties


def mirror(rows):
    return rows * np.float32([-1, 1])


def test_a_cluster_and_its_mirror_image_make_one_pair_of_words():
    rng = np.random.default_rng(0)
    points = (np.repeat([[5, 1], [-5, 3]], 200, axis=0) + rng.normal(0, 0.1, (400, 2))).astype(np.float32)
    words = learn_words(points, 2, mirror, seed=0)
    np.testing.assert_allclose(sorted(words.tolist()), [[-5, 2], [5, 2]], atol=0.05)


@pytest.mark.parametrize(
    ("order", "signs", "ties"),
    [([0, 1], [-1, 1], 0), ([1, 0], [1, 1], 1), ([3, 4, 2, 0, 1, 5], [1, -1, -1, 1, -1, 1], 0)],
)
def test_each_descriptor_gets_its_nearest_word(order, signs, ties):
    def mirror(rows):
        return rows[:, order] * np.float32(signs)

    points = np.random.default_rng(0).normal(size=(1200, len(order))).astype(np.float32)
    words = learn_words(points, 10, mirror, seed=0)
    expected = np.linalg.norm(points[:, None] - words, axis=2).argmin(axis=1)
    labels = nearest_words(points, words, mirror)
    tied = labels >= 10
    assert tied.sum() == ties
    np.testing.assert_array_equal(labels, np.where(tied, 10 + expected % 5, expected))


def test_a_symmetric_descriptor_counts_half_for_each_word_of_its_pair():
    half = np.float32([[1, 0], [1, 9]])
    labels = nearest_words(np.float32([[0, 8], [1, 1]]), np.vstack([half, mirror(half)]), mirror)
    assert share_ties(np.bincount(labels, minlength=6)).tolist() == [1, 0.5, 0, 0.5]
