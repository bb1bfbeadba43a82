"""A tour for the Pannellum viewer, with a scene for each turned panorama."""

import json
from pathlib import Path
from urllib.parse import quote

from whichway.export.record import Record, Written


def write_tours(record: Record, files: list[str] | None = None) -> None:
    """List the collection's scenes in these tour files; by default in its own, unless they were edited."""
    removed = record.remove(lambda entry: entry.kind == "tour")
    pictures = sorted((each.path, Path(each.file)) for each in record.of_kind("scene"))
    for file in (files or [each.file for each in removed]) if pictures else []:
        urls = {path: quote(each.relative_to(Path(file).parent).as_posix()) for path, each in pictures}
        scenes = {
            path: {"title": path, "type": "equirectangular", "panorama": url, "yaw": 0}
            for path, url in urls.items()
        }
        # Titles are file names, and Pannellum heeds escapeHTML only at the top level.
        tour = {
            "escapeHTML": True,
            "default": {"firstScene": min(scenes), "autoLoad": True},
            "scenes": scenes,
        }
        record.write(Written(file, "tour"), (json.dumps(tour, indent=2) + "\n").encode())
