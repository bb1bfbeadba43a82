"""report.html and skipped.csv, from whatever the runs in a folder made."""

import json
from dataclasses import astuple
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import yaml
from markupsafe import Markup

from whichway.config.schema import Config
from whichway.evaluation.comparison import PHOTOS
from whichway.evaluation.truth import LabelsFile
from whichway.io.arrays import Image
from whichway.io.decoding import read_photo
from whichway.io.labels import Pin, label_rows
from whichway.io.tables import read_written
from whichway.panorama.identity import PREVIEW_WIDTH
from whichway.panorama.pose import correction
from whichway.panorama.reading import read_panorama
from whichway.panorama.turning import turn
from whichway.report.experiments import figures_section, headlines, tables_section
from whichway.report.finding import Finding, Front
from whichway.report.page import Section, render_page
from whichway.report.photos import Reference, photos_section
from whichway.report.pictures import Camera
from whichway.report.places import Naming, places_section
from whichway.report.summary import lead, skipped_section, summary_section
from whichway.stages.inspect import Previews

REFERENCE_WIDTH = 1024
PHOTO_SIDE = 240

Places = dict[str, list[Finding]]  # by name: what each method found


class Report(NamedTuple):
    page: str
    skipped: pd.DataFrame


def skipped(examined: list[pd.DataFrame], unlisted: list[tuple[str, str]]) -> pd.DataFrame:
    """The path and reason of every input that was left out, in the listing or by a stage."""
    rows = [row for table in examined for row in zip(table.path, table.reason, strict=True) if row[1]]
    return pd.DataFrame(sorted([*unlisted, *rows]), columns=["path", "reason"])


def report(chapters: list[Path], left_out: pd.DataFrame) -> Report:
    """The page, from the chapters on panoramas, on objects, or both. The first summary serves for all."""
    parts = [json.loads(file.read_bytes()) for file in chapters]
    sections: dict[str, Section] = {}
    for name, title, body in (section for part in parts for section in part["sections"]):
        sections.setdefault(name, Section(name, title, Markup(body)))
    if len(left_out):
        sections["skipped"] = skipped_section(zip(left_out.path, left_out.reason, strict=True))
    return Report(render_page(list(sections.values()), parts[0]["lead"], len(left_out)), left_out)


def object_chapters(sections: list[Path], config: Config) -> dict[str, Any]:
    """`sections` has each method's part on canonical views."""
    body = Markup("".join(file.read_text(encoding="utf-8") for file in sections))
    chapters = [_summary(config, {}, {}, []), Section("canonical", "Canonical views", body)]
    return {"lead": lead({}, is_demo=False), "sections": list(map(astuple, chapters))}


def panorama_chapters(
    config: Config,
    is_demo: bool,
    pins: dict[str, Pin],
    names_file: list[dict[str, Any]],
    photo_labels: LabelsFile | None,
    oriented: list[pd.DataFrame],
    previews: Previews,
    findings: list[Path],
    fronts: list[pd.DataFrame],
    named: list[Path],
    evaluated: list[pd.DataFrame],
    tables: list[Path],
    figures: list[Path],
) -> dict[str, Any]:
    """`oriented` has a table for each method. `evaluated` is empty, or the truth and the test images.

    `train` gives `findings` and `fronts`. `orient` gives `named`, and the rows of its labels as `names_file`.
    """
    headings = {
        method: table.set_index("path") for method, table in zip(config.methods, oriented, strict=True)
    }
    places = _named_places(named, headings) if named else _places(findings, fronts, headings)
    naming = Naming(json.loads(named[0].read_bytes())["names"], names_file) if named else None
    scores = {file.stem: read_written(file) for file in tables}
    files = headings[config.methods[0]]

    def panorama(path: str, width: int) -> Image:
        if width == PREVIEW_WIDTH:
            return previews.image(files.content[path])
        return read_panorama(files.image[path], width, correction(files.loc[path]))

    export, (width, height) = config.export, config.export.thumbnail_size
    thumbnails = Camera(export.thumbnail_fov_deg, export.thumbnail_pitch_deg, width / height)
    sections = [
        _summary(config, places, files.split.value_counts().to_dict(), headlines(scores, config.methods)),
        places_section(places, panorama, pins, thumbnails, naming),
    ]
    if not named:
        sections.append(tables_section(scores, config.views.count))
    if evaluated:
        sections.append(figures_section({file.stem: read_photo(file) for file in figures}))
        sections.append(_photos(evaluated, files, photo_labels, config.views.fov_deg))
    return {"lead": lead(places, is_demo), "sections": list(map(astuple, sections))}


