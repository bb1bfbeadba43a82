"""How well `canonical --azimuths` places real photos, with no label and no oracle.

    python benchmarks/azimuths.py DATA SCRATCH

It runs the command once, into SCRATCH. The other rows take parts of that run's features.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

from running import whichway
from whichway.angles import wrap_deg
from whichway.canonical.facing import NEAR_DEG
from whichway.config.objects import wording
from whichway.config.schema import ObjectWords
from whichway.io.array_files import read_arrays
from whichway.io.feature_tables import Features
from whichway.stages.azimuths import Azimuths, azimuths

FOLDERS = {
    "turntable": "cars/turntable/car",
    "web": "cars/web/car",
    "car": "objects/car",
    "cow": "eth80/cow",
    "horse": "eth80/horse",
}
NAMES = {"turntable": "a car", "web": "a car"}


def truth(data: Path) -> pd.DataFrame:
    """The tables' azimuth is 90 where the object faces the camera, and 0 where it faces right."""
    cars, toys = pd.read_csv(data / "cars.csv"), pd.read_csv(data / "eth80/views.csv")
    cars["path"] = cars.path.str.replace("/car/", "/")
    table = pd.concat([cars, toys, pd.read_csv(data / "object_views.csv")])
    return table.assign(true_deg=wrap_deg(90 - table.azimuth_deg))[
        ["path", "true_deg", "elevation_deg", "view"]
    ]


def scores(found: pd.DataFrame) -> dict[str, float]:
    error_deg = pd.Series(np.abs(wrap_deg(found.azimuth_deg - found.true_deg)), found.index)
    sure = error_deg[found.azimuth_confidence >= 0.8]
    return {
        "photos": len(found),
        "set apart": found.set_apart.mean(),
        "mean error": error_deg.mean(),
        "behind": (found.azimuth_deg.abs() > 90).mean(),
        "confident": len(sure) / len(found),
        "of those near": (sure <= NEAR_DEG).mean(),
    }


def main(data: Path, scratch: Path) -> None:
    (photos := scratch / "photos").mkdir(parents=True, exist_ok=True)
    for category, folder in FOLDERS.items():
        if not (photos / category).exists():
            (photos / category).symlink_to(data.resolve() / folder)
    names = [f"--name={category}={name}" for category, name in NAMES.items()]
    whichway("canonical", photos, "-o", out := scratch / "out", *names, "--balanced", "24")
    samples = pd.concat(map(pd.read_parquet, out.glob("work/photos/for-azimuths/objects/*/*.parquet")))
    samples = samples.merge(known := truth(data))
    features = Features.read(list(out.glob("work/features/for-azimuths/objects/*/*.parquet")))
    captions, rows = read_arrays(out / "work/canonical/for-azimuths/captions.safetensors"), {}

    def alone(part: pd.DataFrame) -> tuple[pd.DataFrame, Azimuths]:
        category = part.category.iloc[0]
        found = azimuths(part, features, captions, wording(category, ObjectWords(name=NAMES.get(category))))
        return part.merge(found.azimuths), found

    def without(title: str, part: pd.DataFrame) -> None:
        placed, found = alone(part)
        rows[title] = scores(placed)
        print(title, found.gaps.drop(columns="category").to_numpy().tolist())

    images = pd.read_csv(out / "modern/canonical/images.csv").merge(known)
    random, by_category = np.random.default_rng(0), dict(list(samples.groupby("category")))
    for category in ("turntable", "web", "cow", "horse"):
        own, low = images[images.category == category], by_category[category].query("~(elevation_deg >= 30)")
        rows[category] = scores(own.query("~(elevation_deg >= 30)"))
        if len(low) < len(by_category[category]):
            rows[f"{category}, without the high views"] = scores(alone(low)[0])
        draws = [alone(low.sample(20, random_state=random))[0] for _ in range(10)]
        rows[f"{category}, 20 at a time"] = scores(pd.concat(draws, ignore_index=True))
    without("web, without the rear", by_category["web"].query("abs(true_deg) < 90"))
    turntable = by_category["turntable"]
    for middle_deg in range(-165, 181, 15):
        kept = turntable[np.abs(wrap_deg(turntable.true_deg - middle_deg)) > 45]
        without(f"turntable, without {middle_deg}° ± 45°", kept)
    print(pd.DataFrame(rows).T.round(3).to_string())

    cars = images[images.category == "car"].dropna(subset="view")
    print(cars.groupby(cars.view == "other").set_apart.agg(["sum", "size"]).rename_axis("labelled other"))
    print(pd.read_csv(out / "modern/canonical/gaps.csv").to_string())


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
