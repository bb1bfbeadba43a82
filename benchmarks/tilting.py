"""The real panoramas on which levelling is measured, as they are and tilted at random."""

import zlib
from pathlib import Path

import cv2
import numpy as np
import pandas as pd

from whichway.panorama import projection
from whichway.panorama.levelling import tilt_of
from whichway.panorama.reading import read_panorama
from whichway.panorama.segments import WIDTH


def collection(data: Path) -> pd.DataFrame:
    """A row for each panorama: its `path` under DATA, its `kind`, and the `site` where it was taken."""
    sites = {
        f"{folder}/{row.path}": row.group
        for folder, table in [("panoramas", "labels.csv"), ("places", "places.csv")]
        for row in pd.read_csv(data / table).itertuples()
    }
    paths = [
        file.relative_to(data)
        for folder in ["panoramas", "places", "tours"]
        for file in sorted((data / folder).rglob("*.jpg"))
    ]
    rows = [(str(path), str(path.parent), sites.get(str(path), str(path.parent))) for path in paths]
    return pd.DataFrame(rows, columns=["path", "kind", "site"])


def random_tilt(path: str) -> tuple[float, float]:
    """By 2° to 20°, towards any side."""
    dice = np.random.default_rng(zlib.crc32(path.encode()))
    lean, side = np.radians(dice.uniform(2, 20)), dice.uniform(0, 2 * np.pi)
    return tilt_of(np.array([np.sin(lean) * np.cos(side), np.cos(lean), np.sin(lean) * np.sin(side)]))


def warped(panorama: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    """Each ray shows what the panorama has at `matrix` times that ray."""
    height, width = panorama.shape[:2]
    rays = projection.rotate(matrix.astype(np.float32), projection.panorama_rays(width, range(height)))
    coordinates = projection.panorama_coordinates(rays, width, height)
    return cv2.remap(panorama, *coordinates, cv2.INTER_CUBIC, borderMode=cv2.BORDER_WRAP)


def tilted_file(data: Path, scratch: Path, path: str) -> Path:
    """The panorama at its random tilt, as a JPEG without tags. It is kept for the next call."""
    file = scratch / "tilted" / path
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        tilted = warped(read_panorama(data / path, WIDTH), projection.rotation(*random_tilt(path)))
        cv2.imwrite(file, tilted[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, 90])
    return file
