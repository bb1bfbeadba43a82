"""The tour: Pannellum's configuration, and a page that shows it. Both are made from the record alone."""

import json
import re
from collections import Counter
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from whichway.errors import WhichwayError
from whichway.export.names import Names
from whichway.export.record import Record, Written, files_in

CDN = "https://cdn.jsdelivr.net/npm/pannellum@2.5.7/build/"
INTEGRITY = {
    "pannellum.js": "sha384-ynERiwwVeRMDw4sOcewUSlt3GqiEr7HYphSk4Hh0iDivZBoXpRf7nC6ULoJ9mSxc",
    "pannellum.css": "sha384-r9OnhfpOsYbUcBsiA2HDe+U8gpr4hjc6k0a3ClCY7/U6QYh+MugK4+LiX0fHWFpH",
}


class Scene(NamedTuple):
    path: str
    title: str
    panorama: str  # a URL, relative to the tour
    thumbnail: str


def tour_folder(record: Record, current: list[Written], has_copies: bool) -> str:
    """Where the tour can lie alone, and so be uploaded whole: "" for the export folder, or "tour/".

    `current` are the collection's files that will stay, and `has_copies` says that turned copies will be
    written. A tour that has a folder keeps it, until other pictures come into it.
    """
    foreign = files_in(record.folder) - {each.file for each in record.own}
    foreign |= {each.file for each in current if each.kind == "turned"} | (
        {"panoramas/"} if has_copies else set()
    )
    for scene in record.of_kind("scene")[:1]:
        folder = scene.file.partition("panoramas/")[0]
        if not any(file.startswith(folder) and "/" in file.removeprefix(folder) for file in foreign):
            return folder
    if not foreign and not strangers(record, ""):
        return ""
    folders = chain(["tour/"], (f"tour~{number}/" for number in count(2)))
    return next(
        folder
        for folder in folders
        if not any(file.startswith(folder) for file in foreign) and not (record.folder / folder).is_file()
    )


def strangers(record: Record, folder: str) -> list[str]:
    """The visible files and folders in one of the export's folders that hold nothing of this collection."""
    own = {
        each.file.removeprefix(folder).partition("/")[0]
        for each in record.own
        if each.file.startswith(folder)
    }
    return sorted({each.name for each in (record.folder / folder).glob("[!.]*")} - own)


def local_viewer(folder: str) -> dict[str, bytes]:
    """Pannellum's two files by name, from the folder of its package or of its build."""
    for build in (Path(folder).expanduser() / name for name in ("build", "")):
        if all((build / name).is_file() for name in INTEGRITY):
            return {name: (build / name).read_bytes() for name in INTEGRITY}
    raise WhichwayError(
        f"The export setting pannellum names {folder}, which does not hold {' and '.join(INTEGRITY)}. "
        "`npm install pannellum@2.5.7` puts them in node_modules/pannellum."
    )


def start_tour(
    record: Record, folder: str, title: str, viewer: dict[str, bytes], names: Names
) -> list[Written]:
    """Copy the viewer's files, if any, into the tour's folder. Returns the entries for `write_tours`.

    The export folder shows the tour too, wherever that lies, unless it has another's index.html.
    """
    record.remove(lambda entry: entry.kind == "viewer" or (entry.kind == "strip" and not folder))
    for name, content in viewer.items():
        record.write(Written(names.free(f"{folder}pannellum/{name}"), "viewer", title=name), content)
    files = [
        names.free(each + name) for each in sorted({"", folder}) for name in ("index.html", "pannellum.json")
    ]
    return [
        Written(file, "tour", title=title) for file in files if not (folder and file.startswith("index~"))
    ]


def write_tours(record: Record, tours: list[Written] | None = None) -> None:
    """Write these configurations and pages for the collection's scenes; by default its own, unless edited."""
    removed = record.remove(lambda entry: entry.kind == "tour")
    if not record.of_kind("scene"):
        record.remove(lambda entry: entry.kind in ("viewer", "strip"))
        return
    for tour in tours or removed:
        scenes = _scenes(record, beside := Path(tour.file).parent)
        configuration = {
            "escapeHTML": True,  # titles are users' text; Pannellum heeds this only at the top level
            "default": {"firstScene": scenes[0].path, "autoLoad": True},
            "scenes": {
                each.path: {
                    "title": each.title,
                    "type": "equirectangular",
                    "panorama": each.panorama,
                    "yaw": 0,
                }
                for each in scenes
            },
        }
        if tour.file.endswith(".json"):
            text = json.dumps(configuration, indent=2)
        else:
            text = _page(record, beside, title=tour.title, scenes=scenes, configuration=configuration)
        record.write(tour, f"{text}\n".encode())


def _scenes(record: Record, beside: Path) -> list[Scene]:
    """In the order of their names, where 2 comes before 10. Rooms of one kind are numbered."""
    pictures = sorted(
        {each.path: each for each in record.of_kind("scene")}.values(),
        key=lambda each: re.sub(r"\d+", lambda number: number[0].zfill(20), each.path),
    )
    home = Path(pictures[0].file.partition("panoramas/")[0])
    thumbnails = {each.path: each for each in record.of_kind("strip" if home.name else "thumbnail")}
    totals, seen = Counter(each.title for each in pictures), Counter[str]()
    scenes = []
    for each in pictures:
        seen[each.title] += 1
        title = each.title + f" {seen[each.title]}" * (totals[each.title] > 1)
        scenes.append(
            Scene(each.path, title, _url(each, beside), _url(thumbnails.get(each.path, each), beside))
        )
    return scenes


def _page(record: Record, beside: Path, **context: object) -> str:
    from jinja2 import Environment, PackageLoader, StrictUndefined  # only a tour needs it

    copied = {each.title: each for each in record.of_kind("viewer")}
    viewer = {
        name: {"url": _url(copied[name], beside)}
        if name in copied
        else {"url": CDN + name, "integrity": integrity}
        for name, integrity in INTEGRITY.items()
    }
    home = record.of_kind("scene")[0].file.partition("panoramas/")[0]
    upload = (
        home if not beside.name and any(each.kind == "turned" for each in record.own + record.others) else ""
    )
    templates = Environment(
        loader=PackageLoader("whichway.export"), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    return templates.get_template("tour.html").render(context, viewer=viewer, upload=upload)


def _url(entry: Written, beside: Path) -> str:
    return quote(Path(entry.file).relative_to(beside).as_posix())
