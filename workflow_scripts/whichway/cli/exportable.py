"""What `whichway export` is given: a run or a model, and the run's own panoramas or new ones."""

from pathlib import Path
from typing import Any, Literal, NamedTuple

from whichway.cli.progress import progress_bar
from whichway.cli.skipped import Skipped, print_note
from whichway.config.loading import read_settings
from whichway.config.methods import UNKNOWN
from whichway.errors import WhichwayError
from whichway.export.first_release import adopt_export
from whichway.export.folder import Collection
from whichway.export.headings import Panorama, panoramas_table, read_panoramas, with_headings
from whichway.io.files import digest
from whichway.workflow.last_training import LastTraining


class Origin(NamedTuple):
    """Where the headings come from."""

    home: Path | None  # OUT/<method>; None for a model that lies by itself
    model: Path  # need not exist: `orient` makes none
    settings: dict[str, Any]  # of the last run in OUT

    @property
    def default_destination(self) -> Path:
        return (self.home or Path()) / "export"

    @property
    def inputs(self) -> list[Path]:
        """The files and folders that the last run read its panoramas from."""
        given = [self.settings.get("panoramas"), *(self.settings.get("unsorted") or [])]
        return [self.home.parent / each for each in given if each] if self.home else []


def find_origin(folder: Path, method: str | None) -> Origin:
    """From OUT, OUT/<method> or a model's folder."""
    if not folder.is_dir():
        raise WhichwayError(f"{folder} {'is not a folder' if folder.exists() else 'does not exist'}.")
    is_model = (folder / "model.json").exists()
    if not is_model and not (folder / "headings.csv").exists():
        home = folder / _last_method(folder, method)
        return Origin(home, home / "model", _settings(folder))
    named = folder if len(folder.parts) > 2 and ".." not in folder.parts else folder.resolve()
    home = named.parent if is_model else named
    if is_model and not (named.name == "model" and (home / "headings.csv").exists()):
        return Origin(None, folder, {})
    if method not in (None, home.name):
        raise WhichwayError(f"{folder} is of {home.name}. For --method {method}, give {home.parent}.")
    return Origin(home, home / "model", _settings(home.parent))


def own_collection(origin: Origin, skipped: Skipped) -> Collection:
    """The run's panoramas, as its headings.csv has them now."""
    if not (home := origin.home):
        raise WhichwayError(f"{origin.model} is only a model. Give the panoramas to export after it.")
    if table := panoramas_table(home):
        known = read_panoramas(table, home.parent)
        _require_originals(origin, [each.file.parents[each.path.count("/")] for each in known.values()])
        listed = with_headings(known, home / "headings.csv")
        for path in sorted(known.keys() - listed.keys()):
            skipped(path, "its row is gone from headings.csv")
        panoramas, all_panoramas = list(listed.values()), list(known.values())
    else:
        panoramas = all_panoramas = _recovered(origin, home)
    if not (table and all_panoramas[0].file_digest):  # a run of 0.1.0
        adopt_export(origin.default_destination, all_panoramas)
    return Collection(panoramas)


def new_collection(
    origin: Origin, given: list[Path], kind: Literal["panorama"] | None, place: str | None, skipped: Skipped
) -> Collection:
    """Panoramas with the headings that the model gives them. One of no place that it knows has none."""
    if not (origin.model / "model.json").exists():
        raise WhichwayError(
            f"{origin.home} holds no model to find new headings with. Run `whichway orient` on the new "
            "panoramas, into another folder, and export that."
        )
    from whichway.export.predicted import predicted_panoramas  # a run's own panoramas need none of these
    from whichway.io.given import Given
    from whichway.io.tables import csv_text, stacked
    from whichway.model.prediction import Model, printable
    from whichway.workflow.unsorted import list_unsorted

    model, tables = Model(origin.model), []
    listing = list_unsorted([each.resolve() if each.is_dir() else each.absolute() for each in given], 1)
    for path, reason in listing.skipped:
        skipped(path, reason)
    files = {path: root / path for path, root in sorted(listing.roots.items())}
    with progress_bar("headings") as on_progress:
        images = [Given(path, file) for path, file in files.items()]
        for _, table in model.judge(images, kind, place, skipped, print_note, panoramas_only=True):
            tables.append(table)
            on_progress(sum(map(len, tables)), len(files))
    if not tables:
        raise WhichwayError("None of the images is a usable panorama.")
    table = stacked(tables)
    unknown = table.place == UNKNOWN
    for path, nearest in zip(table.path[unknown], table.likeliest_place[unknown], strict=True):
        print_note(path, f"of no place that the model knows, only nearest to {nearest}; --place turns it")
    table = table.assign(front_deg=table.front_deg.mask(unknown), mirrored=table.mirrored & ~unknown)
    roots = sorted({root.resolve() for root in listing.roots.values()})
    return Collection(
        list(predicted_panoramas(table, files)),
        digest(roots),
        lambda path: path not in files and any((root / path).is_file() for root in roots),
        csv_text(printable(table)),
    )


def _settings(out: Path) -> dict[str, Any]:
    return read_settings(out / "config.yaml") if (out / "config.yaml").exists() else {}


def _last_method(out: Path, method: str | None) -> str:
    """The chosen method, or else that of the last run. Of several that ran at once, `modern`."""
    made = [*out.glob("*/headings.csv"), *out.glob("*/model/model.json")]
    times = {file.relative_to(out).parts[0]: file.stat().st_mtime_ns for file in made}
    if not times:
        raise WhichwayError(
            f"{out} holds neither headings nor a model. Give the folder that `whichway orient` or "
            "`whichway train` wrote, or a model's."
        )
    settings = _settings(out)
    last = LastTraining.of(out).methods or (settings.get("panoramas") and settings["methods"])
    if method is None and last:
        method = "modern" if "modern" in last else last[0]
    elif method is None:  # in a folder of 0.1.0, where `canonical` has run since
        method = max(times, key=times.__getitem__)
    if method not in times:
        raise WhichwayError(
            f"{out} holds no model of {method}. Choose --method from: {', '.join(sorted(times))}."
        )
    return method


def _require_originals(origin: Origin, roots: list[Path]) -> None:
    if not any(root.is_dir() for root in roots):
        where = f"no longer in {roots[0]}" if roots else "not named in the run's folder"
        advice = (
            "Give their folder after OUT" if origin.model.is_dir() else "Put them back, or run `orient` again"
        )
        raise WhichwayError(f"The panoramas are {where}. {advice}.")


def _recovered(origin: Origin, home: Path) -> list[Panorama]:
    from whichway.export.predicted import recovered_panoramas

    if not origin.model.is_dir():
        raise WhichwayError(f"{home / 'panoramas.parquet'} is gone. Run `whichway orient` again.")
    _require_originals(origin, origin.inputs)
    panoramas, afresh = recovered_panoramas(home, origin.inputs[0])
    if afresh:
        print(
            f"The model found {afresh} of the headings afresh, since nothing in {home} shows that their "
            "rows of headings.csv are for their present pixels. Train again to export edits to them."
        )
    return panoramas
