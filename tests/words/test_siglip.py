import numpy as np
import pytest

from whichway.backbones.loading import loaded_backbone

pytestmark = pytest.mark.large_download

# Every 32nd value of three vectors, from transformers in float32.
# fmt: off
WHOLE = [0.34, -0.41, 0.53, -0.47, 1.38, 0.23, 0.02, -0.09, 0.38, 0.44, 0.3, -0.67, -0.04, 0.23,
    -0.11, -0.11, -0.22, 0.35, -0.23, 0.15, -0.32, -0.13, 0.53, -0.07]
WINDOW = [-0.35, 0.44, -2.18, -1.0, 1.47, -0.57, 0.01, -1.29, 0.76, 0.34, 0.13, -1.49, -0.17, 0.37,
    -0.15, 0.32, 0.5, -0.45, 0.0, -0.27, -0.82, 0.26, -1.08, -0.19]
CAPTION = [-0.24, 0.51, 0.07, 0.16, 1.22, 0.2, -0.17, 0.32, 0.18, -0.33, -0.1, 0.6, 0.28, 0.66,
    0.25, 0.28, 0.39, 0.27, -0.14, 0.21, -0.5, 0.19, 0.07, -0.11]
# fmt: on


def error(vector, reference):
    return np.linalg.norm(vector[::32] - reference) / np.linalg.norm(reference)


def test_a_picture_and_its_window_are_those_of_transformers():
    y, x = np.mgrid[:224, :224]
    image = np.stack([x, y, 255 * ((x - 80) ** 2 + (y - 120) ** 2 < 50**2)], -1).astype(np.uint8)
    image[30:90, 140:200] = 250, 240, 30
    window, siglip = np.zeros((1, 14, 14), bool), loaded_backbone("siglip")
    window[0, 2:6, 9:11] = True
    whole, patches, _ = siglip.run(image)
    assert error(whole, WHOLE) < 0.35  # an unrelated vector has 1.4
    assert error(siglip.pooled(patches, window, np.array([True]))[0], WINDOW) < 0.45


def test_a_caption_is_that_of_transformers(monkeypatch):
    monkeypatch.setattr("whichway.backbones.siglip.cached", lambda name, build: build())
    long, found = loaded_backbone("siglip").read(["a bed " * 100, "A Child's  bedroom, café!"])
    assert error(found, CAPTION) < 0.12
    assert np.isfinite(long).all()
