"""What cameras and editors write, and what ExifTool reads in the export of it."""

import hashlib
import json
import struct
import subprocess

import cv2
import numpy as np
import pytest
from PIL import Image
from PIL.ExifTags import GPS, IFD, Base

from export.exporting import exiftool, export, files, needs_exiftool, scenes
from pictures import band_tags, save, xmp

pytestmark = needs_exiftool
SPHERE = band_tags(512, 0, 256) | {"ProjectionType": "equirectangular"}
DJI = 'xmlns:drone-dji="http://www.dji.com/drone-dji/1.0/"'
PRIVATE = {
    "EXIF:GPSLatitude": "51.50042",
    "EXIF:Artist": "SECRET artist",
    "EXIF:OwnerName": "SECRET owner",
    "EXIF:SerialNumber": "SECRET serial",
    "XMP:GPSLongitude": "3.25",
    "XMP:Creator": "SECRET creator",
    "XMP-GPano:CaptureSoftware": "SECRET software",
    "IPTC:By-line": "SECRET by-line",
    "Comment": "SECRET comment",
}


def packet(attributes="", children="", **tags):
    """GPano tags for a whole sphere, beside these attributes and elements."""
    beside = f"{attributes}>{children}<dc:source>".encode()
    return xmp(**SPHERE, **tags).replace(b"><dc:source>", b" " + beside)


def segment(content, marker=0xFFE1):
    return struct.pack(">HH", marker, len(content) + 2) + content


def standard(content):
    return segment(b"http://ns.adobe.com/xap/1.0/\0" + content)


def turned(root, name="a.jpg"):
    """The tags of the copy that is turned by 90°, and the summary."""
    outcome = export(root, [name], turned=True)
    assert outcome.skipped == {}
    return exiftool(root / "out/panoramas" / name), "\n".join(outcome.summary())


def set_tags(file, *arguments):
    subprocess.run(["exiftool", "-q", "-m", "-overwrite_original", *arguments, file], check=True)


def private(file, image):
    save(file, image)
    set_tags(file, *(f"-{tag}={value}" for tag, value in PRIVATE.items()))
    return file


def test_a_compass_alone_gets_an_initial_view(tmp_path, street):
    save(tmp_path / "in/a.jpg", street, xmp=packet(PoseHeadingDegrees=90))
    tags, _ = turned(tmp_path)
    assert tags["XMP-GPano:InitialViewHeadingDegrees"] == tags["XMP-GPano:PoseHeadingDegrees"] == 180
    assert tags["XMP-GPano:InitialViewPitchDegrees"] == 0


@pytest.mark.parametrize(("before", "after", "signed"), [(40, 130, 130), (170.25, 260.25, -99.75)])
def test_every_direction_moves_with_the_turn(tmp_path, street, before, after, signed):
    exif = Image.Exif()
    described = {"MAPCompassHeading": {"TrueHeading": before, "MagneticHeading": before}, "Note": "kept"}
    exif[Base.ImageDescription], exif[Base.Make] = json.dumps(described), "Maker"
    view = {"InitialViewHeadingDegrees": 10, "InitialViewPitchDegrees": -60}
    dji = f'{DJI} drone-dji:GimbalYawDegree="{before:+.2f}"'
    save(tmp_path / "in/a.jpg", street, exif=exif, xmp=packet(dji, PoseHeadingDegrees=before, **view))
    tags, _ = turned(tmp_path)
    assert tags["XMP-GPano:InitialViewHeadingDegrees"] == tags["XMP-GPano:PoseHeadingDegrees"] == after
    assert tags["XMP-GPano:InitialViewPitchDegrees"] == 0
    assert float(tags["XMP-drone-dji:GimbalYawDegree"]) == signed
    described["MAPCompassHeading"] = {"TrueHeading": after, "MagneticHeading": after}
    assert (json.loads(tags["IFD0:ImageDescription"]), tags["IFD0:Make"]) == (described, "Maker")


@pytest.mark.parametrize("written", ["40", "4000/100", " 40.0 "])
def test_a_compass_held_only_in_xmp_is_corrected(tmp_path, street, written):
    namespace = 'xmlns:e="http://ns.adobe.com/exif/1.0/"'
    save(
        tmp_path / "in/a.jpg",
        street,
        xmp=packet(namespace, f"<e:GPSImgDirection>{written}</e:GPSImgDirection>"),
    )
    assert turned(tmp_path)[0]["XMP-exif:GPSImgDirection"] == 130


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.webp", "a.avif"])
@pytest.mark.parametrize(("mark", "order"), [(b"MM", ">"), (b"II", "<")])
def test_a_maker_note_keeps_its_offsets(tmp_path, street, name, mark, order):
    def directory(*entries):
        rows = b"".join(struct.pack(order + "HHLL", *entry) for entry in entries)
        return struct.pack(order + "H", len(entries)) + rows + bytes(4)

    block = mark + struct.pack(order + "HL", 42, 8) + directory((Base.Make, 2, 6, 38), (IFD.Exif, 4, 1, 44))
    block = (block + b"RICOH\0" + directory((IFD.MakerNote, 7, 34, 400))).ljust(400, b"\0")
    block += b"Ricoh\0\0\0" + directory((2, 2, 8, 426)) + b"Rev0182\0"
    save(tmp_path / "in" / name, street, exif=b"Exif\0\0" + block)
    assert turned(tmp_path, name)[0]["Ricoh:FirmwareVersion"] == "Rev0182"


