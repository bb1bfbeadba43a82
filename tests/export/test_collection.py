import json

import cv2
import numpy as np
import pytest
from PIL import Image, ImageCms
from PIL.ExifTags import GPS, IFD, Base
from PIL.PngImagePlugin import PngInfo

from export.exporting import export, scenes
from pictures import band_tags, difference, marked, save, spot_direction, spot_pixel, texture, xmp
from whichway.config.export import ExportSettings
from whichway.errors import WhichwayError
from whichway.export.names import Names
from whichway.io.metadata import gpano_tags, xmp_packet
from whichway.panorama.reading import read_panorama

PANORAMA = texture(width=256, height=128, blobs=8)
PROFILE = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


@pytest.mark.parametrize("name", ["a.JPG", "a.webp", "a.avif", "a.tif", "a.png"])
def test_metadata_is_kept_and_the_compass_corrected(tmp_path, name):
    exif = Image.Exif()
    exif.update({Base.Make: "Maker", Base.Orientation: 6})
    exif[IFD.Exif] = {Base.DateTimeOriginal: "2020:01:02 03:04:05"}
    exif[IFD.GPSInfo] = {GPS.GPSImgDirection: 300.5, GPS.GPSLatitude: (51.0, 30.0, 1.5)}
    packet = xmp(elements=True, PoseHeadingDegrees=300.5, InitialViewHeadingDegrees=7, SourcePhotosCount=2)
    text = PngInfo()
    text.add_itxt("XML:com.adobe.xmp", packet)
    if name.endswith("tif"):
        exif[Base.XMLPacket] = packet
    original = save(
        tmp_path / "in" / name,
        np.rot90(PANORAMA),
        exif=exif.tobytes(),
        icc_profile=PROFILE,
        xmp=packet,
        pnginfo=text,
    )
    before = original.read_bytes()

    assert export(tmp_path, [name], turned=True).skipped == {}

    turned = Image.open(tmp_path / "out/panoramas" / name)
    exif, tags = turned.getexif(), gpano_tags(xmp_packet(turned))
    assert turned.format == Image.open(original).format
    assert (exif[Base.Make], exif.get(Base.Orientation, 1)) == ("Maker", 1)
    assert exif.get_ifd(IFD.Exif)[Base.DateTimeOriginal] == "2020:01:02 03:04:05"
    assert exif.get_ifd(IFD.GPSInfo) == {GPS.GPSImgDirection: 30.5, GPS.GPSLatitude: (51, 30, 1.5)}
    assert turned.info["icc_profile"] == PROFILE
    assert (tags["PoseHeadingDegrees"], tags["InitialViewHeadingDegrees"]) == ("30.5", "30.5")
    assert (tags["SourcePhotosCount"], tags["FullPanoWidthPixels"]) == ("2", "256")
    assert b'dc:source="kept"' in turned.info["xmp"]
    assert difference(np.array(turned), np.roll(PANORAMA, -64, axis=1)) < 3
    assert original.read_bytes() == before


@pytest.mark.parametrize(
    "stored", [PANORAMA, PANORAMA[..., 0] * np.uint16(255), np.dstack([PANORAMA, PANORAMA[..., 0]])]
)
def test_a_png_loses_nothing(tmp_path, stored):
    save(tmp_path / "in/a.png", stored)
    export(tmp_path, ["a.png"], turned=True)
    assert np.array_equal(Image.open(tmp_path / "out/panoramas/a.png"), np.roll(stored, -64, axis=1))


def test_hdr_stays_hdr_and_the_viewer_gets_a_jpeg(tmp_path):
    (tmp_path / "in").mkdir()
    cv2.imwrite(tmp_path / "in/a.hdr", PANORAMA.astype(np.float32))
    export(tmp_path, ["a.hdr"], turned=True, viewer="pannellum")
    turned = cv2.imread(tmp_path / "out/panoramas/a.hdr", cv2.IMREAD_UNCHANGED)
    assert np.array_equal(turned, np.roll(PANORAMA, -64, axis=1))
    scene = json.loads((tmp_path / "out/pannellum.json").read_text())["scenes"]["a.hdr"]
    assert Image.open(tmp_path / "out" / scene["panorama"]).format == "JPEG"


@pytest.mark.parametrize("mirror", [False, True])
def test_mirrored_only_when_asked(tmp_path, mirror):
    save(tmp_path / "in/a.jpg", marked(110))
    export(tmp_path, ["a.jpg"], mirrored=True, turned=True, thumbnails=True, mirror=mirror)
    turned, thumbnail = (
        np.array(Image.open(tmp_path / "out" / kind / "a.jpg")) for kind in ("panoramas", "thumbnails")
    )
    yaw_deg = -20 if mirror else 20
    assert spot_direction(turned) == pytest.approx((yaw_deg, 0), abs=0.2)
    assert spot_pixel(thumbnail) == pytest.approx((319.5 + 320 * np.tan(np.radians(yaw_deg)), 239.5), abs=1)


