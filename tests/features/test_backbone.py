import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from whichway.backbones.backbone import ensure_downloaded, tokens
from whichway.backbones.graph import quantise
from whichway.errors import WhichwayError

# Every 32nd value of the class token and of two patches, from transformers' Dinov2Model in float32.
REFERENCE = [
    [-2.09, 2.55, 0.77, 0.3, -1.1, -1.45, 2.13, 2.15, -1.38, -7.4, -0.64, 0.14],
    [-2.3, 3.19, -0.11, 0.24, -1.91, -1.54, 3.13, -0.04, 0.12, 0.87, -0.66, -0.2],
    [-1.33, -1.1, 0.67, 0.81, -5.02, 0.84, 4.07, 0.94, -2.08, -5.06, 2.98, 1.25],
]


@pytest.fixture
def image():
    try:
        ensure_downloaded()
    except WhichwayError as error:
        pytest.skip(str(error))
    y, x = np.mgrid[:126, :168]
    image = np.stack([x * 1.5, y * 2, 255 * ((x - 60) ** 2 + (y - 70) ** 2 < 40**2)], -1).astype(np.uint8)
    image[20:60, 110:150] = 250, 240, 30
    return image


def test_tokens_are_those_of_transformers(image):
    whole, patches = tokens(image)
    ours = np.array([whole, patches[2, 9], patches[7, 1]])[:, ::32]
    assert patches.shape == (9, 12, 384)
    assert np.linalg.norm(ours - REFERENCE) < 0.18 * np.linalg.norm(REFERENCE)  # a cosine of 0.984


def test_threads_and_other_sizes_do_not_disturb_an_image(image):
    images = [image, image[:14, :14], image[:70, :28], image]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(tokens, images))
    assert [patches.shape[:2] for _, patches in together] == [(9, 12), (1, 1), (5, 2), (9, 12)]
    for each, (_, patches) in zip(images, together, strict=True):
        assert np.array_equal(patches, tokens(each)[1])


def test_a_built_graph_needs_no_heavy_import(image):
    code = (
        "import sys, numpy; from whichway.backbones.backbone import tokens;"
        "tokens(numpy.zeros((14, 14, 3), 'uint8')); print({'onnx', 'huggingface_hub'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_no_pair_of_weights_can_saturate_sixteen_bits():
    matrix = np.random.default_rng(0).standard_normal((384, 500)).astype(np.float32)
    integers, scale = quantise(matrix)
    pairs = integers.astype(int).reshape(-1, 2, 500)
    assert 255 * max(pairs.clip(0).sum(axis=1).max(), -pairs.clip(None, 0).sum(axis=1).min()) < 2**15
    assert (np.abs(integers * scale - matrix) <= 0.501 * scale).all()
