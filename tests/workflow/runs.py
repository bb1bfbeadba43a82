"""Running the commands as users do, on a small rendered collection."""

import re
import subprocess
import sys
from collections import Counter

import pandas as pd
import yaml

# Learns nothing, downloads nothing and compiles nothing, so that a run takes seconds.
QUICK = {
    "features": {"tiny": 1},
    "learner": {"use": "ridge"},
    "aligner": {"use": "joint", "options": {"max_starts": 3}},
}


def command(*arguments):
    return [sys.executable, "-m", "whichway", *map(str, arguments)]


def whichway(*arguments, fails=False, **options):
    done = subprocess.run(command(*arguments), capture_output=True, text=True, check=False, **options)
    assert (done.returncode != 0) == fails, done.stdout + done.stderr
    assert "Traceback" not in done.stderr
    return done


def train_arguments(panoramas, out, *arguments, **settings):
    file = out.with_name("settings.yaml")
    file.write_text(yaml.safe_dump({"methods": ["quick"], "definitions": {"quick": QUICK}} | settings))
    return ["train", panoramas, "-o", out, "--configfile", file, *arguments]


def train(panoramas, out, *arguments, fails=False, **settings):
    return whichway(*train_arguments(panoramas, out, *arguments, **settings), fails=fails)


def jobs(out):
    """How many jobs of each rule the last run had."""
    return Counter(re.findall(r"^(?:local)?rule (\w+):", (out / "logs/snakemake.log").read_text(), re.M))


def headings(out, method="quick"):
    return pd.read_csv(out / method / "headings.csv")


def contents(folder):
    files = [file for file in folder.rglob("[!.]*") if file.is_file()]
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}
