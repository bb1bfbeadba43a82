"""Fit the classifier that knows an upside-down panorama, and score it on sites that it was not fitted to.

python benchmarks/hanging.py DATA SCRATCH [--write]
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold

from tilting import collection, random_tilt, tilted_file, warped
from timing import one_core
from whichway.demo.places import PLACES, render_panorama
from whichway.panorama import hanging
from whichway.panorama.levelling import find_pose
from whichway.panorama.projection import rotation
from whichway.panorama.reading import fill_poles, read_panorama
from whichway.panorama.segments import WIDTH

FORMS = ["as it is", "tilted and levelled", "no floor", "black floor", "no sky"]
RENDERS = 15  # of each of the demo's places, with seeds that the demo never uses


def forms(panorama: np.ndarray, tilted: np.ndarray, tilt: tuple[float, float]) -> list[np.ndarray]:
    """A missing floor is as smooth as a sky, and must not be taken for one."""
    height = len(panorama)
    cut = round(0.275 * height)  # at 40° from the horizon
    black = panorama.copy()
    black[-cut:] = 0
    return [
        hanging.differences(panorama),
        hanging.differences(tilted, *tilt),
        hanging.differences(fill_poles(panorama[:-cut], 0, height)),
        hanging.differences(black),
        hanging.differences(fill_poles(panorama[cut:], cut, height)),
    ]


def photographed(data: Path, scratch: Path, path: str) -> list[np.ndarray]:
    files = data / path, tilted_file(data, scratch, path)
    return forms(*(read_panorama(file, WIDTH) for file in files), random_tilt(path))


def rendered(place: str, name: str) -> list[np.ndarray]:
    """Computer graphics are lit and textured unlike photographs, and people publish them as tours too."""
    panorama, tilt = render_panorama(place, name).image, random_tilt(name)
    return forms(panorama, warped(panorama, rotation(*tilt)), tilt)


def fitted(upright: np.ndarray, importance: np.ndarray) -> np.ndarray:
    """Weights for the differences (panoramas, forms, features) of upright panoramas."""
    scales = np.sqrt((upright[:, 0] ** 2).mean(axis=0)) + 0.01
    scales[:4] = 1 / 80  # the shares of sky and leaves: few but telling, so they are penalised less
    rows = upright.reshape(-1, len(scales)) / scales
    learner = LogisticRegression(C=0.02 / len(FORMS), fit_intercept=False, max_iter=1000)
    learner.fit(
        np.vstack([rows, -rows]), np.repeat([1, 0], len(rows)), np.tile(importance.repeat(len(FORMS)), 2)
    )
    return learner.coef_[0] / scales


def threshold(panorama: np.ndarray) -> float:
    """The log odds past which `find_pose` turns this panorama over. It turns none that shows no lines."""
    pose = find_pose(panorama)
    if np.isnan(pose.pitch_deg):
        return np.inf
    return hanging.PLAINLY_WITHOUT_WALLS if np.isnan(pose.walls_deg) else hanging.PLAINLY


def main(data: Path, scratch: Path, write: bool) -> None:
    one_core()
    table = collection(data)
    renders = [(place, f"hanging {place} {number}") for place in PLACES for number in range(RENDERS)]
    upright = np.array(
        [photographed(data, scratch, path) for path in table.path] + [rendered(*each) for each in renders]
    )
    added = pd.DataFrame(
        [(name, f"rendered/{place}", name) for place, name in renders], columns=table.columns
    )
    table = pd.concat([table, added], ignore_index=True)
    importance = np.where(table.kind.str.startswith("rendered"), 0.05, 1)  # six scenes must not set the rules
    scores = np.empty(upright.shape[:2])
    for training, test in GroupKFold(6).split(upright, groups=table.site):
        scores[test] = upright[test] @ fitted(upright[training], importance[training])

    plainly = np.array([threshold(read_panorama(data / path, WIDTH)) for path in collection(data).path])
    plainly = np.append(plainly, [threshold(render_panorama(*each).image) for each in renders])
    print("form,upright panoramas taken for hanging,lowest log odds")
    for form, column in zip(FORMS, scores.T, strict=True):
        print(f"{form},{(column < -plainly).sum()} of {len(column)},{column.min():.1f}")
    table["hanging ones known"] = scores[:, 0] > plainly
    print(table.groupby("kind")["hanging ones known"].agg(["size", "mean"]).round(2).to_csv())
    real = table[~table.kind.str.startswith("rendered")]
    print(f"all photographed,{len(real)},{real['hanging ones known'].mean():.2f}")
    if write:
        np.savetxt(
            hanging.WEIGHTS_FILE,
            fitted(upright, importance),
            "%.4f",
            header="Written by benchmarks/hanging.py",
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), "--write" in sys.argv)
