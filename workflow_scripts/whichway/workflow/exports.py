"""Where a run's panoramas were exported with -o, so that a later run can say when that is outdated."""

import json
from contextlib import suppress
from pathlib import Path

from whichway.io.files import write_text
from whichway.workflow.records import STATE

FILE = f"{STATE}/exports.json"


def exports_elsewhere(results: Path) -> dict[Path, str]:
    """The method of each such folder that still exists."""
    with suppress(OSError, ValueError):
        methods = json.loads((results / FILE).read_bytes())
        return {Path(folder): method for folder, method in methods.items() if Path(folder).is_dir()}
    return {}


def note_export(results: Path, folder: Path, method: str) -> None:
    methods = exports_elsewhere(results) | {folder.resolve(): method}
    write_text(results / FILE, json.dumps({str(folder): method for folder, method in methods.items()}))