def test_the_unturned_preview_is_erased_and_sizes_are_the_copys(tmp_path, street):
    preview = save(tmp_path / "preview.jpg", street[::8, ::8])
    original = save(tmp_path / "in/a.jpg", np.rot90(street))
    set_tags(original, f"-ThumbnailImage<={preview}", "-Orientation#=6", "-ExifImageWidth=256")
    assert preview.read_bytes() in original.read_bytes()
    tags, _ = turned(tmp_path)
    assert not [tag for tag in tags if tag.startswith("IFD1") or "Orientation" in tag]
    assert tags["ExifIFD:ExifImageWidth"] == 512
    assert preview.read_bytes()[-200:] not in (tmp_path / "out/panoramas/a.jpg").read_bytes()


def test_a_cardboard_eye_is_dropped_with_its_tags(tmp_path, street):
    google = 'xmlns:GImage="http://ns.google.com/photos/1.0/image/"'
    extension = packet(f'{google} GImage:Data="{"QUJD" * 99}" dc:format="extended"')
    md5 = hashlib.md5(extension).hexdigest().upper()
    note = f'xmlns:xmpNote="http://ns.adobe.com/xmp/note/" xmpNote:HasExtendedXMP="{md5}"'
    header = b"http://ns.adobe.com/xmp/extension/\0" + md5.encode() + struct.pack(">LL", len(extension), 0)
    announced = packet(f'{google} GImage:Mime="image/jpeg" {note}')
    save(tmp_path / "in/a.jpg", street, extra=standard(announced) + segment(header + extension))
    tags, said = turned(tmp_path)
    assert not [tag for tag in tags if "GImage" in tag or "xmpNote" in tag]
    assert tags["XMP-dc:Format"] == "extended"
    assert "Dropped a second eye from 1 of the turned copies, such as a.jpg" in said


@pytest.mark.parametrize(
    ("announcement", "what"),
    [
        ('xmlns:hdrgm="http://ns.adobe.com/hdr-gain-map/1.0/" hdrgm:Version="1.0"', "gain map"),
        ("", "second picture"),
    ],
)
def test_a_second_picture_is_dropped_with_its_tags(tmp_path, street, announcement, what):
    (tmp_path / "in").mkdir()
    container = '<C:Directory xmlns:C="http://ns.google.com/photos/1.0/container/"><rdf:Seq/></C:Directory>'
    pictures = {"save_all": True, "append_images": [Image.fromarray(street[::4, ::4, 0])]}
    Image.fromarray(street).save(
        tmp_path / "in/a.jpg", "MPO", xmp=packet(announcement, container), **pictures
    )
    assert exiftool(tmp_path / "in/a.jpg")["MPF0:NumberOfImages"] == 2
    tags, said = turned(tmp_path)
    assert not [
        tag for tag in tags if tag.startswith(("MP", "XMP-hdrgm")) or ("Directory" in tag and "XMP" in tag)
    ]
    assert f"Dropped a {what}" in said


def test_two_packets_become_one(tmp_path, street):
    editors = xmp().replace(b"kept", b"the editor's")
    save(tmp_path / "in/a.jpg", street, extra=standard(editors) + standard(packet(PoseHeadingDegrees=40)))
    tags, _ = turned(tmp_path)
    assert (tags["XMP-GPano:PoseHeadingDegrees"], tags["XMP-dc:Source"]) == (130, "the editor's")
    assert (tmp_path / "out/panoramas/a.jpg").read_bytes().count(b"<x:xmpmeta") == 1