def _summary(config: Config, places: Places, splits: dict, figures: list) -> Section:
    shown = _without_folders(config.model_dump(mode="json"))
    settings = yaml.safe_dump(shown, sort_keys=False, allow_unicode=True, default_flow_style=None)
    return summary_section(
        places, config=config, names=shown, settings=settings, splits=splits, headlines=figures
    )


def _without_folders(setting: Any) -> Any:
    """The page is made to be passed on, so it gives only the last name of each absolute path."""
    if isinstance(setting, dict):
        return {name: _without_folders(value) for name, value in setting.items()}
    if isinstance(setting, list):
        return list(map(_without_folders, setting))
    return Path(setting).name if isinstance(setting, str) and Path(setting).is_absolute() else setting


def _places(files: list[Path], fronts: list[pd.DataFrame], headings: dict[str, pd.DataFrame]) -> Places:
    places: Places = {}
    for file, candidates in zip(files, fronts, strict=True):
        if found := json.loads(file.read_bytes()):
            method = file.parents[2].name
            finding = Finding.of(method, found, headings[method], Front.all_of(candidates))
            places.setdefault(found["category"], []).append(finding)
    return places


def _named_places(files: list[Path], headings: dict[str, pd.DataFrame]) -> Places:
    places: Places = {}
    for file in files:
        method, table = file.parent.name, headings[file.parent.name]
        table = table.assign(confidence=table.confidence.where(table.facing == "front"))
        for found in json.loads(file.read_bytes())["findings"]:
            places.setdefault(found["category"], []).append(Finding.of(method, found, table))
    return places


def _photos(
    evaluated: list[pd.DataFrame], oriented: pd.DataFrame, sheet: LabelsFile | None, fov_deg: float
) -> Section:
    truth, images = (table.set_index("path") for table in evaluated)
    photos = images[images.test_set == PHOTOS].sort_index()
    panoramas = oriented.join(truth[["true_deg", "true_mirrored", "reference_deg"]])
    references = {
        place: _reference(panoramas[panoramas.category == place]) for place in photos.category.unique()
    }
    return photos_section(
        {place: list(rows.index) for place, rows in photos.groupby("category")},
        references,
        lambda path: read_photo(photos.image[path], PHOTO_SIDE),
        label_rows(sheet.file, sheet.known_paths) if sheet else [],
        Camera(fov_deg),
        truth.true_deg.dropna().to_dict(),
    )


def _reference(panoramas: pd.DataFrame) -> Reference:
    """What a place's photos are matched against, with its true front where that is known.

    That is the one that earlier labels name, or else the surest that trains and is not mirrored.
    """
    known_deg = panoramas.true_deg.fillna(panoramas.reference_deg)
    mirrored = panoramas.true_mirrored.where(panoramas.true_deg.notna(), panoramas.mirrored).astype(bool)
    order = np.lexsort([-panoramas.confidence, panoramas.split != "train", mirrored, known_deg.isna()])
    best, front_deg = panoramas.iloc[order[0]], known_deg.fillna(panoramas.front_deg).fillna(0).iloc[order[0]]
    panorama = read_panorama(best.image, REFERENCE_WIDTH, correction(best))
    return Reference(str(best.name), float(front_deg), turn(panorama, front_deg))
