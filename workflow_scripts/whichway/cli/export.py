"""`whichway export`."""

from itertools import count
from pathlib import Path
from typing import Any, Literal

from whichway.cli.progress import progress_bar
from whichway.cli.skipped import Skipped, print_note
from whichway.config.cores import usable_cores
from whichway.config.loading import load_config, read_settings
from whichway.errors import WhichwayError
from whichway.export.folder import export_collection
from whichway.export.headings import Panorama, panoramas_table, read_panoramas, with_headings
from whichway.export.record import TRAINED
from whichway.io.files import digest
from whichway.workflow.folder import locked
from whichway.workflow.last_training import LastTraining


def export(
    out: Path,
    new: Path | None,
    method: str | None,
    chosen: dict[str, Any],
    configfile: Path | None,
    cores: int | None,
    kind: Literal["panorama"] | None = None,
) -> None:
    """`chosen` has the export settings that options gave."""
    last_run = read_settings(out / "config.yaml") if (out / "config.yaml").exists() else {}
    home = out / _trained_method(out, method, last_run)
    own = read_settings(configfile) if configfile else {}
    if own.get("level") is False:  # the last run's `level` is in its headings already
        chosen = chosen | {"level": False}
    settings = load_config({"export": last_run.get("export", {})}, own, {"export": chosen}).export
    destination, skipped, done = home / "export", Skipped(), count(1)
    with locked(out):
        panoramas, table = _new_panoramas(home, new, kind, skipped) if new else (_trained(home, last_run), "")
        with progress_bar("panoramas") as on_progress:
            outcome = export_collection(
                panoramas,
                destination,
                settings,
                source=digest(new.resolve()) if new else TRAINED,
                table=table,
                threads=cores or usable_cores(),
                advance=lambda: on_progress(next(done), len(panoramas)),
            )
        for path, reason in sorted(outcome.skipped.items()):
            skipped(path, reason)
        if not (exported := len(panoramas) - len(outcome.skipped)):
            raise WhichwayError(f"None of the {skipped.count} panoramas can be exported.")
        print(f"Exported {exported} of {exported + skipped.count} panoramas to {destination}")
        for line in outcome.summary():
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


def _trained(home: Path, last_run: dict[str, Any]) -> list[Panorama]:
    source = last_run.get("panoramas") and home.parent / last_run["panoramas"]
    if table := panoramas_table(home):
        panoramas = list(with_headings(read_panoramas(table, home.parent), home / "headings.csv").values())
        source = panoramas[0].file.parents[panoramas[0].path.count("/")]
    if not (source and source.is_dir()):
        where = f"no longer in {source}" if source else f"not named in {home.parent}"
        raise WhichwayError(f"The panoramas are {where}. Give their folder after OUT.")
    if not table:
        from whichway.export.predicted import recovered_panoramas

        panoramas, afresh = recovered_panoramas(home, source)
        if afresh:
            print(
                f"The model found {afresh} of the headings afresh, since nothing in {home} shows that their "
                "rows of headings.csv are for their present pixels. Train again to export edits to them."
            )
    return panoramas


def _new_panoramas(
    home: Path, folder: Path, kind: Literal["panorama"] | None, skipped: Skipped
) -> tuple[list[Panorama], str]:
    """Panoramas with the headings that the model gives them, and their table as `predict` prints it."""
    from whichway.export.predicted import predicted_panoramas  # the trained collection needs none of these
    from whichway.io.given import given_images
    from whichway.io.tables import csv_text, stacked
    from whichway.model.judgement import UNKNOWN
    from whichway.model.prediction import Model, printable

    if not folder.is_dir():
        raise WhichwayError(f"{folder} is not a folder of panoramas.")
    if home.resolve().is_relative_to(folder.resolve()):
        raise WhichwayError(
            f"{home.parent} lies inside {folder}, so earlier exports would be taken for new panoramas."
        )
    model, given, tables = Model(home / "model"), list(given_images(folder, skipped)), []
    with progress_bar("headings") as on_progress:
        for _, table in model.judge(given, kind, None, skipped, print_note, panoramas_only=True):
            tables.append(table.assign(front_deg=table.front_deg.where(table.place != UNKNOWN)))
            on_progress(sum(map(len, tables)), len(given))
    if not tables:
        raise WhichwayError(f"{folder} holds no usable panorama.")
    table = stacked(tables)
    return list(predicted_panoramas(table, folder)), csv_text(printable(table))
