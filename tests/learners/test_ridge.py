import numpy as np
import pytest
from sklearn.linear_model import Ridge as Reference

from smooth_places import look
from whichway.alignment.headings import photo_headings
from whichway.errors import WhichwayError
from whichway.kernels.similarity import Similarity
from whichway.learners import ridge
from whichway.learners.ridge import Ridge
from whichway.symmetry import ASYMMETRIC, TWO_AXES


def similarity_of(vectors, explicit):
    vectors = vectors.astype(np.float32)
    return Similarity(vectors, True) if explicit else Similarity(vectors @ vectors.T)


@pytest.mark.parametrize("explicit", [False, True])
def test_classes_score_as_scikit_learn_s_ridge_does(explicit, monkeypatch):
    monkeypatch.setattr(ridge, "BLOCK_ROWS", 16)
    random = np.random.default_rng(0)
    vectors, rows, labels = 0.3 + random.normal(size=(80, 20)) / 4, np.arange(10, 60), np.arange(50) % 3
    similarity = similarity_of(vectors, explicit)
    before = similarity.coordinates.copy()

    scores = Ridge(penalty=2).fit_classes(similarity, rows, labels, 4).scores(similarity.coordinates)

    alpha = 2 * np.vecdot(vectors[rows], vectors[rows]).mean()
    expected = Reference(alpha).fit(vectors[rows], 2 * np.eye(3)[labels] - 1).predict(vectors)
    np.testing.assert_allclose(scores[:, :3], expected, atol=1e-4)
    assert (scores.argmax(axis=1) != 3).all()  # the class without examples
    np.testing.assert_array_equal(similarity.coordinates, before)


@pytest.mark.parametrize("symmetry", [ASYMMETRIC, TWO_AXES])
def test_a_compass_points_between_the_views(symmetry):
    directions_deg = np.random.default_rng(0).uniform(-180, 180, 200)
    similarity, rows = similarity_of(look(symmetry, directions_deg) / 7, False), np.arange(150)
    ridge = Ridge(blur_deg=30 * symmetry.turns)
    compass = ridge.fit_directions(similarity, rows, directions_deg[rows], symmetry, 12)

    found_deg = photo_headings(compass.scores(similarity.coordinates[150:])[:, None], symmetry).heading_deg

    assert symmetry.error_deg(found_deg, directions_deg[150:]).max() < 1
    assert not compass.weights[150:].any()


def test_bad_settings_and_kernels_are_explained():
    with pytest.raises(WhichwayError, match="positive penalty"):
        Ridge(penalty=0)
    with pytest.raises(WhichwayError, match="positive semi-definite"):
        Ridge().fit_classes(Similarity(-5 * np.eye(4)), np.arange(4), np.arange(4) % 2, 2)
