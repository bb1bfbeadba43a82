"""How well copies are found among real images.

python benchmarks/copies.py DATA
"""

import io
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from timing import one_core
from whichway.io.decoding import as_image, read_photo
from whichway.io.duplicates import panorama_copies, panorama_signature, photo_copies, photo_signature
from whichway.io.listing import list_images
from whichway.panorama.projection import level
from whichway.panorama.reading import read_panorama

RANDOM = np.random.default_rng(0)


def files(folder: Path) -> list[Path]:
    return [folder / image.path for image in list_images(folder).images]


def degraded(image: np.ndarray) -> np.ndarray:
    """Half the size, at JPEG quality 50."""
    content = io.BytesIO()
    ImageOps.scale(Image.fromarray(image), 0.5).save(content, "JPEG", quality=50)
    return as_image(Image.open(content))


def rolled(panorama: np.ndarray) -> np.ndarray:
    return np.roll(panorama, RANDOM.integers(panorama.shape[1]), axis=1)


def next_frame(panorama: np.ndarray) -> np.ndarray:
    """Tilted by 1°, 20% darker, and with a figure 18° wide in front."""
    frame = (level(panorama, 1, 0) * 0.8).astype(np.uint8)
    frame[110:190, 100:125] = 40
    return rolled(frame)


def copies(name: str, images: list, signature: Callable, search: Callable, **changes: Callable) -> None:
    signatures, count = [signature(image) for image in images], len(images)
    print(f"{name}: copies among the files,{count - len(set(search(np.array(signatures))))},{count}")
    for change, changed in changes.items():
        first = search(np.array(signatures + [signature(changed(image)) for image in images]))
        print(f"{name}: {change} copies found,{np.sum(first[:count] == first[count:])},{count}")


def main(data: Path) -> None:
    one_core()
    print("case,count,of")
    panoramas = [read_panorama(path, 512) for path in files(data / "panoramas")]
    changes = {"rolled_and_degraded": lambda panorama: degraded(rolled(panorama)), "next_frame": next_frame}
    copies("panoramas", panoramas, panorama_signature, panorama_copies, **changes)
    for name in ["objects/car", "objects", "eth80", "photos"]:
        photos = [read_photo(path, 256) for path in files(data / name)]
        copies(name, photos, photo_signature, photo_copies, degraded=degraded)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
