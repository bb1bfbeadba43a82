"""report.html, from whatever the run made."""

import json
from pathlib import Path

import pandas as pd
import yaml
from markupsafe import Markup

from whichway.config.schema import Config
from whichway.evaluation.comparison import PHOTOS
from whichway.evaluation.truth import LabelsFile, read_truth
from whichway.io.arrays import Image
from whichway.io.decoding import read_photo
from whichway.io.tables import read_written
from whichway.panorama.identity import PREVIEW_WIDTH
from whichway.panorama.reading import read_panorama
from whichway.panorama.turning import turn
from whichway.report.experiments import figures_section, headlines, tables_section
from whichway.report.page import Section, render_page
from whichway.report.photos import photos_section
from whichway.report.places import Finding, places_section
from whichway.report.summary import lead, skipped_section, summary_section
from whichway.stages.inspect import Previews
from whichway.symmetry import SYMMETRIES

REFERENCE_WIDTH = 1024
PHOTO_SIDE = 240


def report(
    config: Config,
    is_demo: bool,
    pins: dict[str, float],
    photo_labels: LabelsFile | None,
    oriented: list[pd.DataFrame],
    previews: Previews,
    findings: list[Path],
    fronts: list[pd.DataFrame],
    evaluated: list[pd.DataFrame],
    tables: list[Path],
    figures: list[Path],
    canonical: list[Path],
    left_out: pd.DataFrame,
) -> str:
    """The page. `oriented` has a table for each method. `evaluated` is empty, or the truth and the tests."""
    headings = {
        method: table.set_index("path") for method, table in zip(config.methods, oriented, strict=False)
    }
    places, scores = _places(findings, fronts, headings), {file.stem: read_written(file) for file in tables}
    files = headings.get(config.methods[0], pd.DataFrame(columns=["split"]))

    def panorama(path: str, width: int) -> Image:
        if width == PREVIEW_WIDTH:
            return previews.image(files.content[path])
        return read_panorama(files.image[path], width)

    sections = [
        summary_section(
            places,
            config=config,
            settings=yaml.safe_dump(
                config.model_dump(mode="json"), sort_keys=False, allow_unicode=True, default_flow_style=None
            ),
            splits=files.split.value_counts().to_dict(),
            headlines=headlines(scores, config.methods),
        )
    ]
    if places:
        sections += [
            places_section(places, panorama, pins, config.views.fov_deg),
            tables_section(scores, config.views.count),
        ]
    if evaluated:
        sections.append(figures_section({file.stem: read_photo(file) for file in figures}))
        sections.append(_photos(evaluated, files, photo_labels, config.views.fov_deg))
    if canonical:
        fragments = Markup("".join(file.read_text(encoding="utf-8") for file in canonical))
        sections.append(Section("canonical", "Canonical views", fragments))
    if len(left_out):
        sections.append(skipped_section(zip(left_out.path, left_out.reason, strict=True)))
    return render_page(sections, lead(places, is_demo))


def skipped(examined: list[pd.DataFrame], unlisted: list[tuple[str, str]]) -> pd.DataFrame:
    """The path and reason of every input that was left out, in the listing or by a stage."""
    rows = [row for table in examined for row in zip(table.path, table.reason, strict=True) if row[1]]
    return pd.DataFrame(sorted([*unlisted, *rows]), columns=["path", "reason"])


def _places(
    files: list[Path], fronts: list[pd.DataFrame], headings: dict[str, pd.DataFrame]
) -> dict[str, list[Finding]]:
    places: dict[str, list[Finding]] = {}
    for file, candidates in zip(files, fronts, strict=True):
        if found := json.loads(file.read_bytes()):
            method = file.parents[2].name
            rows = headings[method][headings[method].category == found["category"]]
            pins = [
                dict(zip(each.path, each.heading_deg, strict=True)) for _, each in candidates.groupby("front")
            ]
            finding = Finding(
                method,
                rows,
                SYMMETRIES[found["symmetry"]],
                pd.DataFrame(found["evidence"], columns=["symmetry", "bits", "standard_error"]).dropna(),
                fixed=found["fixed"],
                weak=found["weak"],
                anchored=bool(found["pins"] or found["examples"]),
                fronts=pins if found["rivals"] else [],
            )
            places.setdefault(found["category"], []).append(finding)
    return places


def _photos(
    evaluated: list[pd.DataFrame], oriented: pd.DataFrame, sheet: LabelsFile | None, fov_deg: float
) -> Section:
    """Photos are matched against a place's surest panorama, turned to its true front where that is known."""
    truth, images = (table.set_index("path") for table in evaluated)
    photos = images[images.test_set == PHOTOS].sort_index()
    candidates = oriented.join(truth[["true_deg"]]).sort_values("confidence", ascending=False)
    references = {}
    for place in photos.category.unique():
        rows = candidates[candidates.category == place].sort_values("true_deg", key=pd.isna, kind="stable")
        best = rows.iloc[0]
        panorama = read_panorama(best.image, REFERENCE_WIDTH)
        references[place] = turn(panorama, best.front_deg if pd.isna(best.true_deg) else best.true_deg)
    labels = read_truth(sheet)
    return photos_section(
        {place: list(rows.index) for place, rows in photos.groupby("category")},
        references,
        lambda path: read_photo(photos.image[path], PHOTO_SIDE),
        {
            path: -each.heading_deg if each.mirrored else each.heading_deg
            for path, each in labels.items()
            if each.heading_deg is not None
        },
        fov_deg,
    )
