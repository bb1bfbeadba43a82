"""`whichway train` at the size of the paper's data: 6,161 rendered panoramas in 26 categories, and a tenth.

python benchmarks/scale.py SCRATCH      (about 8 GB of disk; the panoramas are kept for the next call)
"""

import shutil
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

from running import whichway
from whichway.demo.catalog import file_names, place_categories
from whichway.demo.collection import write_panoramas

TOTAL, LARGEST, CATEGORIES, ALL_OF_SUN360 = 6161, 1270, 26, 67583


def sizes(total: int) -> dict[str, int]:
    """One large category, and the others falling off as SUN360's do."""
    shares = 1 / np.arange(3, CATEGORIES + 2)
    ends = np.cumsum([0, LARGEST, *(shares / shares.sum() * (TOTAL - LARGEST))]) * total / TOTAL
    return dict(zip(place_categories(CATEGORIES), np.diff(ends.round()).astype(int).tolist(), strict=True))


def render(folder: Path, total: int) -> Path:
    with ProcessPoolExecutor() as pool:
        missing = {
            name: n for name, n in sizes(total).items() if not (folder / file_names(name, n)[-1]).exists()
        }
        for work in [pool.submit(write_panoramas, folder, name, count, 0) for name, count in missing.items()]:
            work.result()
    return folder


def placeholders(folder: Path, total: int) -> Path:
    """A dry run opens no image, so empty files serve."""
    for category, count in sizes(total).items():
        (folder / category).mkdir(parents=True, exist_ok=True)
        for path in file_names(category, count):
            (folder / path).touch()
    return folder


def main(scratch: Path) -> None:
    def report(case: str, panoramas: Path, out: Path, *options: str) -> None:
        usage = whichway("train", panoramas, "-o", out, *options)
        disk_gb = sum(file.stat().st_size for file in out.rglob("*")) / 1e9
        print(f"{case},{usage.seconds:.1f},{usage.peak_gb:.2f},{disk_gb:.2f}", flush=True)

    print("case,seconds,peak_gb,disk_gb")
    for total in (TOTAL // 10, TOTAL):
        panoramas, out = render(scratch / f"panoramas-{total}", total), scratch / f"out-{total}"
        shutil.rmtree(out, ignore_errors=True)
        report(f"train {total}", panoramas, out)
    report(f"nothing to do {total}", panoramas, out)
    listed = placeholders(scratch / "listed", ALL_OF_SUN360)
    report(f"dry run {ALL_OF_SUN360}", listed, scratch / "out-listed", "--", "--dry-run")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
