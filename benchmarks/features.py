"""The speed of the paper's features and kernels on one core, each beside a peer on the same input.

    python benchmarks/features.py DATA

The input is a 256 x 192 view of a panorama; GIST gets it at 256 x 256.
"""

import argparse
from pathlib import Path

import cv2
import numpy as np
from scipy import fft
from skimage import feature as skimage_feature
from sklearn.metrics.pairwise import additive_chi2_kernel, manhattan_distances

from timing import best_seconds, one_core
from whichway.config.loading import load_config
from whichway.features.extractor import Picture
from whichway.features.gist import Gist, gist
from whichway.features.hog_cells import hog
from whichway.features.lbp import Lbp
from whichway.features.scaling import resized
from whichway.features.sift import CELL, SIDE, dense_sift
from whichway.io.listing import list_images
from whichway.kernels.functions import chi2, intersection
from whichway.model.encoder import Encoder

PANORAMAS = 50  # whose 600 views make the kernel matrices


class PlainGist:
    """One inverse FFT for each filter, in single precision, with the filters made beforehand."""

    def __init__(self):
        cycles = fft.fftfreq(266, 1 / 266)
        self.low = (2 ** -((cycles[:, None] ** 2 + cycles**2) / 16)).astype(np.float32)
        fx, fy = np.meshgrid(fft.fftfreq(320), fft.fftfreq(320))
        self.filters = []
        for scale, orientation in np.ndindex(4, 8):
            radial = np.hypot(fx, fy) * 1.85**scale / 0.3 - 1
            turn = (np.arctan2(fy, fx) + orientation * np.pi / 8 + np.pi) % (2 * np.pi) - np.pi
            gains = np.exp(-3.5 * radial**2 - 2 * np.pi * turn**2)
            self.filters.append(np.where(gains < 1e-12, 0, gains).astype(np.float32))

    def __call__(self, image):
        plane = image.mean(axis=2, dtype=np.float32)
        log = np.pad(np.log1p(255 * (plane - plane.min()) / np.ptp(plane)), 5, "symmetric")
        whitened = log - fft.ifft2(fft.fft2(log) * self.low).real
        contrast = np.sqrt(np.abs(fft.ifft2(fft.fft2(whitened**2) * self.low)))
        spectrum = fft.fft2(np.pad((whitened / (0.2 + contrast))[5:-5, 5:-5], 32, "symmetric"))
        responses = (np.abs(fft.ifft2(spectrum * gains))[32:-32, 32:-32] for gains in self.filters)
        return np.ravel([each.reshape(4, 64, 4, 64).mean(axis=(1, 3)).T for each in responses])


def descriptor_races(view):
    grey = cv2.cvtColor(view, cv2.COLOR_RGB2GRAY)
    square, plain_gist = resized(view, (256, 256)), PlainGist()
    np.testing.assert_allclose(plain_gist(square), gist(square), atol=1e-5)
    yield "gist (exact)", lambda: gist(square), "SciPy FFT", lambda: plain_gist(square)
    yield (
        "gist (workflow)",
        lambda: Gist().describe(Picture(square), {}),
        "SciPy FFT",
        lambda: plain_gist(square),
    )
    yield (
        "hog: 8-pixel cells",
        lambda: hog(view, 8),
        "scikit-image",
        lambda: skimage_feature.hog(view, cells_per_block=(2, 2), channel_axis=2),
    )
    yield (
        "lbp",
        lambda: Lbp().describe(Picture(view), {}),
        "scikit-image",
        lambda: skimage_feature.local_binary_pattern(grey, 8, 1, "nri_uniform"),
    )
    # The same patches: OpenCV's cells are 1.5 times a keypoint's size.
    across, down = (
        range(SIDE * CELL // 2, side - SIDE * CELL // 2 + 1, 2 * CELL) for side in grey.shape[::-1]
    )
    keypoints, opencv = [cv2.KeyPoint(x, y, CELL / 1.5, 0) for y in down for x in across], cv2.SIFT_create()
    yield (
        "dense sift: a channel",
        lambda: dense_sift([grey / np.float32(255)], step=2),
        "OpenCV",
        lambda: opencv.compute(grey, keypoints),
    )


def kernel_races(name, histograms):
    a, b = histograms, histograms.copy()  # a peer could halve its work on one array
    yield (
        f"intersection: {name}",
        lambda: intersection(a, b),
        "scikit-learn",
        lambda: manhattan_distances(a, b),
    )
    yield f"chi2: {name}", lambda: chi2(a, b), "scikit-learn", lambda: additive_chi2_kernel(a, b)


def race(races, repeats):
    for job, ours, peer, theirs in races:
        ours_ms, peer_ms = (1000 * best_seconds(work, repeats) for work in (ours, theirs))
        print(f"{job},{ours_ms:.2f},{peer},{peer_ms:.2f},{peer_ms / ours_ms:.1f}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="holds panoramas/")
    folder = parser.parse_args().data / "panoramas"
    one_core()
    encoder = Encoder(load_config().encoding("paper"), {})
    files = list_images(folder).images
    panoramas = [
        encoder.read_panorama(folder / file.path) for file in files[:: max(1, len(files) // PANORAMAS)]
    ]
    encoder = encoder.fitted_to_panoramas(panoramas[:PANORAMAS])
    views = np.concatenate([encoder.views(panorama) for panorama in panoramas[:PANORAMAS]])
    view = views[0]

    print("job,ms,peer,peer_ms,times_faster")
    race(descriptor_races(view), repeats=10)
    pyramids = np.array([encoder.photo(each, False, ["hog2x2"])["hog2x2"][0] for each in views], np.float32)
    race(kernel_races("600 x 600 HOG2x2 pyramids", pyramids), repeats=1)
    race(kernel_races("no bin empty", pyramids + np.float32(1e-4)), repeats=1)

    for name in encoder.extractors:
        print(
            f"{name} alone,{1000 * best_seconds(lambda name=name: encoder.photo(view, False, [name])):.2f},,,"
        )
    print(f"all features,{1000 * best_seconds(lambda: encoder.photo(view, mirrored=False), 10):.2f},,,")
    picture, described = Picture(view), encoder.photo(view, mirrored=False)

    def mirror():
        for name, extractor in encoder.extractors.items():
            extractor.describe_mirror(picture, encoder.learned[name], described[name][0])

    print(f"their mirror image,{1000 * best_seconds(mirror):.2f},,,")


if __name__ == "__main__":
    main()
