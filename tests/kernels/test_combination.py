import numpy as np
import pytest

from whichway.errors import WhichwayError
from whichway.kernels.combination import Kernel
from whichway.kernels.functions import FUNCTIONS

RNG = np.random.default_rng(0)
DESCRIPTORS = {"a": RNG.random((30, 8), np.float32), "b": 100 * RNG.random((30, 5), np.float32)}
TERMS = {"a": ("rbf", 3), "b": ("intersection", 1)}


def test_the_kernel_is_the_weighted_mean_of_its_terms():
    a, b = (Kernel.fit(DESCRIPTORS, {name: TERMS[name]})(DESCRIPTORS) for name in "ab")
    combined = Kernel.fit(DESCRIPTORS, TERMS)(DESCRIPTORS)
    np.testing.assert_allclose(combined, (3 * a + b) / 4, atol=1e-6)
    assert combined.diagonal().mean() == pytest.approx(1, abs=1e-5)


def test_a_rebuilt_kernel_keeps_the_training_scales():
    kernel = Kernel.fit(DESCRIPTORS, TERMS)
    few = {name: rows[:2] for name, rows in DESCRIPTORS.items()}
    rebuilt = Kernel(kernel.terms, kernel.fitted)
    np.testing.assert_allclose(rebuilt(few, DESCRIPTORS), kernel(DESCRIPTORS)[:2], atol=1e-5)


def test_no_images_give_an_empty_matrix():
    kernel, none = Kernel.fit(DESCRIPTORS, TERMS), {name: rows[:0] for name, rows in DESCRIPTORS.items()}
    assert kernel(none, DESCRIPTORS).shape == (0, 30)
    assert kernel(DESCRIPTORS, none).shape == (30, 0)


@pytest.mark.parametrize("name", FUNCTIONS)
@pytest.mark.parametrize("value", [0, 0.7])
def test_identical_images_are_all_equally_alike(name, value):
    same = {"x": np.full((6, 300), value, np.float16)}
    values = Kernel.fit(same, {"x": (name, 1)})(same)
    assert np.isfinite(values).all()
    assert np.ptp(values) < 1e-3


@pytest.mark.parametrize("weights", [(0, 0), (2, -1)])
def test_useless_weights_are_refused(weights):
    with pytest.raises(WhichwayError, match="positive weight"):
        Kernel.fit(DESCRIPTORS, {name: ("rbf", weight) for name, weight in zip("ab", weights, strict=True)})


def test_the_values_do_not_depend_on_the_threads(monkeypatch):
    monkeypatch.setattr("whichway.kernels.functions.BLOCK", 7)
    values = np.random.default_rng(0).random((30, 50)).astype(np.float16)
    descriptors = {"words": values, "pixels": values}
    kernel = Kernel.fit(descriptors, {"words": ("intersection", 1), "pixels": ("rbf", 1)})
    results = []
    for threads in ("1", "3"):
        monkeypatch.setenv("WHICHWAY_THREADS", threads)
        results.append([kernel(descriptors), kernel(descriptors, descriptors)])
    np.testing.assert_array_equal(*results)
    np.testing.assert_allclose(*results[0], atol=1e-5)
