"""The compiled local descriptors against plain statements of their formulas."""

import numpy as np
from scipy import ndimage, signal
from skimage.feature import local_binary_pattern

from whichway.features import lbp, sift, ssim, texton
from whichway.features.extractor import Picture
from whichway.features.hog_cells import hog
from whichway.features.pyramid import count_in_tiles, pyramid


def noise(*shape):
    return np.random.default_rng(0).integers(0, 256, shape, np.uint8)


def gradients(image):
    return (ndimage.correlate1d(image.astype(float), [-1, 0, 1], axis, mode="mirror") for axis in (1, 0))


def plain_cells(direction, magnitude, cell, bins):
    def shares(pixels):
        return np.maximum(
            0, 1 - abs((np.arange(pixels)[:, None] + 0.5) / cell - 0.5 - np.arange(pixels // cell))
        )

    votes = np.maximum(0, 1 - abs((direction[..., None] - np.arange(bins) + bins / 2) % bins - bins / 2))
    return np.einsum("yxk,yi,xj->ijk", votes * magnitude[..., None], *map(shares, direction.shape))


def test_hog_follows_felzenszwalb():
    image = noise(24, 24, 3) // 16  # coarse enough that no direction is within rounding of a bin's edge
    dx, dy = gradients(image)
    strongest = (dx**2 + dy**2).argmax(axis=2)[..., None]
    dx, dy = (np.take_along_axis(each, strongest, 2)[..., 0] for each in (dx, dy))
    direction = np.arctan2(dy, dx) * 9 / np.pi
    cells = plain_cells(np.where(dx == 0, direction, direction.round()), np.hypot(dx, dy), 8, 18)
    folded = cells[..., :9] + cells[..., 9:]
    gains = np.array(
        [((folded[y : y + 2, x : x + 2] ** 2).sum() + 1e-4) ** -0.5 for y, x in np.ndindex(2, 2)]
    )
    signed, unsigned = (np.minimum(np.outer(gains, each[1, 1]), 0.2) for each in (cells, folded))
    expected = np.concatenate([signed.sum(axis=0) / 2, unsigned.sum(axis=0) / 2, 0.2357 * signed.sum(axis=1)])

    np.testing.assert_allclose(hog(image, 8)[1, 1], expected, atol=1e-3)


def test_sift_follows_lowe_and_ignores_flat_planes():
    plane = noise(24, 32) / np.float32(255)
    plane[:, 14:] += 3  # an edge strong enough to be clipped
    dx, dy = gradients(plane)
    cells = plain_cells(np.arctan2(dy, dx) * 4 / np.pi, np.hypot(dx, dy), 4, 8)
    window = signal.windows.gaussian(4, 2)
    patch = (cells[2:6, 2:6] * np.outer(window, window)[..., None]).ravel()
    clipped = np.minimum(patch / np.linalg.norm(patch), 0.2)

    described = sift.dense_sift([plane, plane / 10_000], step=2)

    assert described.shape == (2, 3, 256)
    np.testing.assert_allclose(described[1, 1, :128], clipped / np.linalg.norm(clipped), atol=1e-3)
    assert not described[..., 128:].any()


def test_binary_patterns_match_scikit_image():
    plane = noise(40, 50)
    expected = local_binary_pattern(plane, 8, 1)[1:-1, 1:-1]
    np.testing.assert_array_equal(lbp.patterns(plane.astype(np.float32)), expected)
    assert np.bincount(lbp.BIN_OF_PATTERN).tolist() == [1] * 58 + [198]


def test_self_similarity_finds_the_best_match_in_each_bin():
    margin, offsets = ssim.RADIUS, ssim.offsets()
    padded = noise(8 + 2 * margin, 12 + 2 * margin).astype(np.float32)

    def patch(dy, dx):
        return padded[margin + 4 + dy :, margin + 8 + dx :][:4, :4]

    differences = np.array([((patch(0, 0) - patch(dy, dx)) ** 2).sum() for dy, dx, _ in offsets])
    expected = [differences[offsets[:, 2] == k].min() for k in range(34)]
    np.testing.assert_array_equal(ssim.least_differences(padded, margin, offsets)[:, 1, 2], expected)


def test_upright_stripes_recur_above_and_below():
    stripes = np.tile(noise(1, 256, 1), (192, 1, 3))
    (grid,) = ssim.Ssim().grids(Picture(stripes))
    likeness = grid.mean(axis=(0, 1)).reshape(3, 10)
    assert (likeness[:, [0, 4, 5, 9]] == 1).all()
    assert (likeness[:, [2, 7]] < 0.9).all()


def test_texton_responses_are_the_filters_at_every_second_pixel():
    plane = noise(192, 256)
    (grid,) = texton.Texton().grids(Picture(np.dstack([plane] * 3)))
    responses = (texton.filter_bank() * plane[14:28, 34:48] / 255).sum(axis=(3, 4)).ravel()
    length = np.linalg.norm(responses)
    np.testing.assert_allclose(grid[10, 20], responses * np.log1p(length / texton.FAINT) / length, atol=1e-3)


def test_edge_filters_are_the_hilbert_transforms_of_the_bars():
    bar, edge = texton.filter_bank()[1, :, 0].sum(axis=2)
    transformed = signal.hilbert(np.pad(bar, 50)).imag[50:-50]
    assert abs(np.corrcoef(transformed, edge)[0, 1]) > 0.99


def test_a_label_on_a_border_is_shared_between_tiles():
    labels = np.zeros((4, 5), np.int32)
    labels[0, 2] = 1
    counts = count_in_tiles(labels, 2)
    assert counts[0, :, 1].tolist() == [0, 0.5, 0.5, 0]
    assert (counts.sum(axis=2) == 1.25).all()
    np.testing.assert_allclose([level.sum() for level in np.split(pyramid(counts), [2, 10])], [1, 1, 2], 1e-6)
