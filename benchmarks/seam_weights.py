"""Fit the weights of panorama/seam.py, and count its errors on collections that were left out of the fit.

python benchmarks/seam_weights.py DATA
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
import pandas as pd
from PIL import Image, ImageOps
from sklearn.linear_model import LogisticRegression

from timing import one_core
from whichway.io.decoding import read_photo
from whichway.io.listing import list_images
from whichway.panorama.seam import measures
from whichway.panorama.views import view

RANDOM = np.random.default_rng(0)
PANORAMAS, PHOTOS = ["panoramas", "places", "tours"], ["photos", "objects", "eth80"]


def clipped(values: np.ndarray) -> np.ndarray:
    return values.clip(0, 255).astype(np.uint8)


def exposure_step(panorama: np.ndarray) -> np.ndarray:
    gains = np.linspace(RANDOM.uniform(0.55, 0.85), RANDOM.uniform(1, 1.2), 512, dtype=np.float32)
    return clipped(panorama * gains[:, None])


def dark(panorama: np.ndarray) -> np.ndarray:
    noise = RANDOM.standard_normal((*panorama.shape[:2], 1), np.float32) * RANDOM.uniform(0, 2)
    return cv2.imdecode(
        cv2.imencode(".jpg", clipped(panorama * np.float32(RANDOM.uniform(0.06, 0.2)) + noise))[1], 1
    )


def night_sky(panorama: np.ndarray) -> np.ndarray:
    light = ((np.arange(256, dtype=np.float32) - 90) / 40).clip(0, RANDOM.uniform(0.3, 0.8))
    return clipped(panorama * light[:, None, None])


def nadir_logo(panorama: np.ndarray) -> np.ndarray:
    panorama = panorama.copy()
    panorama[-RANDOM.integers(12, 45) :] = RANDOM.choice([0, 60, 255])
    return cv2.putText(panorama, "360 TOURS  " * RANDOM.integers(3), (0, 254), 0, 0.9, (200, 30, 30), 3)


def featureless_seam(panorama: np.ndarray) -> np.ndarray:
    """Around the seam, from pole to pole, nothing is left but a gradual change of colour."""
    blurred = cv2.blur(
        panorama[:, :8].mean(axis=1, keepdims=True).astype(np.float32), (1, int(RANDOM.integers(10, 80)))
    )
    share = ((abs(np.arange(512, dtype=np.float32) - 255.5) - 220) / 20).clip(0, 1)[:, None]
    return clipped(share * blurred + (1 - share) * panorama)


def edge_on_the_seam(panorama: np.ndarray) -> np.ndarray:
    steps = cv2.absdiff(panorama, np.roll(panorama, 1, axis=1)).sum(axis=0).sum(axis=1)
    return np.roll(panorama, -steps.argmax(), axis=1)


def stitching_error(panorama: np.ndarray) -> np.ndarray:
    """Up to 2° up or down, and up to 1.4° missing."""
    shear = np.array([[1, 0, 0], [RANDOM.uniform(-3, 3) / 512, 1, 0]])
    return cv2.warpAffine(panorama, shear, (512, 256), borderMode=cv2.BORDER_REPLICATE)[
        :, RANDOM.integers(3) :
    ]


HARDSHIPS = [exposure_step, dark, night_sky, nadir_logo, featureless_seam, edge_on_the_seam, stitching_error]


def band(panorama: np.ndarray) -> np.ndarray:
    return panorama[RANDOM.integers(10, 90) : -RANDOM.integers(10, 90)]


def cases(name: str, image: np.ndarray) -> Iterator[tuple[str, bool, np.ndarray, np.ndarray]]:
    """What was done, whether it wraps, and the result as a 2:1 image and as a wider one."""
    if name in PHOTOS:
        image = dark(image) if RANDOM.random() < 0.1 else image  # else darkness would prove a panorama
        two, three = (np.array(ImageOps.fit(Image.fromarray(image), (256, height))) for height in (128, 85))
        yield "photo", False, two, three
        return
    yield "plain", True, image, band(image)
    for number in RANDOM.choice(len(HARDSHIPS), 2, replace=False):
        changed = HARDSHIPS[number](np.roll(image, RANDOM.integers(512), axis=1))
        yield HARDSHIPS[number].__name__, True, changed, band(changed)
    height = RANDOM.integers(50, 110)
    part = (dark(image) if RANDOM.random() < 0.1 else image)[:, : 4 * height]
    yield "part of the circle", False, part[128 - height : 128 + height], band(part)
    cut = view(image, 0, 90, (256, 128))
    yield "90° view", False, cut, cut[20:-20]


def fitted(table: pd.DataFrame, shape: str) -> np.ndarray:
    """One row of weights against photos, and one against parts of a circle."""
    is_part = table.case == "part of the circle"
    rows = []
    for cases in (table[~is_part], table[is_part | table.wraps]):
        regression = LogisticRegression(C=10, solver="newton-cholesky").fit(
            np.stack(cases[shape])[:, 1:], cases.wraps
        )
        rows.append([*regression.intercept_, *regression.coef_[0]])
    return np.array(rows)


def main(data: Path) -> None:
    one_core()
    rows = [
        (name, case, wraps, measures(sphere), measures(wider))
        for name in PANORAMAS + PHOTOS
        for file in list_images(data / name).images
        for case, wraps, sphere, wider in cases(name, read_photo(data / name / file.path, 256))
    ]
    table = pd.DataFrame(rows, columns=["collection", "case", "wraps", "sphere", "band"])
    for shape in ("sphere", "band"):
        print(f"{shape.upper()}_WEIGHTS =", fitted(table, shape).round(2).tolist())
        for name, left_out in table.groupby("collection"):
            odds = (np.stack(left_out[shape]) @ fitted(table[table.collection != name], shape).T).min(axis=1)
            table.loc[left_out.index, f"wrong as {shape}"] = (odds > 0) != left_out.wraps
    counts = (
        table.assign(of=1).groupby(["case", "collection"])[["wrong as sphere", "wrong as band", "of"]].sum()
    )
    print(counts.to_csv())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
