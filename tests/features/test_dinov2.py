import numpy as np
import pytest

from whichway.features import dinov2
from whichway.features.extractor import Picture


def brightness_tokens(image):
    """Stands in for the backbone: each patch's token is its mean colour."""
    rows, columns = image.shape[0] // 14, image.shape[1] // 14
    return np.array([3.0, 4, 0]), image.reshape(rows, 14, columns, 14, 3).mean(axis=(1, 3))


@pytest.mark.parametrize("shape", [(192, 256), (900, 300), (3, 3), (30, 3000)])
def test_each_cell_describes_its_own_ninth_of_any_picture(shape, monkeypatch):
    monkeypatch.setattr(dinov2, "tokens", brightness_tokens)
    image = np.zeros((*shape, 3), np.uint8)
    image[: shape[0] // 3, -(shape[1] // 3) :, 1] = 200  # green at the top right

    whole, *cells = dinov2.Dinov2().describe(Picture(image), {}).reshape(10, 3)

    np.testing.assert_allclose(whole, [0.3, 0.4, 0])
    np.testing.assert_allclose(cells, np.outer(np.arange(9) == 2, [0, 1, 0]), atol=0.02)
