"""The straight lines that a panorama shows. On the sphere, each is an arc of a great circle."""

from typing import NamedTuple

import cv2
import numpy as np

from whichway.io.arrays import Array, Image

WIDTH = 1024  # at which panoramas are searched. All sizes in pixels below are at this width
PIXEL = 2 * np.pi / WIDTH  # in radians
POLAR_ROWS = 48  # left out at each pole, where the projection draws everything out into lines
MARGIN = 8  # columns copied across the seam, for the filters
GAIN = 64  # of the 16-bit gradients, for a slope of one grey level a pixel
GAUSSIAN = cv2.getGaussianKernel(5, 0.8).ravel()
SMOOTHING = np.convolve(GAUSSIAN, [3 / 16, 10 / 16, 3 / 16])  # with SLOPE: Scharr's filter, after a blur
SLOPE = np.convolve(GAUSSIAN, [-GAIN / 2, 0, GAIN / 2])
FAINTEST_SLOPE = 0.8  # to follow an edge. Starting one takes twice that, which JPEG's blocks do not reach
LEAST_COHERENCE = 0.8
FEWEST_PIXELS = 8
ROUGHEST = 0.3  # pixels between an edge and its arc, as a root mean square
HALVINGS = 4


class Segments(NamedTuple):
    """Rays are (right, up, forward), one row for each segment."""

    middles: Array
    normals: Array  # of the great circles: a line vanishes at the rays at right angles to its normal
    lengths: Array  # in radians

    def where(self, chosen: Array) -> "Segments":
        return Segments(*(column[chosen] for column in self))


def find_segments(panorama: Image) -> Segments:
    """Of a panorama WIDTH wide. An edge that is not straight is halved until its pieces are."""
    rays, edges = _edge_pixels(cv2.cvtColor(panorama[POLAR_ROWS:-POLAR_ROWS], cv2.COLOR_RGB2GRAY))
    found = []
    for _ in range(HALVINGS + 1):
        long_enough = np.bincount(edges) >= FEWEST_PIXELS
        kept = long_enough[edges]
        rays, edges = rays.compress(kept, axis=1), (np.cumsum(long_enough) - 1)[edges[kept]]
        variances, axes = np.linalg.eigh(_second_moments(rays, edges))  # across, along and outwards
        some_pixel = np.empty(len(axes), int)
        some_pixel[edges] = np.arange(len(edges))
        side = np.sign(np.einsum("ei,ie->e", axes[..., 2], rays[:, some_pixel]))
        arcs = Segments(side[:, None] * axes[..., 2], axes[..., 0], np.sqrt(12 * variances[:, 1].clip(0)))
        straight = variances[:, 0] < (ROUGHEST * PIXEL) ** 2
        found.append(arcs.where(straight))
        bent = ~straight[edges]
        rays, edges = rays.compress(bent, axis=1), edges[bent]
        edges = 2 * edges + (np.einsum("ip,pi->p", rays, axes[edges, :, 1]) > 0)
    segments = Segments(*map(np.concatenate, zip(*found, strict=True)))
    return segments.where(segments.lengths > (FEWEST_PIXELS - 1) * PIXEL)


def _edge_pixels(grey: Array) -> tuple[Array, Array]:
    """The rays (3, pixels) through Canny's edges, to a fraction of a pixel, and each one's edge as a number.

    Edges are cut where the gradients around them disagree: at corners, at junctions and in foliage.
    """
    wrapped = cv2.copyMakeBorder(grey, 0, 0, MARGIN, MARGIN, cv2.BORDER_WRAP)
    across = cv2.sepFilter2D(wrapped, cv2.CV_16S, SLOPE, SMOOTHING)
    down = cv2.sepFilter2D(wrapped, cv2.CV_16S, SMOOTHING, SLOPE)
    on_edge = cv2.Canny(across, down, GAIN * FAINTEST_SLOPE, 2 * GAIN * FAINTEST_SLOPE, L2gradient=True)
    on_edge[:, :MARGIN] = on_edge[:, -MARGIN:] = on_edge[[0, -1]] = 0

    at, stride = np.flatnonzero(on_edge > 0), on_edge.shape[1]
    slopes, tensor = [], np.zeros((2, len(at)), np.float32)
    for step in [0, -1, 1, -stride, stride, -stride - 1, -stride + 1, stride - 1, stride + 1]:
        x, y = across.take(at + step).astype(np.float32), down.take(at + step).astype(np.float32)
        slopes.append(x * x + y * y)
        tensor[0] += x * x - y * y
        tensor[1] += 2 * x * y
    coherent = (tensor**2).sum(axis=0) > (LEAST_COHERENCE * sum(slopes)) ** 2
    on_edge.put(at[~coherent], 0)
    edges = cv2.connectedComponents(on_edge, ltype=cv2.CV_32S)[1].take(at).astype(np.intp)
    kept = np.flatnonzero(coherent & (np.bincount(edges) >= FEWEST_PIXELS)[edges])

    peak, left, right, above, below = (np.sqrt(each[kept]) for each in slopes[:5])
    steep = tensor[0, kept] > 0
    before, after = np.where(steep, left, above), np.where(steep, right, below)
    shift = ((after - before) / np.maximum(4 * peak - 2 * (before + after), 1e-3)).clip(-1, 1)
    rows, columns = (each.astype(np.float32) for each in np.divmod(at[kept], stride))
    longitude = (columns + shift * steep + 0.5 - MARGIN) * PIXEL - np.pi
    latitude = np.pi / 2 - (rows + shift * ~steep + 0.5 + POLAR_ROWS) * PIXEL
    level = np.cos(latitude)
    rays = np.array([level * np.sin(longitude), np.sin(latitude), level * np.cos(longitude)], float)
    return rays, edges[kept]


def _second_moments(rays: Array, edges: Array) -> Array:
    """(edges, 3, 3): the lower triangle of the mean outer product of each edge's rays."""
    counts = np.bincount(edges)
    moments = np.zeros((len(counts), 3, 3))
    for row, column in zip(*np.tril_indices(3), strict=True):
        moments[:, row, column] = np.bincount(edges, rays[row] * rays[column]) / counts
    return moments
