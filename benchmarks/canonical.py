"""Canonical views: accuracy on ETH-80, Internet cars and the demo's objects, and cost on large collections.

python benchmarks/canonical.py DATA [eth80] [cars] [demo] [density] [command] [memory]
"""

import argparse
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import pandas as pd
import PIL.Image

from timing import best_seconds, one_core
from whichway.canonical.density import parzen, parzen_bandwidth
from whichway.canonical.modes import first_mode
from whichway.canonical.space import DescriptorSpace
from whichway.canonical.stability import STABLE, stability
from whichway.canonical.survey import Collection, survey
from whichway.config.loading import load_config
from whichway.demo.objects import OBJECTS, render_object
from whichway.evaluation.controls import Controls, finders
from whichway.evaluation.true_views import TrueViews
from whichway.io.boxes import Box
from whichway.io.listing import list_images
from whichway.io.verdicts import read_views
from whichway.stages.samples import collection, samples

CONFIG = load_config()
METHODS = ("paper", "modern")
Results = Iterator[tuple[str, object]]


def listed(folder: Path) -> pd.DataFrame:
    table = pd.DataFrame(list_images(folder).images)
    return table.assign(image=[folder / path for path in table.path])


def collections(images: pd.DataFrame, method: str, boxes: list[Box] | None = None) -> list[Collection]:
    return [
        collection(*samples(rows, boxes, CONFIG.describing(method))) for _, rows in images.groupby("category")
    ]


def hit_rates(found: list[Collection], views: dict, method: str, trials: int) -> pd.Series:
    """The categories take turns. Photos are drawn in order of path, so all methods meet the same trials."""
    prepared = []
    for each in found:
        ways = finders(each.space, each.samples.clutter.to_numpy(), CONFIG.canonical.search(method))
        truth = TrueViews([views[path] for path in each.samples.path])
        prepared.append((truth, np.argsort(each.samples.path.to_numpy()), ways))
    turns = (prepared[seed % len(prepared)] for seed in range(trials))
    return pd.DataFrame(
        truth.trial(pool, ways, seed) for seed, (truth, pool, ways) in enumerate(turns)
    ).mean()


def eth80(data: Path) -> Results:
    """The settings were chosen on seeds from 10,000."""
    images = listed(data / "eth80")
    views = read_views(data / "eth80" / "views.csv", images.path)
    for method in METHODS:
        found = collections(images, method)
        yield f"{method}: distinct views taken for duplicates", sum(len(each.copies) for each in found)
        for finder, rate in hit_rates(found, views, method, 500).items():
            yield f"{method}: hits in 500 trials by {finder}", f"{rate:.1%}"


def cars(data: Path) -> Results:
    images = listed(data / "objects").query("category == 'car'")
    views = read_views(data / "object_views.csv", images.path)
    for method in METHODS:
        (found,), search = collections(images, method), CONFIG.canonical.search(method)
        names, modes = found.samples.path.map(views).to_numpy(), survey(found, search).modes
        collage = modes[modes["mode"] == 1].path.map(views)
        yield f"{method}: duplicates", len(found.copies)
        yield f"{method}: first mode", collage.iloc[0]
        yield f"{method}: of its 12 with that view", (collage == collage.iloc[0]).sum()
        by_path = np.argsort(found.samples.path.to_numpy())
        groups = {name: by_path[names[by_path] == name] for name in sorted(set(names))}
        for largest in (name for name in groups if name.startswith("front")):
            hits = []
            for random in map(np.random.default_rng, range(1000, 1100)):
                parts = [random.permutation(groups[name])[: 30 if name == largest else 18] for name in groups]
                subset = np.concatenate(parts)
                hits.append(names[subset[first_mode(found.space.subset(subset), search)]] == largest)
            yield f"{method}: follows 30 {largest} among up to 18 of each other view", f"{np.mean(hits):.0%}"


def demo(data: Path) -> Results:
    """200 renderings of each object from all round: biased draws of them, and draws with no bias."""
    random, rows, views = np.random.default_rng(1), [], {}
    for name in OBJECTS:
        for number in range(200):
            path = f"{name}/{number}"
            views[path] = random.uniform(-180, 180), random.uniform(5, 45)
            image, box = render_object(name, path, *views[path], ("outdoors", "studio")[number % 2])
            rows.append((name, path, image, Box(path, name, box)))
    images = pd.DataFrame(rows, columns=["category", "path", "image", "box"])
    for method in METHODS:
        search = CONFIG.canonical.search(method)
        for kind, boxes in [("cropped", list(images.box)), ("whole", None)]:
            found = collections(images, method, boxes)
            yield (
                f"{method} {kind}: hits in 300 trials",
                f"{hit_rates(found, views, method, 300).iloc[0]:.0%}",
            )
            even = [each.space.subset(random.permutation(len(each.space))[:100]) for each in found * 10]
            unstable = [stability(space, [first_mode(space, search)], search)[0] < STABLE for space in even]
            yield f"{method} {kind}: no preferred view in 30 unbiased draws", f"{np.mean(unstable):.0%}"


