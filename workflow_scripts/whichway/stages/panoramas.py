"""From listed files to the table of panoramas.

Its columns: path, category, root (the input folder), content (a hash of the pixels), reason (why it is
left out, or empty), site (the labels' group), group (site and copies joined, as a number), split.
Rows are in the order of their content, so that nothing downstream depends on a file's name.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

from whichway.alignment import MINIMUM_PANORAMAS
from whichway.config.methods import Side
from whichway.errors import WhichwayError
from whichway.evaluation.splits import is_test, joined_groups
from whichway.io.array_files import read_arrays, write_arrays
from whichway.io.duplicates import panorama_copies
from whichway.io.files import digest
from whichway.io.tables import read_tables, write_table
from whichway.io.writing import write_image
from whichway.panorama.identity import identify
from whichway.stages.batches import batch_table
from whichway.stages.previews import preview_file
from whichway.workflow.code import code_digest
from whichway.workflow.sources import Batch

UNLABELLED = Side(None, None, pinned=False)


def inspect(batch: Batch, inspected: Path, results: Path) -> None:
    """Decode each file, unless that was done before."""
    code = code_digest(identify.__module__)

    def examine(file: Path) -> dict[str, str | bytes]:
        status = file.stat()
        key = digest([code, file, status.st_size, status.st_ctime_ns])
        content, signature = _inspected(file, results / "work/cache/inspected" / f"{key}.parquet", results)
        return {"content": content, "signature": signature}

    write_table(inspected, batch_table(batch, results, examine, {"content": "", "signature": b""}))


def split(inspected: list[Path], sides: dict[str, Side], halve: bool, seed: int, panoramas: Path) -> None:
    table = read_tables(inspected).sort_values(["content", "path"], ignore_index=True)
    table = table.assign(site="", group=-1, split="")
    usable = table[table.reason == ""]
    if len(usable):
        known = [sides.get(path, UNLABELLED) for path in usable.path]
        groups = joined_groups([side.group for side in known], _copies(usable))
        test = is_test(groups, known, list(usable.content), halve, seed)
        table.loc[usable.index, "site"] = [side.group or "" for side in known]
        table.loc[usable.index, "group"] = groups
        table.loc[usable.index, "split"] = np.where(test, "test", "train")
        if (training := np.sum(~test)) < MINIMUM_PANORAMAS:
            reason = (
                f"the category {table.category[0]!r} is too small to align: it has {training} usable "
                f"training panoramas and needs {MINIMUM_PANORAMAS}"
            )
            table.loc[usable.index, ["reason", "split"]] = reason, ""
            print(reason, file=sys.stderr)
    write_table(panoramas, table)


def collect(categories: list[Path], panoramas: Path) -> None:
    """Join the categories. A test panorama whose copy trains another category becomes `unscored`."""
    table = read_tables(categories).sort_values(["content", "category", "path"], ignore_index=True)
    usable = table[table.reason == ""]
    if usable.empty:
        causes = table.groupby("reason").path.agg(["first", "size"]).nlargest(3, "size")
        listed = "; ".join(
            f"{reason} ({count}, such as {path})" for reason, path, count in causes.itertuples()
        )
        raise WhichwayError(f"No panorama can be used: {listed}.")
    within = list(zip(usable.category, usable.group, strict=True))
    groups = joined_groups(within, [site or None for site in usable.site], _copies(usable))
    table.loc[usable.index, "group"] = groups
    trained = table.group.isin(table.group[table.split == "train"])
    table.loc[trained & (table.split == "test"), "split"] = "unscored"
    write_table(panoramas, table.drop(columns="signature"))


def list_skipped(tables: list[Path], unlisted: list[tuple[str, str]], skipped: Path) -> None:
    rows = list(unlisted)
    for file in tables:
        table = pd.read_parquet(file, columns=["path", "reason"])
        rows += table[table.reason != ""].itertuples(index=False, name=None)
    write_table(skipped, pd.DataFrame(sorted(rows), columns=["path", "reason"]))


def _inspected(file: Path, cached: Path, results: Path) -> tuple[str, bytes]:
    if cached.exists():
        found = read_arrays(cached)
        if preview_file(results, found["content"].item()).exists():
            return found["content"].item(), found["signature"].tobytes()
    preview, content, signature = identify(file)
    write_image(preview_file(results, content), preview)
    write_arrays(cached, {"content": np.array(content), "signature": signature})
    return content, signature.tobytes()


def _copies(table: pd.DataFrame) -> list[int]:
    return list(panorama_copies(np.stack([np.frombuffer(each, np.float16) for each in table.signature])))
