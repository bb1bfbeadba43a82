"""Fit the classifier that knows an upside-down panorama, and score it on sites that it was not fitted to.

python benchmarks/hanging.py DATA SCRATCH [--write]
"""

import sys
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold

from tilting import collection, random_tilt, tilted_file
from timing import one_core
from whichway.panorama import hanging
from whichway.panorama.reading import fill_poles, read_panorama
from whichway.panorama.segments import WIDTH

FORMS = ["as it is", "tilted and levelled", "no floor", "black floor", "no sky"]


def forms(data: Path, scratch: Path, path: str) -> list[np.ndarray]:
    """A missing floor is as smooth as a sky, and must not be taken for one."""
    panorama = read_panorama(data / path, WIDTH)
    height = len(panorama)
    cut = round(0.275 * height)  # at 40° from the horizon
    black = panorama.copy()
    black[-cut:] = 0
    return [
        hanging.differences(panorama),
        hanging.differences(read_panorama(tilted_file(data, scratch, path), WIDTH), *random_tilt(path)),
        hanging.differences(fill_poles(panorama[:-cut], 0, height)),
        hanging.differences(black),
        hanging.differences(fill_poles(panorama[cut:], cut, height)),
    ]


def fitted(upright: np.ndarray) -> np.ndarray:
    """Weights for the differences (panoramas, forms, features) of upright panoramas."""
    scales = np.sqrt((upright[:, 0] ** 2).mean(axis=0)) + 0.01
    scales[:4] = 1 / 30  # the shares of sky and leaves: few but telling, so they are penalised less
    rows = upright.reshape(-1, len(scales)) / scales
    learner = LogisticRegression(C=0.02 / len(FORMS), fit_intercept=False)
    return learner.fit(np.vstack([rows, -rows]), np.repeat([1, 0], len(rows))).coef_[0] / scales


def main(data: Path, scratch: Path, write: bool) -> None:
    one_core()
    table = collection(data)
    upright = np.array([forms(data, scratch, path) for path in table.path])
    scores = np.empty(upright.shape[:2])
    for training, test in GroupKFold(6).split(upright, groups=table.site):
        scores[test] = upright[test] @ fitted(upright[training])

    print("form,upright panoramas taken for hanging,lowest log odds")
    for form, column in zip(FORMS, scores.T, strict=True):
        print(f"{form},{(column < -hanging.PLAINLY).sum()} of {len(column)},{column.min():.1f}")
    table["hanging ones known"] = scores[:, 0] > hanging.PLAINLY
    print(table.groupby("kind")["hanging ones known"].agg(["size", "mean"]).round(2).to_csv())
    print(f"all,{len(table)},{table['hanging ones known'].mean():.2f}")
    if write:
        np.savetxt(hanging.WEIGHTS_FILE, fitted(upright), "%.4f", header="Written by benchmarks/hanging.py")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), "--write" in sys.argv)
