import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from whichway.backbones.graph import quantise
from whichway.backbones.loading import loaded_backbone

# Twelve evenly spaced values of the class token and of two patches, from transformers in float32.
SMALL = [
    [-2.09, 2.55, 0.77, 0.3, -1.1, -1.45, 2.13, 2.15, -1.38, -7.4, -0.64, 0.14],
    [-2.3, 3.19, -0.11, 0.24, -1.91, -1.54, 3.13, -0.04, 0.12, 0.87, -0.66, -0.2],
    [-1.33, -1.1, 0.67, 0.81, -5.02, 0.84, 4.07, 0.94, -2.08, -5.06, 2.98, 1.25],
]
BASE = [
    [1.76, 1.05, 3.06, 0.69, 0.15, 1.77, 1.87, 1.28, -1.84, 0.86, -1.0, 0.54],
    [0.92, -1.79, 1.91, 0.07, -0.83, -0.72, 1.46, 0.2, -1.45, 0.06, -2.1, -1.29],
    [-1.09, 0.77, 1.12, 2.28, 0.86, -1.46, -0.68, 0.22, -0.07, 0.13, -3.77, 0.68],
]


@pytest.fixture
def image():
    y, x = np.mgrid[:126, :168]
    image = np.stack([x * 1.5, y * 2, 255 * ((x - 60) ** 2 + (y - 70) ** 2 < 40**2)], -1).astype(np.uint8)
    image[20:60, 110:150] = 250, 240, 30
    return image


@pytest.mark.parametrize(
    ("name", "width", "reference", "error"),
    [
        ("dinov2-small", 384, SMALL, 0.18),
        pytest.param("dinov2-base", 768, BASE, 0.25, marks=pytest.mark.large_download),
    ],
)
def test_tokens_are_those_of_transformers(image, name, width, reference, error):
    whole, patches, halfway = loaded_backbone(name).tokens(image, 9, 12)
    ours = np.array([whole, patches[2, 9], patches[7, 1]])[:, :: width // 12]
    assert patches.shape == halfway.shape == (9, 12, width)
    assert np.linalg.norm(ours - reference) < error * np.linalg.norm(reference)  # cosines of 0.98 and 0.97


def test_threads_and_other_sizes_do_not_disturb_an_image(image):
    images, run = [image, image[:14, :14], image[:70, :28], image], loaded_backbone("dinov2-small").run
    with ThreadPoolExecutor(4) as pool:
        together = [tokens.patches for tokens in pool.map(run, images)]
    assert [patches.shape[:2] for patches in together] == [(9, 12), (1, 1), (5, 2), (9, 12)]
    for each, patches in zip(images, together, strict=True):
        assert np.array_equal(patches, run(each).patches)


@pytest.mark.parametrize(
    ("call", "unneeded"),
    [("id", {"numpy"}), ("loaded_backbone", {"onnx", "huggingface_hub"})],
    ids=["planning", "a built graph"],
)
def test_no_needless_import(call, unneeded):
    loaded_backbone("dinov2-small")
    code = (
        f"import sys; from whichway.backbones.loading import *; {call}('dinov2-small'); print(*sys.modules)"
    )
    assert not unneeded & set(subprocess.check_output([sys.executable, "-c", code], text=True).split())


def test_no_pair_of_weights_can_saturate_sixteen_bits():
    matrix = np.random.default_rng(0).standard_normal((384, 500)).astype(np.float32)
    integers, scale = quantise(matrix)
    pairs = integers.astype(int).reshape(-1, 2, 500)
    assert 255 * max(pairs.clip(0).sum(axis=1).max(), -pairs.clip(None, 0).sum(axis=1).min()) < 2**15
    assert (np.abs(integers * scale - matrix) <= 0.501 * scale).all()
