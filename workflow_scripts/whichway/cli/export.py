"""`whichway export`."""

from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

import pandas as pd

from whichway.cli.predict import report_skipped
from whichway.cli.progress import progress_bar
from whichway.config.cores import usable_cores
from whichway.config.loading import load_config, read_settings
from whichway.errors import WhichwayError
from whichway.export.folder import export_collection
from whichway.io.given import given_images
from whichway.io.tables import write_table
from whichway.model.judgement import UNKNOWN
from whichway.model.prediction import Model, printable
from whichway.workflow.launch import locked


def export(
    out: Path,
    new: Path | None,
    method: str | None,
    wanted: dict[str, Any],
    configfile: Path | None,
    cores: int | None,
) -> None:
    """`wanted` says which of `turned`, `thumbnails` and `viewer` to write."""
    method = _trained_method(out, method)
    trained_with = read_settings(out / "config.yaml") if (out / "config.yaml").exists() else {}
    changes = {"export": trained_with.get("export", {})}, read_settings(configfile) if configfile else {}
    settings = load_config(*changes).export
    settings = replace(settings, **(wanted if any(wanted.values()) else {"turned": True, "thumbnails": True}))
    destination = out / method / "export"
    with locked(out):
        if new:
            source, headings = new, _place_new(Model(out / method / "model"), new, out, destination)
        else:
            headings = pd.read_parquet(out / "work" / "models" / method / "placed.parquet")
            source = out / headings.root.iloc[0]
        if not source.is_dir():
            raise WhichwayError(f"The panoramas are no longer in {source}. Give their folder after OUT.")
        done = count(1)
        with progress_bar("panoramas") as on_progress:
            skipped = export_collection(
                source,
                headings.assign(heading_deg=headings.front_deg),
                destination,
                settings,
                cores or usable_cores(),
                lambda: on_progress(next(done), len(headings)),
            )
    for path, reason in skipped:
        report_skipped(path, reason)
    print(f"Exported {len(headings) - len(skipped)} of {len(headings)} panoramas to {destination}")


def _trained_method(out: Path, method: str | None) -> str:
    trained = sorted(file.parents[1].name for file in out.glob("*/model/model.json"))
    if not trained:
        raise WhichwayError(f"{out} holds no trained model. `whichway train PANORAMAS -o {out}` makes one.")
    method = method or (trained[0] if len(trained) == 1 else "modern")
    if method not in trained:
        raise WhichwayError(f"{out} holds no model of {method}. Choose --method from: {', '.join(trained)}.")
    return method


def _place_new(model: Model, folder: Path, out: Path, destination: Path) -> pd.DataFrame:
    """Headings for panoramas that the model has not seen. They are also saved, as predict prints them."""
    if not folder.is_dir():
        raise WhichwayError(f"{folder} is not a folder of panoramas.")
    if out.resolve().is_relative_to(folder.resolve()):
        raise WhichwayError(
            f"{out} lies inside {folder}, so earlier exports would be taken for new panoramas."
        )
    given, tables = list(given_images(folder, report_skipped)), []
    with progress_bar("panoramas placed") as on_progress:
        for _, table in model.judge(given, "panorama", on_skip=report_skipped):
            tables.append(table)
            on_progress(sum(map(len, tables)), len(given))
    if not tables:
        raise WhichwayError(f"{folder} holds no usable panorama.")
    table = pd.concat(tables, ignore_index=True)
    write_table(destination / "new_headings.csv", printable(table))
    return table.assign(front_deg=table.front_deg.where(table.place != UNKNOWN))
