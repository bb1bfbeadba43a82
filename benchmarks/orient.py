"""How well `orient` names and turns real panoramas, with no oracle.

    python benchmarks/orient.py DATA --cache FOLDER [--sets places panoramas]

DATA holds places/ with places.csv, and panoramas/ with labels.csv. Their folders are the true names, which
`orient` is not shown. The networks' passes are kept in FOLDER, and each row runs the later stages on them.
"""

import argparse
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from whichway.config.loading import load_config
from whichway.config.places import phrases_of, read_kinds
from whichway.io.feature_tables import Features
from whichway.io.given import given_images
from whichway.stages.align import align
from whichway.stages.features import features
from whichway.stages.inspect import inspect
from whichway.stages.level import level
from whichway.stages.name import name
from whichway.stages.orient import orient
from whichway.stages.select import select
from whichway.stages.similarity import similarity
from whichway.stages.split import split
from whichway.stages.words import captions, sample, windows
from whichway.symmetry import ONE_AXIS, TWO_AXES

TRUTH = {"places": "places.csv", "panoramas": "labels.csv", "tours": "tours.csv"}
EITHER_WAY = ("corridor", "path", "street")
CONFIG, KINDS = load_config(), read_kinds()


@dataclass
class Passes:
    """One folder's levelled panoramas, with the truth as `kind`, `true_site` and `true_deg`."""

    table: pd.DataFrame
    features: Features
    captions: dict
    cache: Path

    @classmethod
    def of(cls, data: Path, folder: str, cache: Path) -> "Passes":
        (cache / "windows").mkdir(parents=True, exist_ok=True)
        levelled, described = cache / f"{folder}.pickle", cache / f"{folder}.parquet"
        if not described.exists():
            images = pd.DataFrame(given_images(data / folder), columns=["path", "image"])
            level(inspect(images.assign(category="unsorted"))).to_pickle(levelled)
            features(pd.read_pickle(levelled), {}, CONFIG.encoding("modern"), True).write(described)
        truth = pd.read_csv(data / TRUTH[folder]).rename(
            columns={"group": "true_site", "heading_deg": "true_deg"}
        )
        table = pd.read_pickle(levelled).merge(truth.drop(columns="split", errors="ignore"))
        table = table.assign(kind=table.path.str.split("/").str[0])
        return cls(
            table, Features.read([described]), captions(phrases_of(KINDS), CONFIG.words.encoding), cache
        )

    def oriented(self, rows: pd.DataFrame, most: int = CONFIG.words.sample) -> pd.DataFrame:
        """What `orient` makes of these panoramas alone, with each heading's `error_deg`."""
        given = self.features, self.windows(rows, most), self.captions, KINDS
        method = CONFIG.encoding("modern"), CONFIG.comparison("modern")
        found = orient(name(rows, *given, {}), *given, *method, {}, {}).oriented
        return with_errors(found)

    def trained(self, rows: pd.DataFrame) -> pd.DataFrame:
        """What `train --front` makes of these panoramas of one kind."""
        kind, comparison = rows.kind.iloc[0], CONFIG.comparison("modern")
        table, search = split(rows.assign(category=kind), {}, False, 0), CONFIG.search("modern", kind)
        compared, basis = similarity(table, self.features, comparison)
        given = (
            table,
            self.features,
            compared,
            basis,
            align(compared, search),
            pd.DataFrame(),
            comparison,
            search,
            {},
        )
        words = KINDS[kind].front, self.windows(rows, CONFIG.words.sample), self.captions
        found = select(*given, CONFIG.encoding("modern"), *words).headings
        return with_errors(found.merge(rows[["path", "kind", "true_deg"]]))

    def windows(self, rows: pd.DataFrame, most: int) -> Features:
        files = {
            each: self.cache / "windows" / f"{each}.parquet"
            for each in sample(rows, self.features, most, {}).content
        }
        for content, file in files.items():
            if not file.exists():
                one = rows[rows.content == content].head(1)
                windows(one, one, CONFIG.words.encoding, True).write(file)
        return Features.read(list(files.values()))


def with_errors(found: pd.DataFrame) -> pd.DataFrame:
    errors = [
        each.error_deg(found.heading_deg, found.get("true_deg", np.nan)) for each in (TWO_AXES, ONE_AXIS)
    ]
    return found.assign(error_deg=np.where(found.kind.isin(EITHER_WAY), *errors))


def scores(found: pd.DataFrame) -> pd.Series:
    """Every panorama that has a true heading counts, whatever it was named."""
    errors = found.error_deg.dropna()
    sure = errors[found.confidence[errors.index] >= 0.8]
    return pd.Series(
        {
            "panoramas": len(found),
            "named right": (found.category == found.kind).mean(),
            "with a front": len(errors),
            "mean error": errors.mean(),
            "within 30°": (errors <= 30).mean(),
            "confident": len(sure),
            "of those within 15°": (sure <= 15).mean(),
        }
    )


def apart(passes: Passes, by: str) -> pd.DataFrame:
    return pd.concat([passes.oriented(rows) for _, rows in passes.table.groupby(by)], ignore_index=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--cache", type=Path, required=True)
    parser.add_argument("--sets", nargs="+", default=["places", "panoramas"])
    arguments, rows = parser.parse_args(), {}
    for folder in arguments.sets:
        passes = Passes.of(arguments.data, folder, arguments.cache)
        found = passes.oriented(passes.table).reset_index(drop=True)
        rows[f"{folder}/, flat"] = scores(found)
        rows |= {f"  {folder}/{kind}": scores(each) for kind, each in found.groupby("kind")}
        if folder == "places":
            rows["places/, words on half"] = scores(passes.oriented(passes.table, len(found) // 2))
            rows["places/, each site alone"] = scores(apart(passes, "true_site"))
            rows["places/, each panorama alone"] = scores(apart(passes, "path"))
            kinds = [each for _, each in passes.table.groupby("kind") if each.true_deg.notna().any()]
            found = pd.concat(map(passes.trained, kinds), ignore_index=True)
            rows["places/, sorted, train --front"] = scores(found)
            rows |= {f"  trained {kind}": scores(each) for kind, each in found.groupby("kind")}
    print(pd.DataFrame(rows).T.round(3).to_string())


if __name__ == "__main__":
    main()
