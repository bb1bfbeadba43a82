"""The method `paper` at the paper's size, stage by stage: 6,161 rendered panoramas, of which half train.

    python benchmarks/scale_paper.py SCRATCH      (about 25 GB of disk; it shares scale.py's panoramas)

Everything runs in full but the aligner, which tries a few starts. Its time is extrapolated to the default.
"""

import json
import shutil
import sys
from pathlib import Path

import pandas as pd

from running import jobs, whichway
from scale import TOTAL, render, sizes
from whichway.config.loading import load_config
from whichway.demo.catalog import file_names

STARTS = 3  # as many as choosing the symmetry uses


def main(scratch: Path) -> None:
    panoramas, out = render(scratch / f"panoramas-{TOTAL}", TOTAL), scratch / "out-paper"
    labels, settings = scratch / "halves.csv", scratch / "few-starts.yaml"
    paths = [path for category, count in sizes(TOTAL).items() for path in file_names(category, count)]
    pd.DataFrame({"path": paths[::2], "split": "test"}).to_csv(labels, index=False)
    settings.write_text(
        json.dumps({"definitions": {"paper": {"aligner": {"options": {"max_starts": STARTS}}}}})
    )
    shutil.rmtree(out, ignore_errors=True)
    usage = whichway(
        "train", panoramas, "-o", out, "--method", "paper", "--labels", labels, "--configfile", settings
    )

    done = jobs(out)
    stages = done.groupby("rule").agg(
        jobs=("peak_gb", "size"), core_seconds=("core_seconds", "sum"), peak_gb=("peak_gb", "max")
    )
    print(stages.round(2).to_csv())
    most = load_config().definition("paper").aligner.options["max_starts"]
    runs = done[done.rule == "align"].set_index("category").core_seconds / STARTS
    trained = {
        name: len(pd.read_parquet(out / f"paper/alignment/{name}/headings.parquet")) for name in runs.index
    }
    starts = pd.DataFrame({"trained": trained, "seconds_a_start": runs}).sort_values("trained")
    print(starts.round(2).to_csv(index_label="category"))
    print(f"all starts (extrapolated core-seconds),{(starts.trained.clip(upper=most) * runs).sum():.0f}")
    print(f"seconds,{usage.seconds:.0f}\npeak GB of all jobs together,{usage.peak_gb:.1f}")
    for folder in ("work/features", "work/alignment", "work/models", "paper/model", "."):
        print(f"GB in {folder},{sum(file.stat().st_size for file in (out / folder).rglob('*')) / 1e9:.2f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
