import numpy as np

from whichway.kernels.basis import Basis
from whichway.learners.ridge import Ridge
from whichway.model.classifier import Classifier

TERMS = {"x": ("rbf", 1.0)}
POINTS = {"x": np.random.default_rng(0).normal(size=(300, 3)).astype(np.float16)}


def test_the_embedding_approaches_the_exact_kernel():
    exact, explicit = (Basis.fit(POINTS, TERMS, limit, 100)[1] for limit in (300, 299))
    rows = np.arange(300)
    assert explicit.coordinates.shape == (300, 100)
    assert not exact.explicit
    assert np.abs(exact.block(rows, rows) - explicit.block(rows, rows)).mean() < 1e-3


def test_a_classifier_scores_as_its_learner_did_on_either_route():
    labels = (POINTS["x"][:, 0] > 0).astype(int)
    for limit in (300, 299):
        basis, similarity = Basis.fit(POINTS, TERMS, limit, 100)
        linear = Ridge().fit_classes(similarity, np.arange(300), labels, 2)
        scores = Classifier.of(basis, linear).scores(POINTS)
        np.testing.assert_allclose(scores, linear.scores(similarity.coordinates), atol=1e-3)