def density(data: Path) -> Results:
    """10,000 mixtures of real GISTs. scikit-learn scores 250 of them, and its time is scaled to all."""
    from sklearn.neighbors import KernelDensity

    one_core()
    (found,) = collections(listed(data / "objects" / "watch"), "paper")
    real = found.space.descriptors[found.space.photos, 0].astype(np.float32)
    points = real[np.random.default_rng(0).integers(len(real), size=(10_000, 3))].mean(axis=1)
    space = DescriptorSpace(points[:, None], np.arange(len(points)))
    bandwidth = parzen_bandwidth(space)
    ours = best_seconds(lambda: parzen(space, bandwidth), repeats=2)
    peer, started = KernelDensity(bandwidth=bandwidth).fit(points), time.process_time()
    theirs = peer.score_samples(points[:250])
    seconds = (time.process_time() - started) * len(points) / 250
    yield (
        "range of the log ratio to scikit-learn",
        f"{np.ptp(np.log(parzen(space, bandwidth)[:250]) - theirs):.1e}",
    )
    yield "whichway seconds", f"{ours:.2f}"
    yield "scikit-learn seconds (extrapolated)", f"{seconds:.0f}"
    yield "speed-up", f"{seconds / ours:.0f}"


def command(data: Path) -> Results:
    """The whole command, on two cores, for one category of 1,200: the Internet photos and some flips."""
    files = sorted((data / "objects").rglob("*.jpg"))
    with tempfile.TemporaryDirectory() as scratch:
        (photos := Path(scratch, "photos")).mkdir()
        for number in range(1200):
            picture = PIL.Image.open(files[number % len(files)]).convert("RGB")
            picture = (
                picture.transpose(PIL.Image.Transpose.FLIP_LEFT_RIGHT) if number >= len(files) else picture
            )
            picture.save(photos / f"{number}.jpg", quality=90)
        for method in METHODS:
            options = ["-o", f"{scratch}/{method}", "--method", method, "--cores", "2"]
            started, before = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN)
            subprocess.run(
                [sys.executable, "-m", "whichway", "canonical", photos, *options],
                check=True,
                capture_output=True,
            )
            after = resource.getrusage(resource.RUSAGE_CHILDREN)
            yield f"{method}: seconds", f"{time.perf_counter() - started:.1f}"
            yield f"{method}: processor seconds", f"{sum(after[:2]) - sum(before[:2]):.1f}"


def memory(data: Path) -> Results:
    """All that follows describing, on 50,000 random descriptors and signatures, in a process of its own."""
    for method, values in zip(METHODS, (512, 3840), strict=True):
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            megabytes, seconds = pool.submit(large_collection, method, values).result()
        yield f"{method}: peak MB", megabytes
        yield f"{method}: processor seconds", f"{seconds:.0f}"


def large_collection(method: str, values: int, count: int = 50_000) -> tuple[int, float]:
    one_core()
    random, descriptors = np.random.default_rng(0), np.empty((count, 1, values), np.float16)
    axes = random.standard_normal((16, values), np.float32)
    for block in np.split(descriptors, 100):
        block[:, 0] = random.standard_normal((len(block), 16), np.float32) @ axes
    names = list(map(str, range(count)))
    table = pd.DataFrame({"category": "all", "path": names, "content": names, "area": 1, "clutter": 0.0})
    table["signature"] = [random.bytes(3072) for _ in names]
    found, search = Collection.of(table, descriptors), CONFIG.canonical.search(method)
    survey(found, search)
    Controls(found, search, {}, None).validation()
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024, time.process_time()


def main() -> None:
    parts = {part.__name__: part for part in (eth80, cars, demo, density, command, memory)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", choices=[*parts, []], help="all, if none is named")
    arguments = parser.parse_args()
    one_core()
    print("part,measure,value")
    for name in arguments.parts or parts:
        for measure, value in parts[name](arguments.data):
            print(f"{name},{measure},{value}", flush=True)


if __name__ == "__main__":
    main()
