import tracemalloc

import numpy as np
import pytest

from whichway.errors import WhichwayError
from whichway.kernels import functions
from whichway.kernels.combination import Kernel


def histograms(count, bins=300, seed=0):
    rng = np.random.default_rng(seed)
    return (rng.random((count, bins)) * (rng.random((count, bins)) < 0.3)).astype(np.float16)


def plain(name, a, b):
    x, y = a.astype(float)[:, None], b.astype(float)
    terms = {
        "linear": lambda: x * y,
        "rbf": lambda: (x - y) ** 2,
        "intersection": lambda: np.minimum(x, y),
        "chi2": lambda: 2 * x * y / (x + y + 1e-300),
        "exp_chi2": lambda: (x - y) ** 2 / (x + y + 1e-300),
    }
    return terms[name]().sum(axis=2)


@pytest.mark.parametrize("name", functions.FUNCTIONS)
def test_a_kernel_follows_its_formula(name):
    training, other = histograms(20), histograms(270, seed=1)
    training[3] = 0
    own, measured = plain(name, training, training), plain(name, training, other)
    expected = (
        np.exp(-measured / own.mean()) if name in ("rbf", "exp_chi2") else measured / own.diagonal().mean()
    )

    values = Kernel.fit({"x": training}, {"x": (name, 1)})({"x": training}, {"x": other})

    assert values.dtype == np.float32
    np.testing.assert_allclose(values, expected, atol=1e-5)


@pytest.mark.parametrize("name", functions.FUNCTIONS)
def test_blocks_and_triangles_change_nothing(name, monkeypatch):
    rows = {"x": histograms(53)}
    kernel = Kernel.fit(rows, {"x": (name, 1)})
    whole = kernel(rows, rows)
    monkeypatch.setattr(functions, "BLOCK", 20)
    monkeypatch.setattr(functions, "SMALLEST_TRIANGLE", 4)

    np.testing.assert_allclose(kernel(rows, rows), whole, atol=1e-5)
    np.testing.assert_allclose(kernel(rows), whole, atol=1e-5)
    np.testing.assert_array_equal(kernel(rows), kernel(rows).T)


@pytest.mark.parametrize("name", ["rbf", "intersection"])
def test_memory_does_not_grow_with_the_input(name, monkeypatch):
    many, few = {"x": histograms(4000)}, {"x": histograms(4)}
    kernel = Kernel.fit(few, {"x": (name, 1)})
    monkeypatch.setattr(functions, "BLOCK", 64)
    tracemalloc.start()
    kernel(many, few)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < many["x"].nbytes / 2


def test_histogram_kernels_refuse_negative_values():
    with pytest.raises(WhichwayError, match="negative"):
        Kernel.fit({"x": -histograms(3)}, {"x": ("chi2", 1)})


def test_a_misspelt_kernel_gets_a_suggestion():
    with pytest.raises(WhichwayError, match="Did you mean 'intersection'"):
        functions.kernel_function("intersect")


@pytest.mark.parametrize("name", functions.FUNCTIONS)
@pytest.mark.parametrize("beside", [{}, {"y": ("intersection", 1)}])
def test_one_photo_gets_the_values_that_it_would_among_many(name, beside):
    values = histograms(300) * np.float16(2e-4)  # many are subnormal
    if name in ("linear", "rbf"):
        values -= values[::-1]
    training = {"x": values, "y": histograms(300, seed=1)}
    kernel = Kernel.fit(training, {"x": (name, 1)} | beside)
    photo = {feature: rows[:2] for feature, rows in training.items()}
    np.testing.assert_allclose(kernel(photo, training), kernel(training)[:2], atol=1e-5)
