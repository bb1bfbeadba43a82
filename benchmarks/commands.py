"""Every command and Python function, on small and large rendered inputs, beside its floor.

    python benchmarks/commands.py SCRATCH [--methods modern paper] [--large 1000] [--photos 5000]

The floor is the work that no way of arranging the job can avoid: decoding the files and extracting their
features, spread perfectly over the cores, and for a command one start of Python with its libraries.
"""

import argparse
import shutil
import subprocess
import sys
import time
from functools import cache
from pathlib import Path

import numpy as np
import PIL.Image

import whichway
from running import whichway as command
from timing import best_seconds, one_core
from whichway.config import load_config
from whichway.cores import usable_cores
from whichway.demo import collection
from whichway.demo.catalog import SYMMETRY
from whichway.model.encoder import Encoder

SEED = 31  # not the demo's


def rendered(folder, writer, categories, count, size=None):
    """`count` images in all, enlarged to `size` with a camera's grain. They are kept for the next call."""
    if not folder.exists():
        for category in categories:
            writer(folder, category, count // len(categories), SEED)
        for file in folder.rglob("*.jpg") if size else []:
            pixels = np.asarray(PIL.Image.open(file).resize(size)) // 16 * 15
            grain = np.random.default_rng(0).integers(8, size=(*pixels.shape[:2], 1), dtype=np.uint8)
            PIL.Image.fromarray(pixels + grain).save(file, quality=90)
    return folder


def files(folder):
    return sorted(folder.rglob("*.jpg"))


def floor(folder, work):
    """From three of the folder's files."""
    each = np.mean([best_seconds(lambda file=file: work(file), 2) for file in files(folder)[:3]])
    return each * len(files(folder)) / min(usable_cores(), len(files(folder)))


def wall_seconds(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


@cache
def start_seconds(libraries="cv2, pandas, pyarrow.parquet"):
    return min(
        wall_seconds(lambda: subprocess.run([sys.executable, "-c", f"import {libraries}"])) for _ in range(3)
    )


def row(case, seconds, floor_seconds):
    print(f"{case};{seconds:.3g};{floor_seconds:.3g};{seconds / floor_seconds:.1f}", flush=True)


def fresh(out):
    shutil.rmtree(out, ignore_errors=True)
    return out


def time_method(method, scratch, panoramas, photos, objects):
    def train(name, case, out, **environment):
        usage = command("train", panoramas[name], "-o", out, "--method", method, **environment)
        encoder = whichway.load(out / method / "model").encoder
        work = floor(panoramas[name], lambda file: encoder.panorama(encoder.read_panorama(file)))
        row(f"{method}: train, {case}", usage.seconds, start_seconds() + work)
        return encoder, work

    small, large, wide = panoramas
    caches = {"NUMBA_CACHE_DIR": str(fresh(scratch / "numba"))}
    train(small, f"{small}, compiling", fresh(scratch / "out"), **caches)
    encoder, work = train(small, small, fresh(scratch / "out"))
    row(f"{method}: align(), {small}", wall_seconds(lambda: whichway.align(panoramas[small], method)), work)
    train(wide, wide, fresh(scratch / "out"))
    out = fresh(scratch / "out")
    train(large, large, out)
    rerun = command("train", panoramas[large], "-o", out, "--method", method)
    row(f"{method}: train, {large} again", rerun.seconds, start_seconds("snakemake.cli, snakemake.workflow"))

    model = whichway.load(out / method / "model")
    for name, folder in photos.items():
        work = floor(folder, lambda file: encoder.photo(encoder.read_photo(file), model.flips))
        row(
            f"{method}: predict, {name}",
            command("predict", model.folder, folder).seconds,
            start_seconds() + work,
        )
    model.predict(files(folder)[0])
    row(f"{method}: load().predict(), {name}", wall_seconds(lambda: model.predict(folder)), work)

    describer = Encoder(load_config().describing(method).encoding, {})
    for name, folder in objects.items():
        work = floor(folder, lambda file: describer.photo(describer.read_photo(file), False))
        usage = command("canonical", folder, "-o", fresh(scratch / "canonical"), "--method", method)
        row(f"{method}: canonical, {name}", usage.seconds, start_seconds() + work)
    row(
        f"{method}: canonical_views(), {name}",
        wall_seconds(lambda: whichway.canonical_views(folder, method)),
        work,
    )
    return out


def time_the_rest(scratch, panoramas):
    def recode(file):
        PIL.Image.open(file).save(scratch / "recoded.jpg", quality=95)

    *_, (wide, folder) = panoramas.items()
    command("train", folder, "-o", fresh(scratch / "out"))
    row(
        f"export, {wide}", command("export", scratch / "out").seconds, start_seconds() + floor(folder, recode)
    )
    row("--help", command("--help").seconds, start_seconds("typer"))
    file = files(next(iter(panoramas.values())))[0]
    decoding = best_seconds(lambda: PIL.Image.open(file).load())
    row("views(), a file", best_seconds(lambda: whichway.views(file)), decoding)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--large", type=int, default=1000)
    parser.add_argument("--photos", type=int, default=5000)
    parser.add_argument("--methods", nargs="+", default=["modern", "paper"])
    given = parser.parse_args()
    scratch, places = given.scratch, list(SYMMETRY)[:5]

    def inputs(writer, *cases):
        return {name: rendered(scratch / name, writer, *arguments) for name, *arguments in cases}

    panoramas = inputs(
        collection.write_panoramas,
        ("10 panoramas", places[:1], 10),
        (f"{given.large} panoramas", places, given.large),
        ("10 panoramas 9104 wide", places[:1], 10, (9104, 4552)),
    )
    photos = inputs(
        collection.write_photos,
        ("1 photo", places[:1], 1),
        (f"{given.photos} photos", places, given.photos),
        ("50 photos of 12 megapixels", places, 50, (4000, 3000)),
    )
    objects = inputs(collection.write_objects, ("20 objects", ["car"], 20), ("1200 objects", ["car"], 1200))
    one_core()
    print("case;seconds;floor;ratio")
    for method in given.methods:
        time_method(method, scratch, panoramas, photos, objects)
    time_the_rest(scratch, panoramas)


if __name__ == "__main__":
    main()
