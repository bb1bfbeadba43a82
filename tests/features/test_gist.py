"""The references are LMgist's output, under Octave, for two of scikit-image's CC0 sample pictures."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from whichway.features.extractor import Picture
from whichway.features.gist import Gist, gist

REFERENCES = Path(__file__).parent / "gist_reference"


def reference(name):
    return np.array(Image.open(REFERENCES / f"{name}.png").convert("RGB")), np.loadtxt(
        REFERENCES / f"{name}.csv"
    )


@pytest.mark.parametrize("name", ["camera", "coffee"])
def test_gist_matches_lmgist(name):
    image, expected = reference(name)
    np.testing.assert_allclose(gist(image), expected, rtol=0, atol=1e-5)
    np.testing.assert_allclose(gist(image[..., 0]), expected, rtol=0, atol=1e-5)


def test_gist_looks_at_the_central_square():
    image, expected = reference("camera")
    np.testing.assert_allclose(gist(np.pad(image, ((0, 0), (50, 50), (0, 0)))), expected, rtol=0, atol=1e-5)


@pytest.mark.parametrize("name", ["camera", "coffee"])
def test_the_fast_gist_is_close(name):
    image, expected = reference(name)
    assert np.corrcoef(Gist().describe(Picture(image), {}), expected)[0, 1] > 0.99


@pytest.mark.parametrize("shape", [(1, 1, 3), (2, 30_000, 3), (333, 517, 3)])
def test_a_blank_image_of_any_shape_has_a_gist_of_zeros(shape):
    np.testing.assert_array_equal(gist(np.full(shape, 77, np.uint8)), np.zeros(512))


@pytest.mark.parametrize("side", [100, 777])
def test_an_image_is_scaled_as_pillow_would(side):
    grey = np.array(Image.fromarray(reference("coffee")[0][..., 0]).resize((side, side)), np.float32)
    scaled = Image.fromarray(grey).resize((256, 256), Image.Resampling.BILINEAR)
    np.testing.assert_allclose(gist(grey), gist(np.array(scaled)), rtol=0, atol=1e-5)
