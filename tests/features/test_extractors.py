"""What every one of the paper's features promises."""

from functools import cache

import numpy as np
import pytest
from threadpoolctl import threadpool_limits

from pictures import texture
from whichway.config.registry import EXTRACTORS, ON_BACKBONE, is_learned, part_class
from whichway.errors import WhichwayError
from whichway.features import texton
from whichway.features.extractor import Extractor, Picture

LENGTHS = {
    "geo_map": 256,
    "geo_texton": 1500,
    "gist": 512,
    "hog2x2": 6300,
    "hog_cells": 16 * 12 * 31,
    "lbp": 1239,
    "sift": 6300,
    "ssim": 6300,
    "texton": 6300,
    "tiny": 3072,
}
each_feature = pytest.mark.parametrize("name", LENGTHS)


def scene(seed, width=256, height=192):
    """Rough colours, with a blank band and a level edge: patches that are their own mirror images."""
    noise = np.random.default_rng(seed).integers(0, 25, (height, width, 3), np.uint8)
    image = texture(seed, width, height) + noise
    image[: height // 4] = 255
    image[: height // 8] = 90
    return image


def extractor(name, **options):
    return part_class(EXTRACTORS, name)(**options)


@cache
def learned(name):
    return extractor(name).fit([scene(0)], seed=0)


def describe(name, image):
    return extractor(name).describe(Picture(image), learned(name))


def difference(one, other):
    return np.abs(one - other).sum() / np.abs(other).sum()


@each_feature
@pytest.mark.parametrize("size", [(256, 192), (224, 224)])
def test_the_mirror_shortcut_describes_the_flipped_picture(name, size):
    picture = Picture(scene(1, *size))
    described, flipped = describe(name, picture.rgb), describe(name, picture.mirror.rgb)
    assert difference(extractor(name).describe_mirror(picture, learned(name), described), flipped) < 0.01
    assert difference(described, flipped) > 0.02


@each_feature
@pytest.mark.parametrize("size", [(1, 1), (900, 3), (5, 700), (333, 517)])
def test_any_size_gives_the_same_length(name, size):
    image = np.random.default_rng(0).integers(0, 256, (*size, 3), np.uint8)
    assert describe(name, image).shape == (LENGTHS[name],)


@each_feature
@pytest.mark.parametrize("colour", [(0, 0, 0), (255, 255, 255), (255, 0, 0)])
def test_blank_and_saturated_views_give_finite_values(name, colour):
    with np.errstate(divide="raise", invalid="raise", over="raise"):
        described = describe(name, np.full((192, 256, 3), colour, np.uint8)).astype(np.float16)
    assert np.isfinite(described).all()
    assert described.min() >= 0


@each_feature
def test_blank_training_images_still_give_a_usable_feature(name):
    blank = extractor(name).fit([np.zeros((192, 256, 3), np.uint8)], seed=0)
    assert np.isfinite(extractor(name).describe(Picture(scene(1)), blank)).all()


@pytest.mark.parametrize("name", ["geo_map", "hog2x2", "sift"])
def test_learning_does_not_depend_on_the_thread_count(name):
    fitted = []
    for threads in (1, 2):
        with threadpool_limits(threads):
            fitted.append(extractor(name).fit([scene(0)], seed=0))
    np.testing.assert_equal(*fitted)


def test_textons_are_found_once_for_each_vocabulary(monkeypatch):
    vocabularies = learned("texton"), learned("geo_texton"), extractor("texton").fit([scene(2)], seed=0)
    calls, grids, picture = [], texton.Texton.grids, Picture(scene(1))
    monkeypatch.setattr(texton.Texton, "grids", lambda *arguments: calls.append(1) or grids(*arguments))

    extractor("texton").describe(picture, vocabularies[0])
    extractor("geo_texton").describe(picture, vocabularies[1])
    assert len(calls) == 1
    extractor("texton").describe(picture, vocabularies[2])
    assert len(calls) == 2


@pytest.mark.parametrize(
    ("name", "option", "value"),
    [
        ("sift", "words", 301),
        ("sift", "words", "many"),
        ("geo_texton", "words", 0),
        ("hog2x2", "cell", 0),
        ("hog_cells", "cell", 500),
        ("hog_cells", "cell", "large"),
    ],
)
def test_bad_options_are_refused(name, option, value):
    with pytest.raises(WhichwayError, match=option):
        extractor(name, **{option: value})


@pytest.mark.parametrize("name", EXTRACTORS)
def test_the_registry_has_each_feature_in_the_right_group(name):
    kind = part_class(EXTRACTORS, name)
    assert is_learned(name) == (kind.fit is not Extractor.fit), "LEARNED is for the features that have `fit`"
    assert (name in ON_BACKBONE) == hasattr(kind, "backbone"), "ON_BACKBONE is for those with `backbone`"
