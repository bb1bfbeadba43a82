"""Cutting views beside py360convert, and decoding beside OpenCV's bare JPEG decoder, on one core.

python benchmarks/views.py DATA
"""

import sys
import tempfile
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import py360convert
from PIL import Image

from timing import best_seconds, one_core
from whichway.io.decoding import read_photo
from whichway.io.listing import list_images
from whichway.panorama.reading import read_panorama
from whichway.panorama.views import FOV_DEG, views

COUNT = 12


def report(job: str, peer: str, our_seconds: float, peer_seconds: float) -> None:
    print(f"{job},{our_seconds * 1e3:.3f},{peer},{peer_seconds * 1e3:.3f},{peer_seconds / our_seconds:.2f}")


def py360convert_views(panorama: np.ndarray, width: int, height: int) -> list[np.ndarray]:
    """Asked for one yaw again and again, it reuses its coordinates: this is its best case."""
    vertical_deg = 2 * np.degrees(np.arctan(np.tan(np.radians(FOV_DEG / 2)) * height / width))
    return [py360convert.e2p(panorama, (FOV_DEG, vertical_deg), 0, 0, (height, width)) for _ in range(COUNT)]


def cutting(panorama: np.ndarray, width: int, height: int) -> None:
    report(
        f"a view of {width}x{height}",
        "py360convert at a repeated yaw",
        best_seconds(lambda: views(panorama, COUNT, FOV_DEG, (width, height)), 20) / COUNT,
        best_seconds(lambda: py360convert_views(panorama, width, height), 20) / COUNT,
    )


def decoding(camera_file: Path) -> None:
    """On a real photograph, resized to the sizes of large files."""
    jobs = {
        (4032, 3024): partial(read_photo, shortest=224),
        (9104, 4552): partial(read_panorama, width=1024),
    }
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "large.jpg"
        for (width, height), read in jobs.items():
            Image.open(camera_file).resize((width, height)).save(path, quality=92)
            floor = best_seconds(partial(cv2.imread, path, cv2.IMREAD_REDUCED_COLOR_8))
            report(
                f"reading {width}x{height}", "OpenCV at 1/8 scale", best_seconds(partial(read, path)), floor
            )


def main(data: Path) -> None:
    one_core()
    panorama = read_panorama(data / "panoramas" / list_images(data / "panoramas").images[0].path, 1024)
    print("job,whichway_ms,peer,peer_ms,speed_up")
    for size in [(256, 192), (256, 256), (640, 480)]:
        cutting(panorama, *size)
    decoding(data / "camera_files/photosphere_band.jpg")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
