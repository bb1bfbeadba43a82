"""Exporting files at given headings, and reading the result with ExifTool."""

import json
import shutil
import subprocess

import pytest

from whichway.config.export import ExportSettings
from whichway.export.folder import Collection, export_collection
from whichway.export.headings import Panorama
from whichway.io.files import image_digest

needs_exiftool = pytest.mark.skipif(not shutil.which("exiftool"), reason="needs ExifTool")


def export(root, paths, heading_deg=90.0, mirrored=False, source="in", places=None, **settings):
    """From root/in to root/out."""
    headings_deg = heading_deg if isinstance(heading_deg, list) else [heading_deg] * len(paths)
    files = [root / source / path for path in paths]
    panoramas = [
        Panorama(path, file, heading, mirrored, "", image_digest(file) if file.exists() else "")
        for path, heading, file in zip(paths, headings_deg, files, strict=True)
    ]
    panoramas = [each._replace(place=(places or {}).get(each.path, "")) for each in panoramas]
    return export_collection(Collection(panoramas), root / "out", ExportSettings(**settings), threads=2)


def exiftool(file):
    """Every tag by its "group:name". The file must draw no warning."""
    done = subprocess.run(["exiftool", "-json", "-a", "-G1", "-n", file], capture_output=True, check=True)
    tags = json.loads(done.stdout)[0]
    assert "ExifTool:Warning" not in tags
    return tags


def files(folder):
    return sorted(file.relative_to(folder).as_posix() for file in folder.rglob("[!.]*") if file.is_file())


def scenes(tour):
    return {name: scene["panorama"] for name, scene in json.loads(tour.read_text())["scenes"].items()}
