"""What real images are taken for, and how long reading an ordinary panorama takes, beside release 0.1.0.

python benchmarks/recognition.py DATA RELEASE [counts] [kinds] [time]

RELEASE is a checkout of that release.
"""

import importlib
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from types import SimpleNamespace

import cv2
import numpy as np
from PIL import Image, ImageOps

from timing import one_core

sys.path.append(str(Path(__file__).parents[1] / "tests"))
PANORAMAS, PHOTOS = ["panoramas", "places", "tours"], ["photos", "objects", "eth80"]


def package(checkout: Path, *more: str) -> SimpleNamespace:
    """A checkout's readers. Two checkouts are loaded into one process, so that their calls can take turns."""
    for name in [name for name in sys.modules if name.partition(".")[0] == "whichway"]:
        del sys.modules[name]
    sys.path.insert(0, str(checkout / "workflow_scripts"))
    modules = ["panorama.identity", "panorama.reading", *more]
    return SimpleNamespace(
        **{
            name: value
            for each in modules
            for name, value in vars(importlib.import_module(f"whichway.{each}")).items()
        }
    )


def files(folder: Path) -> list[Path]:
    return [folder / image.path for image in NEW.list_images(folder).images]


def answer(image: Path | np.ndarray) -> str:
    try:
        layout = NEW.recognise(NEW.Source(image))
    except NEW.PhotoError as error:
        return "doubtful photo" if error.doubtful else "photo"
    except NEW.UnusableImageError:
        return "neither"
    return (
        f"doubtful {layout.kind}"
        if "hardly" in layout.note
        else "padded"
        if "padding" in layout.note
        else layout.kind
    )


def counts(data: Path) -> None:
    print("images,of,panoramas in 0.1.0,panoramas now,answers now")

    def count(name: str, images: Iterator) -> None:
        old, new = zip(*((OLD.is_panorama(image), answer(image)) for image in images), strict=True)
        panoramas = sum("photo" not in each and each != "neither" for each in new)
        print(f'{name},{len(new)},{sum(old)},{panoramas},"{dict(Counter(new))}"', flush=True)

    for name in PANORAMAS:
        count(name, iter(files(data / name)))
    step = np.linspace(0.75, 1, 512, dtype=np.float32)[:, None]
    count(
        "panoramas 25% darker at the left edge",
        ((NEW.read_panorama(file, 512) * step).astype(np.uint8) for file in files(data / "panoramas")),
    )
    for name in PHOTOS:
        photos = [NEW.read_photo(file, 256) for file in files(data / name)]
        count(
            f"{name} cropped to 2:1",
            (np.array(ImageOps.fit(Image.fromarray(photo), (256, 128))) for photo in photos),
        )
        count(f"{name} uncropped", iter(photos))


def kinds(data: Path) -> None:
    """Every eighth panorama in each form. "misread" means that it does not come back as it was."""
    from awkward import dual_fisheye, faces, other_eye, resized, tiled

    random, answers = np.random.default_rng(0), {}
    with tempfile.TemporaryDirectory() as folder:
        for file in [file for name in PANORAMAS for file in files(data / name)][::8]:
            sphere = NEW.read_panorama(file, 512)
            squares, eye = faces(sphere, 160), other_eye(sphere, random.uniform(1, 4))
            forms = {
                "band": sphere[43:-43],
                "band of 6:1": resized(sphere[85:-85], 510, 85),
                "padded": np.pad(
                    sphere, ((0, random.integers(10, 90)), (0, random.integers(10, 150)), (0, 0))
                ),
                "stereo, stacked": np.vstack([sphere, eye]),
                "stereo, side by side": np.hstack([sphere, eye]),
                "stereo, squeezed": resized(np.vstack([sphere, eye]), 512, 256),
                "cube cross": tiled(squares, ".U.. LFRB .D.."),
                "cube strip": tiled(squares, "RLUDFB"),
                "cube 3x2": tiled(squares, "RLU DFB"),
                "dual fisheye": dual_fisheye(
                    sphere, 256, random.uniform(0.85, 1.05), random.uniform(0, 360), 5
                ),
                "half circle": sphere[64:192, :256],
            }
            for form, image in forms.items():
                Image.fromarray(image).save(path := Path(folder, "a.jpg"), quality=85)
                said, rows = answer(path), slice(11, -11) if "band" in form else slice(None)
                if "photo" not in said and said != "neither":
                    read, plain = (
                        cv2.resize(each, (64, 32), interpolation=cv2.INTER_AREA)[rows]
                        for each in (NEW.read_panorama(path, 512), sphere)
                    )
                    said += ", misread" * bool(cv2.absdiff(read, plain).mean() > 3)
                answers.setdefault(form, Counter())[said] += 1
    for form, said in answers.items():
        print(f"{form}: {dict(said)}")


def timing(data: Path) -> None:
    """Processor time: the least of five turns for each file, averaged over the files."""
    small = files(data / "panoramas")[::12]
    print("call,width of the file,ms in 0.1.0,ms now,ratio")
    with tempfile.TemporaryDirectory() as folder:
        large = [Path(folder, file.name) for file in small[::8]]
        for file, copy in zip(small[::8], large, strict=True):
            Image.open(file).resize((5376, 2688)).save(copy, quality=92)
        calls = {
            "identify": lambda code, file: code.identify(file),
            "read_panorama": lambda code, file: code.read_panorama(file, 1408),
        }
        for name, call in calls.items():
            for width, chosen in ((1024, small), (5376, large)):
                seconds = np.empty((5, len(chosen), 2))
                for turn, number, version in np.ndindex(seconds.shape):
                    version ^= turn % 2  # whichever goes second finds the file in the processor's cache
                    start = time.process_time()
                    call((OLD, NEW)[version], chosen[number])
                    seconds[turn, number, version] = time.process_time() - start
                old, new = 1000 * seconds.min(axis=0).mean(axis=0)
                print(f"{name},{width},{old:.2f},{new:.2f},{new / old:.3f}")


if __name__ == "__main__":
    OLD, NEW = (
        package(Path(sys.argv[2])),
        package(Path(__file__).parents[1], "io.decoding", "io.listing", "errors"),
    )
    one_core()
    parts = {"counts": counts, "kinds": kinds, "time": timing}
    for part in sys.argv[3:] or parts:
        parts[part](Path(sys.argv[1]))
