"""Each kind of panorama file is exported level and whole, with its front at the centre."""

import cv2
import numpy as np
import pytest
from PIL import Image

from awkward import cylinder, faces, other_eye, resized, sphere, tiled, with_segment
from export.exporting import export, files
from pictures import band_tags, difference, save, xmp
from whichway.io.metadata import gpano_tags, xmp_packet
from whichway.panorama.projection import level
from whichway.panorama.reading import read_panorama
from whichway.panorama.recognition import layout_of
from whichway.panorama.views import view

MIDDLE = np.s_[90:166]  # the rows that every kind shows


def padded(folder, street):
    return save(folder / "a.jpg", np.pad(resized(street, 416, 208), ((0, 48), (0, 96), (0, 0))))


def skybox(folder, street):
    squares = faces(street, 128)
    saved = [save(folder / f"a_skybox{n}_sami.jpg", squares[name]) for n, name in enumerate("ULFRBD")]
    return saved[2]


def sweep(folder, street):
    tags = band_tags(512, 0, 210) | {"CroppedAreaImageWidthPixels": 492, "CroppedAreaLeftPixels": 6}
    return save(folder / "a.jpg", street[:210, 6:498], xmp=xmp(**tags))


def cylindrical(folder, street):
    tags = xmp(ProjectionType="cylindrical", **band_tags(512, 64, 128))
    return save(folder / "a.jpg", cylinder(street, 64, 64), xmp=tags)


def band_with_sidecar(folder, street):
    file = save(folder / "a.jpg", street[20:190])
    file.with_suffix(".xmp").write_bytes(xmp(**band_tags(512, 20, 170)))
    return file


def band_in_two_packets(folder, street):
    return with_segment(save(folder / "a.jpg", street[20:190], xmp=xmp()), xmp(**band_tags(512, 20, 170)))


def tilt_in_two_packets(folder, street):
    return with_segment(save(folder / "a.jpg", level(street, -25, 0), xmp=xmp()), xmp(PosePitchDegrees=25))


KINDS = {
    "cross": lambda folder, street: save(folder / "a.jpg", tiled(faces(street, 128), ".U.. LFRB .D..")),
    "strip": lambda folder, street: save(folder / "a.png", tiled(faces(street, 128), "RLUDFB")),
    "untagged band": lambda folder, street: save(folder / "a.jpg", street[43:213]),
    "stretched": lambda folder, street: save(folder / "a.jpg", resized(street, 512, 288)),
    "stereo": lambda folder, street: save(folder / "a.jpg", np.vstack([street, other_eye(street, 1)])),
    "squeezed stereo": lambda folder, street: save(
        folder / "a.jpg", np.vstack([street[::2], other_eye(street, 1)[::2]])
    ),
} | {
    write.__name__: write
    for write in (
        padded,
        skybox,
        sweep,
        cylindrical,
        band_with_sidecar,
        band_in_two_packets,
        tilt_in_two_packets,
    )
}


@pytest.mark.parametrize("kind", KINDS)
def test_the_front_is_at_the_centre_of_a_level_full_circle(tmp_path, kind):
    name = KINDS[kind](tmp_path / "in", street := sphere(0)).name
    assert export(tmp_path, [name], turned=True, thumbnails=True, viewer="pannellum").skipped == {}
    turned = np.roll(street, -128, axis=1)
    for folder in ("panoramas", "tour/panoramas"):
        read = read_panorama(tmp_path / "out" / folder / name, 512)[MIDDLE]
        errors = [
            difference(read, np.roll(turned, (down, right), (0, 1))[MIDDLE])
            for down, right in [(0, 0), (0, 3), (0, -3), (3, 0), (-3, 0)]
        ]
        assert errors[0] == min(errors) < 6

    scene = Image.open(tmp_path / "out/tour/panoramas" / name)
    tags = gpano_tags(xmp_packet(scene))
    assert int(tags["FullPanoWidthPixels"]) == scene.width == 2 * int(tags["FullPanoHeightPixels"])
    assert scene.height == (170 if "band" in kind else scene.width // 2)
    if "stereo" not in kind:
        assert Image.open(tmp_path / "out/panoramas" / name).size == scene.size
    thumbnail = np.array(Image.open(tmp_path / "out/thumbnails" / name))
    assert difference(thumbnail, view(street, 90, 90, (640, 480))) < 6


@pytest.mark.parametrize("mirror", [False, True])
@pytest.mark.parametrize("axis", [0, 1])
@pytest.mark.parametrize("name", ["a.png", "a.hdr"])
def test_both_eyes_are_turned(tmp_path, name, axis, mirror):
    eyes = [sphere(0), other_eye(sphere(0), 1)]
    (tmp_path / "in").mkdir()
    cv2.imwrite(tmp_path / "in" / name, np.concatenate(eyes, axis).astype("f4" if "hdr" in name else "u1"))
    export(tmp_path, [name], mirrored=True, turned=True, mirror=mirror)
    eyes = [np.roll(eye, -128, axis=1) for eye in eyes]
    expected = np.concatenate([eye[:, ::-1] for eye in eyes[::-1]] if mirror else eyes, axis)
    assert np.array_equal(cv2.imread(tmp_path / "out/panoramas" / name, cv2.IMREAD_UNCHANGED), expected)
    assert b"GPano" not in (tmp_path / "out/panoramas" / name).read_bytes()


def test_a_tilted_hdr_is_levelled_in_linear_light(tmp_path):
    (tmp_path / "in").mkdir()
    cv2.imwrite(tmp_path / "in/a.hdr", level(sphere(0), -25, 0) * np.float32(100))
    (tmp_path / "in/a.xmp").write_bytes(xmp(PosePitchDegrees=25))
    export(tmp_path, ["a.hdr"], turned=True)
    light = cv2.imread(tmp_path / "out/panoramas/a.hdr", cv2.IMREAD_UNCHANGED)
    assert difference(light / 100, np.roll(sphere(0), -128, axis=1)) < 4


@pytest.mark.parametrize("write", [cylindrical, band_with_sidecar, tilt_in_two_packets])
def test_a_file_that_drew_no_note_is_known_by_its_header(tmp_path, write):
    layout = layout_of(file := write(tmp_path, sphere(0)))
    assert layout.note == ""
    assert layout_of(file, plain=True) == layout


def test_an_hdr_that_must_be_resampled_says_that_its_range_is_lost(tmp_path):
    (tmp_path / "in").mkdir()
    cv2.imwrite(tmp_path / "in/a.hdr", tiled(faces(sphere(0), 128), ".U.. LFRB .D..").astype(np.float32))
    outcome = export(tmp_path, ["a.hdr"], turned=True)
    assert files(tmp_path / "out") == ["panoramas/a.hdr.jpg"]
    assert "Dropped the high dynamic range" in "".join(outcome.summary())