def test_a_packet_that_outgrows_its_segment_loses_nothing(tmp_path, street):
    history = "é" * (length := (65_500 - len(packet('dc:format=""'))) // 2)
    save(tmp_path / "in/a.jpg", street, xmp=packet(f'dc:format="{history}"'))
    tags, _ = turned(tmp_path)
    assert (tags["XMP-dc:Format"], tags["XMP-dc:Source"]) == ("é" * length, "kept")
    assert b'GPano:FullPanoWidthPixels="512"' in Image.open(tmp_path / "out/panoramas/a.jpg").info["xmp"]


@pytest.mark.parametrize("seed", range(4))
def test_damaged_metadata_never_costs_the_panorama(tmp_path, street, seed):
    exif, random = Image.Exif(), np.random.default_rng(seed)
    exif.update({Base.ImageDescription: '"TrueHeading": 1', IFD.GPSInfo: {GPS.GPSImgDirection: 3.5}})
    exif[IFD.Exif] = {Base.ExifImageWidth: 512}

    def damaged(content, start):
        content = np.frombuffer(content, np.uint8).copy()
        content[random.integers(start, len(content), 3)] = random.integers(0, 256, 3)
        return content[: None if random.random() < 0.7 else random.integers(start, len(content))].tobytes()

    rich = xmp(elements=True, SourcePhotosCount=2).replace(
        b"kept", b"<rdf:Bag><rdf:li>&amp;</rdf:li></rdf:Bag>"
    )
    names = [f"{number}.jpg" for number in range(25)]
    for name in names:
        save(tmp_path / "in" / name, street[::2, ::2], exif=damaged(exif.tobytes(), 6), xmp=damaged(rich, 0))
    assert export(tmp_path, names, turned=True).skipped == {}


def test_radiance_keeps_its_exposure_and_primaries(tmp_path, street):
    lines = b"EXPOSURE=2.5\nPRIMARIES= 0.68 0.32 0.265 0.69 0.15 0.06 0.3127 0.329\n"
    content = cv2.imencode(".hdr", street.astype(np.float32))[1].tobytes()
    (tmp_path / "in").mkdir()
    (tmp_path / "in/a.hdr").write_bytes(content.replace(b"\n\n", b"\n" + lines + b"\n", 1))
    tags, _ = turned(tmp_path, "a.hdr")
    assert (tags["Radiance:Exposure"], tags["Radiance:ColorPrimaries"][:4]) == (2.5, "0.68")
    light = cv2.imread(tmp_path / "out/panoramas/a.hdr", cv2.IMREAD_UNCHANGED)
    assert np.array_equal(light, np.roll(street, -128, axis=1))


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.webp", "a.tif"])
def test_what_is_made_for_publishing_holds_nothing_private(tmp_path, street, name):
    assert b"SECRET" in private(tmp_path / "in" / name, street).read_bytes()
    export(tmp_path, [name], thumbnails=True, viewer="pannellum")
    assert [file.split("/")[0] for file in files(tmp_path / "out")] == [
        "index.html",
        "pannellum.json",
        "panoramas",
        "thumbnails",
    ]
    for file in (tmp_path / "out").rglob("*.*"):
        assert b"SECRET" not in file.read_bytes()
        assert tmp_path.name.encode() not in file.read_bytes()
    for file in files(tmp_path / "out")[2:]:
        assert not [tag for tag in exiftool(tmp_path / "out" / file) if "GPS" in tag or "IFD" in tag]


@pytest.mark.parametrize("asked", [["both"], ["turned", "viewer"], ["viewer", "turned"]])
def test_the_tour_stands_apart_from_copies_that_keep_everything(tmp_path, street, asked):
    private(tmp_path / "in/a.jpg", street)
    for each in asked:
        outcome = export(
            tmp_path, ["a.jpg"], turned=each != "viewer", viewer=None if each == "turned" else "pannellum"
        )
    out, said = tmp_path / "out", "\n".join(outcome.summary())
    assert f"upload the folder {out / 'tour'}, and nothing around it" in said
    assert "1 with a GPS position" in said
    assert files(out / "tour") == ["index.html", "pannellum.json", "panoramas/a.jpg", "thumbnails/a.jpg"]
    assert "Upload only" in (out / "index.html").read_text()
    assert "Upload only" not in (out / "tour/index.html").read_text()
    assert scenes(out / "tour/pannellum.json") == {"a.jpg": "panoramas/a.jpg"}
    assert scenes(out / "pannellum.json") == {"a.jpg": "tour/panoramas/a.jpg"}
    assert b"SECRET" not in (out / "tour/panoramas/a.jpg").read_bytes()
    kept = {str(value) for value in exiftool(out / "panoramas/a.jpg").values()}
    assert set(PRIVATE.values()) <= kept


@pytest.mark.parametrize(
    ("attributes", "located"), [(f'{DJI} drone-dji:GpsLatitude="+51.5"', True), ("", False)]
)
def test_the_summary_knows_a_position_held_only_in_xmp(tmp_path, street, attributes, located):
    save(tmp_path / "in/a.jpg", street, xmp=packet(attributes))
    assert ("GPS position" in turned(tmp_path)[1]) == located