def test_thumbnail_settings(tmp_path):
    save(tmp_path / "in/a.jpg", marked(90, -20))
    export(tmp_path, ["a.jpg"], thumbnails=True, thumbnail_size=(90, 120), thumbnail_pitch_deg=-20)
    assert spot_pixel(np.array(Image.open(tmp_path / "out/thumbnails/a.jpg"))) == pytest.approx(
        (44.5, 59.5), abs=0.3
    )
    assert [path.name for path in (tmp_path / "out").glob("[!.]*")] == ["thumbnails"]
    with pytest.raises(WhichwayError, match="thumbnail_size"):
        ExportSettings(thumbnail_size=(0, 10))


@pytest.mark.parametrize("tilt", [{}, {"PosePitchDegrees": 10, "PoseRollDegrees": -5}])
def test_a_turned_band_reads_as_the_turned_sphere(tmp_path, tilt):
    original = save(tmp_path / "in/a.jpg", PANORAMA[20:90], xmp=xmp(**band_tags(1024, 80, 280), **tilt))
    export(tmp_path, ["a.jpg"], turned=True)
    turned = tmp_path / "out/panoramas/a.jpg"
    assert difference(read_panorama(turned, 256), np.roll(read_panorama(original, 256), -64, axis=1)) < 3
    assert Image.open(turned).size == (256, 128 if tilt else 70)


def test_unusable_panoramas_are_named_and_the_rest_exported(tmp_path):
    for name, rows in [("good.jpg", 128), ("sweep.jpg", 5), ("unplaced.jpg", 128)]:
        save(tmp_path / "in" / name, PANORAMA[:rows])
    paths = ["gone.jpg", "good.jpg", "sweep.jpg", "unplaced.jpg"]
    skipped = export(tmp_path, paths, [0, 0, 0, None], viewer="pannellum").skipped
    assert sorted(skipped) == ["gone.jpg", "sweep.jpg"]
    assert list(scenes(tmp_path / "out/pannellum.json")) == ["good.jpg", "unplaced.jpg"]


@pytest.mark.parametrize("error", ["numpy", "opencv"])
def test_one_panorama_too_large_for_memory_ends_nothing(tmp_path, monkeypatch, error):
    def rolled(panorama, *_):
        if panorama.width > 256 and error == "numpy":
            np.empty(2**60, np.uint8)
        if panorama.width > 256:
            cv2.resize(np.zeros((1, 1, 4)), (2**24, 2**24))
        return panorama.copy()

    monkeypatch.setattr("whichway.export.turned._rolled", rolled)
    save(tmp_path / "in/large.jpg", texture())
    save(tmp_path / "in/small.jpg", PANORAMA)
    assert "memory" in export(tmp_path, ["large.jpg", "small.jpg"], turned=True).skipped["large.jpg"]
    assert (tmp_path / "out/panoramas/small.jpg").exists()


def test_no_two_inputs_share_a_name():
    paths = ["a.heic", "a.heic.jpg", "a.jpg", "A.jpg", "a.png", "b/a.jpg"]
    assert Names(["x/A.PNG"]).of_pictures("x", {path: not path.endswith("heic") for path in paths}) == {
        "A.jpg": "x/A.jpg",
        "a.jpg": "x/a~2.jpg",
        "a.png": "x/a~2.png",
        "a.heic": "x/a.heic~2.jpg",
        "a.heic.jpg": "x/a.heic.jpg",
        "b/a.jpg": "x/b/a.jpg",
    }


def test_nothing_is_written_outside_the_destination_or_on_an_original(tmp_path):
    for path in ["in/linked/a.jpg", "out/panoramas/a.jpg"]:
        save(tmp_path / path, PANORAMA)
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "out/panoramas/linked").symlink_to(tmp_path / "elsewhere")
    for path in ["../../in/linked/a.jpg", "linked/a.jpg"]:
        with pytest.raises(WhichwayError, match="outside"):
            export(tmp_path, [path], source="in/linked" if ".." in path else "in", turned=True)
    with pytest.raises(WhichwayError, match="overwrite the original"):
        export(tmp_path, ["a.jpg"], source="out/panoramas", turned=True)
    assert len(list(tmp_path.rglob("*.jpg"))) == 2
