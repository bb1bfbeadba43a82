"""A tour for the Pannellum viewer, with a scene for each turned panorama."""

import json
from collections.abc import Mapping
from urllib.parse import quote


def configuration(files: Mapping[str, str]) -> str:
    """JSON for scenes that are named by `files`' keys. Its values are relative to the JSON file."""
    scenes = {
        name: {"title": name, "type": "equirectangular", "panorama": quote(file), "yaw": 0}
        for name, file in files.items()
    }
    tour = {
        "escapeHTML": True,  # titles are file names; Pannellum heeds this only at the top level
        "default": {"firstScene": next(iter(scenes)), "autoLoad": True},
        "scenes": scenes,
    }
    return json.dumps(tour, indent=2) + "\n"
