"""The view-matching task of Xiao et al. 2012, section 6: giving photos their headings against a panorama."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from whichway.io.arrays import Image
from whichway.report.page import Section, render
from whichway.report.pictures import Camera, jpeg_uri

PHOTO_BYTES = 3_000_000
REFERENCE_BYTES = 600_000
MOST_SHOWN = 600


class Reference(NamedTuple):
    path: str
    front_deg: float
    panorama: Image  # turned to that yaw


def photos_section(
    photos: Mapping[str, Sequence[str]],
    references: Mapping[str, Reference],
    read: Callable[[str], Image],
    labels: Sequence[Mapping[str, str | float]],
    camera: Camera,
    true_deg: Mapping[str, float],
) -> Section:
    """Each place has photos, by path, and a reference. `labels` are rows; `true_deg` is by panorama."""
    labelled = {row["path"] for row in labels if row.get("heading_deg", "") != ""}
    quota = MOST_SHOWN // max(len(photos), 1)
    shown = {place: sorted(paths, key=labelled.__contains__)[:quota] for place, paths in photos.items()}
    photo_bytes = PHOTO_BYTES // max(sum(map(len, shown.values())), 1)
    places = [
        {
            "name": place,
            "total": len(photos[place]),
            "reference": camera.horizon_uri(references[place].panorama, REFERENCE_BYTES // len(photos)),
            "tie": {"reference_path": references[place].path, "reference_deg": references[place].front_deg},
            "photos": [(path, jpeg_uri(read(path), 65, photo_bytes)) for path in paths],
        }
        for place, paths in shown.items()
    ]
    named = {row.get("reference_path") for row in labels}
    fronts = {path: front_deg for path, front_deg in true_deg.items() if path in named}
    data = {"places": places, "labels": labels, "fronts": fronts, "camera": camera.for_scripts()}
    return Section("photos", "Photos", render("photos.html", data=data))
