"""Copies whose front and tilt are in their tags, and whose compressed pixels are the original's."""

import subprocess

import numpy as np
import pytest
from PIL import Image

from awkward import faces, sphere, tiled
from export.exporting import exiftool, export, needs_exiftool
from pictures import band_tags, difference, save, xmp
from whichway.config.export import ExportSettings
from whichway.export.folder import Collection, export_collection
from whichway.export.headings import Panorama
from whichway.io.files import image_digest
from whichway.panorama.pose import Pose
from whichway.panorama.projection import level
from whichway.panorama.reading import read_panorama

pytestmark = needs_exiftool


def compressed_pixels(file):
    content = file.read_bytes()
    if file.suffix == ".webp":
        at = content.index(b"VP8 ") + 8
        return content[at : at + int.from_bytes(content[at - 4 : at], "little")]
    return content[content.index(b"IDAT" if file.suffix == ".png" else b"\xff\xda") :]


@pytest.mark.parametrize("is_tagged", [False, True])
@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.webp"])
def test_the_front_and_the_tilt_are_tags_and_all_else_stays(tmp_path, name, is_tagged):
    original = save(tmp_path / name, level(sphere(0), -12, 0))
    if is_tagged:
        tags = [
            "-XMP-GPano:PoseHeadingDegrees=300",
            "-XMP-dc:Source=kept",
            "-GPSLatitude=51",
            "-GPSImgDirection=300",
        ]
        subprocess.run(["exiftool", "-q", *tags, original], check=True)
    panorama = Panorama(name, original, 100.5, file_digest=image_digest(original), pose=Pose(12, 0, 0, True))
    outcome = export_collection(
        Collection([panorama]), tmp_path / "out", ExportSettings(True, tags_only=True)
    )

    tags = exiftool(copy := tmp_path / "out/panoramas" / name)
    assert compressed_pixels(copy) == compressed_pixels(original)
    assert np.array_equal(Image.open(copy), Image.open(original))
    assert tags["XMP-GPano:InitialViewHeadingDegrees"] == (40.5 if is_tagged else 100.5)
    assert (tags["XMP-GPano:PosePitchDegrees"], tags["XMP-GPano:PoseRollDegrees"]) == (12, 0)
    assert difference(read_panorama(copy, 512), sphere(0)) < 6
    kept = [tags.get(tag) for tag in ("XMP-GPano:PoseHeadingDegrees", "GPS:GPSImgDirection", "XMP-dc:Source")]
    assert kept == ([300, 300, "kept"] if is_tagged else [None] * 3)
    assert copy.read_bytes().count(b"<x:xmpmeta") == 1
    assert ("1 with a GPS position" in "".join(outcome.summary())) == is_tagged


def test_a_band_keeps_its_latitude_and_a_webp_its_transparency(tmp_path, street):
    band = np.dstack([street, street[..., 0]])[20:190]
    save(tmp_path / "in/a.webp", band, lossless=True, exact=True)
    (tmp_path / "in/a.xmp").write_bytes(xmp(**band_tags(512, 20, 170)))
    export(tmp_path, ["a.webp"], turned=True, tags_only=True)
    assert np.array_equal(Image.open(tmp_path / "out/panoramas/a.webp"), band)
    assert exiftool(tmp_path / "out/panoramas/a.webp")["XMP-GPano:CroppedAreaTopPixels"] == 20


def test_a_second_picture_such_as_a_gain_map_stays_readable(tmp_path, street):
    (tmp_path / "in").mkdir()
    pictures = {"save_all": True, "append_images": [Image.fromarray(street[::4, ::4, 0])]}
    Image.fromarray(street).save(tmp_path / "in/a.jpg", "MPO", xmp=xmp(), **pictures)
    export(tmp_path, ["a.jpg"], turned=True, tags_only=True)
    original, copy = (Image.open(tmp_path / folder / "a.jpg") for folder in ("in", "out/panoramas"))
    original.seek(1), copy.seek(1)
    assert np.array_equal(copy, original)


@pytest.mark.parametrize("name", ["sphere.tif", "cross.jpg", "mirrored.png"])
def test_what_tags_cannot_describe_is_turned_and_named(tmp_path, name):
    save(
        tmp_path / "in" / name,
        tiled(faces(sphere(0), 128), ".U.. LFRB .D..") if "cross" in name else sphere(0),
    )
    outcome = export(tmp_path, [name], mirrored="mirrored" in name, turned=True, tags_only=True, mirror=True)
    turned = np.roll(sphere(0), -128, axis=1)[:, :: -1 if "mirrored" in name else 1]
    assert difference(read_panorama(tmp_path / "out/panoramas" / name, 512), turned) < 6
    assert f"Encoded 1 of them afresh, such as {name}" in "".join(outcome.summary())
