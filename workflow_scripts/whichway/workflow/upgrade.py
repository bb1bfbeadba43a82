"""Taking over a results folder of whichway 0.1.0, which kept no record of what it wrote."""

import shutil

from whichway.workflow.records import Records, files_in

OURS = (
    *("work/**/*.parquet", "work/**/*.jpg", "work/backbone.json", "work/canonical/*/section.html", "demo/*"),
    *("*/alignment", "*/canonical", "*/model", "*/headings.csv", "tables/*.csv", "figures/figure*"),
    *("skipped.csv", "report.html"),
)
SLACK_SECONDS = 10  # for a folder that was copied


def adopt(records: Records) -> None:
    """Record the files that have its names, but for results that changed after its last report."""
    results = records.results
    if records.folder.exists() or not (results / "work").is_dir():
        return
    for placed in results.glob("work/models/*/placed.parquet"):
        if (home := results / placed.parent.name).is_dir():
            records.add(shutil.copyfile(placed, home / "panoramas.parquet"))
        if (home / "export").is_dir():
            from whichway.export.first_release import adopt_export
            from whichway.export.headings import read_panoramas

            adopt_export(home / "export", read_panoramas(placed, results).values())
    for home in results.glob("work/canonical/*"):
        if (results / home.name / "canonical").is_dir():
            import pandas as pd

            table = pd.concat(map(pd.read_parquet, home.glob("*/samples/[!.]*.parquet")))
            file = results / home.name / "canonical" / "photos.parquet"
            table.loc[table.reason == "", ["path", "root", "content"]].to_parquet(file)
            records.add(file)
    report = results / "report.html"
    ended = report.stat().st_mtime + SLACK_SECONDS if report.exists() else float("inf")
    for found in (each for pattern in OURS for each in results.glob(pattern)):
        for file in files_in(found):
            if records.is_intermediate(file) or file.stat().st_mtime <= ended:
                records.add(file)
