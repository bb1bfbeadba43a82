import numpy as np
import pytest

from whichway.backbones.backbone import Backbone, Tokens
from whichway.features import dinov2
from whichway.features.extractor import Picture


class Colours(Backbone):
    """Each patch's token is its mean colour."""

    def size(self, rows, columns):
        return columns, rows

    def run(self, image):
        return Tokens(np.array([3.0, 4, 0]), image, image)


@pytest.mark.parametrize("shape", [(192, 256), (900, 300), (3, 3), (30, 3000)])
def test_each_cell_describes_its_own_ninth_of_any_picture(shape, monkeypatch):
    monkeypatch.setattr(dinov2, "loaded_backbone", lambda name: Colours())
    image = np.zeros((*shape, 3), np.uint8)
    image[: shape[0] // 3, -(shape[1] // 3) :, 1] = 200  # green at the top right

    whole, *cells = dinov2.Dinov2().describe(Picture(image), {}).reshape(10, 3)

    np.testing.assert_allclose(whole, [0.3, 0.4, 0])
    np.testing.assert_allclose(cells, np.outer(np.arange(9) == 2, [0, 1, 0]), atol=0.02)


def test_the_mirror_image_needs_no_second_pass(monkeypatch):
    monkeypatch.setattr(dinov2, "loaded_backbone", lambda name: Colours())
    picture = Picture(np.random.default_rng(0).integers(256, size=(9, 9, 3), dtype=np.uint8))
    described, flipped = (dinov2.Dinov2().describe(each, {}) for each in (picture, picture.mirror))
    monkeypatch.delattr(dinov2, "loaded_backbone")
    np.testing.assert_allclose(dinov2.Dinov2().describe_mirror(picture, {}, described), flipped)
