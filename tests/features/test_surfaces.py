import numpy as np
import pytest

from whichway.features.extractor import Picture
from whichway.features.surfaces import SURFACES, learn_surfaces, surface_maps


def landscape(seed, skyline, ground_line):
    """Blue sky over a striped wall and a rough bush, on brown ground."""
    rng = np.random.default_rng(seed)
    image = np.full((192, 256, 3), (110, 160, 240), np.uint8)
    image[skyline:, :128] = rng.integers(100, 200, (1, 128, 1))
    image[skyline:, 128:] = rng.integers(0, 120, (192 - skyline, 128, 1)) + np.array([0, 80, 0])
    image[ground_line:] = (120, 90, 50)
    return image


@pytest.fixture(scope="module")
def learned():
    return learn_surfaces([landscape(seed, 24 + 8 * seed, 160 - 8 * seed) for seed in range(5)])


def surfaces(image, learned):
    return dict(zip(SURFACES, np.moveaxis(surface_maps(Picture(image), learned), 2, 0), strict=True))


def test_the_same_place_in_the_frame_is_classified_by_its_pixels(learned):
    low, high = (surfaces(landscape(9, *lines), learned) for lines in ((112, 184), (8, 72)))
    assert low["sky"][8].mean() > 0.8 > 0.2 > high["sky"][6].mean()
    assert high["ground"][15].mean() > 0.8 > 0.2 > low["ground"][17].mean()


def test_the_bush_is_porous_and_the_wall_is_not(learned):
    maps = surfaces(landscape(9, 40, 150), learned)
    assert maps["porous"][12, 24] > 0.8 > 0.2 > maps["porous"][12, 8]
    assert maps["vertical"][12].min() > 0.8
    np.testing.assert_allclose(maps["ground"] + maps["sky"] + maps["vertical"], 1, atol=1e-5)
