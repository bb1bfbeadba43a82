"""`whichway train` on one core and on two, and how much of its time is not the steps' own work.

    python benchmarks/orchestration.py PANORAMAS [more arguments of `train`]

Orchestration is the whole command's time on one core, less the time that the steps report, plus that of the
imports which they make midway: scheduling, process starts and imports, in core-seconds.
"""

import sys
import tempfile
from pathlib import Path

from running import jobs, whichway


def main(arguments: list[str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        two = whichway("train", *arguments, "-o", Path(scratch, "two"), cores=2)
        one = whichway("train", *arguments, "-o", Path(scratch, "one"), cores=1, PYTHONPROFILEIMPORTTIME="1")
        done = jobs(Path(scratch, "one"))
    print("measure,value")
    print(f"seconds on one core,{one.seconds:.1f}")
    print(f"seconds on two cores,{two.seconds:.1f}")
    print(f"speed-up,{one.seconds / two.seconds:.2f}")
    print(f"peak GB on two cores,{two.peak_gb:.2f}")
    print(f"jobs,{len(done)}")
    print(f"orchestration seconds,{one.seconds - done.seconds.sum() + done.import_seconds.sum():.1f}")


if __name__ == "__main__":
    main(sys.argv[1:])
