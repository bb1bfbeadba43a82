"""This version's speed beside an older one's, on whole commands, each in a process of its own.

    python benchmarks/versions.py OLD_CHECKOUT DATA SCRATCH [--cases train align panoramas photos scale]

`panoramas` and `photos` use the models that `train` leaves in SCRATCH. `scale` trains on the 6,161 rendered
panoramas of scale.py.
"""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

from scale import TOTAL, render
from timing import wall_seconds

CASES = ["train", "align", "panoramas", "photos", "scale"]


def command(case: str, data: Path, scratch: Path, out: Path) -> list:
    if case == "align":
        return ["-c", "import sys, whichway; whichway.align(sys.argv[1])", data / "panoramas/bedroom"]
    if case in ("panoramas", "photos"):
        images = data / ("places" if case == "panoramas" else "scene15/train")
        return ["-m", "whichway", "predict", out / "train/modern/model", images]
    shutil.rmtree(out / case, ignore_errors=True)
    images = data / "panoramas" if case == "train" else render(scratch / f"panoramas-{TOTAL}", TOTAL)
    return ["-m", "whichway", "train", images, "-o", out / case]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for name in ("old", "data", "scratch"):
        parser.add_argument(name, type=lambda path: Path(path).resolve())
    parser.add_argument("--cases", nargs="+", choices=CASES, default=CASES[:-1])
    arguments = parser.parse_args()

    def seconds(case: str, name: str, checkout: Path) -> float:
        words = [sys.executable, *command(case, arguments.data, arguments.scratch, arguments.scratch / name)]
        environment = os.environ | {"PYTHONPATH": str(checkout / "workflow_scripts")}
        return wall_seconds(
            lambda: subprocess.run(words, env=environment, check=True, stdout=subprocess.DEVNULL)
        )

    print("case,old_seconds,new_seconds,speed_up")
    for case in arguments.cases:
        old, new = (
            seconds(case, "old", arguments.old),
            seconds(case, "new", Path(__file__).resolve().parents[1]),
        )
        print(f"{case},{old:.1f},{new:.1f},{old / new:.2f}", flush=True)


if __name__ == "__main__":
    main()
