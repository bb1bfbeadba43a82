"""The paper's Tables 1 and 2 on every real kind of place that has headings, with both methods.

    python benchmarks/tables.py DATA SCRATCH [--only KIND ...]

panoramas/ and places/ become one collection, of which `reproduce` holds out half by group.
"""

import argparse
from pathlib import Path

import pandas as pd
import yaml

from running import whichway

LABELS = {"panoramas": "labels.csv", "places": "places.csv"}


def gather(data: Path, folder: Path) -> pd.DataFrame:
    """Links to the panoramas, and their labels. The two sets' names clash, so each keeps a folder."""
    tables = []
    for source, file in LABELS.items():
        table = pd.read_csv(data / file)
        kinds = table.path.str.split("/").str[0]
        for kind in kinds.unique():
            (folder / kind).mkdir(parents=True, exist_ok=True)
            if not (folder / kind / source).exists():
                (folder / kind / source).symlink_to(data.resolve() / source / kind)
        tables.append(table.assign(path=table.path.str.replace("/", f"/{source}/"), category=kinds))
    return pd.concat(tables).drop(columns="split")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--only", nargs="+", metavar="KIND")
    given = parser.parse_args()
    panoramas, labels, settings, out = (
        given.scratch / name for name in ("all", "all.csv", "all.yaml", "out")
    )
    (table := gather(given.data, panoramas)).to_csv(labels, index=False)
    kinds = given.only or sorted(table.dropna(subset="heading_deg").category.unique())
    settings.write_text(yaml.safe_dump({"methods": ["paper", "modern"], "include": kinds}))
    options = "--labels", labels, "--photos", given.data / "photos", "--configfile", settings
    whichway("reproduce", panoramas, "-o", out, *options)
    for name in ("alignment", "alignment_by_category", "testing"):
        print(pd.read_csv(out / "tables" / f"{name}.csv").round(3).to_string())


if __name__ == "__main__":
    main()
