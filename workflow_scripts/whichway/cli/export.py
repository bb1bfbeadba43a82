"""`whichway export`."""

from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Any, Literal

from whichway.cli.progress import progress_bar
from whichway.cli.skipped import Skipped, print_note
from whichway.config.cores import usable_cores
from whichway.config.loading import load_config, read_settings
from whichway.errors import WhichwayError
from whichway.export.aim import Aim
from whichway.export.folder import export_collection
from whichway.export.headings import Placed, finite, panoramas_table, placed_panoramas, read_panoramas
from whichway.export.record import TRAINED
from whichway.export.summary import summary_lines
from whichway.io.files import digest, image_digest
from whichway.workflow.folder import locked
from whichway.workflow.last_training import LastTraining


@dataclass(frozen=True)
class Collection:
    source: Path  # the folder of originals
    panoramas: list[Placed]
    origin: str = TRAINED
    table: str = ""  # of new panoramas, as predict prints it


def export(
    out: Path,
    new: Path | None,
    method: str | None,
    wanted: dict[str, Any],
    configfile: Path | None,
    cores: int | None,
    kind: Literal["panorama"] | None = None,
    square: bool = False,
    no_level: bool = False,
) -> None:
    """`wanted` says which of `turned`, `thumbnails` and `viewer` to write."""
    last_run = read_settings(out / "config.yaml") if (out / "config.yaml").exists() else {}
    home = out / _trained_method(out, method, last_run)
    changes = {"export": last_run.get("export", {})}, read_settings(configfile) if configfile else {}
    config = load_config({"level": True}, *changes)  # the last run's `level` is in its headings already
    settings = replace(
        config.export,
        square=config.export.square or square,
        level=config.export.level and config.level and not no_level,
    )
    settings = replace(settings, **(wanted if any(wanted.values()) else {"turned": True, "thumbnails": True}))
    destination, skipped, done = home / "export", Skipped(), count(1)
    with locked(out):
        found = _new_collection(home, new, kind, skipped) if new else _trained_collection(home, last_run)
        with progress_bar("panoramas") as on_progress:
            outcome = export_collection(
                found.source,
                found.panoramas,
                destination,
                settings,
                origin=found.origin,
                table=found.table,
                threads=cores or usable_cores(),
                advance=lambda: on_progress(next(done), len(found.panoramas)),
            )
        for path, reason in sorted(outcome.skipped.items()):
            skipped(path, reason)
        if not (exported := len(found.panoramas) - len(outcome.skipped)):
            raise WhichwayError(f"None of the {skipped.count} panoramas can be exported.")
        print(f"Exported {exported} of {exported + skipped.count} panoramas to {destination}")
        for line in summary_lines(outcome):
            print(line)


def _trained_method(out: Path, method: str | None, last_run: dict[str, Any]) -> str:
    """The chosen method, or else that of the last training. Of several trained at once, `modern`."""
    models = {file.parents[1].name: file for file in sorted(out.glob("*/model/model.json"))}
    if not models:
        raise WhichwayError(f"{out} holds no trained model. `whichway train PANORAMAS -o {out}` makes one.")
    last = LastTraining.of(out).methods or (last_run.get("panoramas") and last_run["methods"])
    if method is None and last:
        method = "modern" if "modern" in last else last[0]
    elif method is None:  # in a folder of 0.1.0, where `canonical` has run since
        method = max(models, key=lambda name: models[name].stat().st_mtime_ns)
    if method not in models:
        raise WhichwayError(f"{out} holds no model of {method}. Choose --method from: {', '.join(models)}.")
    return method


def _trained_collection(home: Path, last_run: dict[str, Any]) -> Collection:
    if table := panoramas_table(home):
        rows = read_panoramas(table)
        return Collection(_originals(home, rows[0]["root"]), placed_panoramas(home / "headings.csv", rows))
    from whichway.export.unrecorded import recovered_panoramas

    source = _originals(home, last_run.get("panoramas"))
    panoramas, afresh = recovered_panoramas(home, source)
    if afresh:
        print(
            f"The model placed {afresh} of the panoramas afresh, since nothing in {home} shows that their "
            "rows of headings.csv are for their present pixels. Train again to export edits to those rows."
        )
    return Collection(source, panoramas)


def _originals(home: Path, root: str | None) -> Path:
    if root is None or not (home.parent / root).is_dir():
        where = f"no longer in {home.parent / root}" if root else f"not named in {home.parent}"
        raise WhichwayError(f"The panoramas are {where}. Give their folder after OUT.")
    return home.parent / root


def _new_collection(
    home: Path, folder: Path, kind: Literal["panorama"] | None, skipped: Skipped
) -> Collection:
    """Panoramas that the model has not seen, with the headings that it gives them."""
    import pandas as pd  # none of these is needed to export the trained collection

    from whichway.io.given import given_images
    from whichway.io.tables import csv_text
    from whichway.model.judgement import UNKNOWN
    from whichway.model.prediction import Model, printable

    if not folder.is_dir():
        raise WhichwayError(f"{folder} is not a folder of panoramas.")
    if home.resolve().is_relative_to(folder.resolve()):
        raise WhichwayError(
            f"{home.parent} lies inside {folder}, so earlier exports would be taken for new panoramas."
        )
    given, tables, panoramas = list(given_images(folder, skipped)), [], []
    with progress_bar("panoramas placed") as on_progress:
        for _, table in Model(home / "model").judge(
            given, kind, None, skipped, print_note, panoramas_only=True
        ):
            tables.append(table)
            for row in table.itertuples():
                front_deg = None if row.place == UNKNOWN else finite(row.front_deg)
                own_digest = image_digest(folder / row.path)
                panoramas.append(Placed(row.path, front_deg, row.mirrored, "", own_digest, aim=Aim.of(row)))
            on_progress(len(panoramas), len(given))
    if not tables:
        raise WhichwayError(f"{folder} holds no usable panorama.")
    return Collection(
        folder, panoramas, digest(folder.resolve()), csv_text(printable(pd.concat(tables, ignore_index=True)))
    )
