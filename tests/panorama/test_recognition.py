"""Each kind of file that 360° cameras and downloaders write is read right, or called by its name."""

import cv2
import numpy as np
import OpenEXR
import pytest

import whichway
from awkward import cylinder, dual_fisheye, faces, noisy, other_eye, resized, sphere, tiled, with_segment
from pictures import band_tags, difference, save, xmp
from whichway.errors import PhotoError, UnusableImageError
from whichway.io.array_files import content_digest
from whichway.io.decoding import read_photo
from whichway.io.files import image_digest
from whichway.io.given import given_images
from whichway.io.listing import list_images
from whichway.panorama import reading
from whichway.panorama.identity import identify
from whichway.panorama.projection import level
from whichway.panorama.reading import full_sphere, read_panorama
from whichway.panorama.recognition import layout_of
from whichway.panorama.views import view

varied = pytest.mark.parametrize(
    ("seed", "width", "noise"), [(0, 512, 0), (1, 832, 3), (2, 1200, 1), (3, 420, 2)]
)


def assert_read(path, seed, kind, note="", rows=slice(None), columns=slice(None), within=2):
    """Every reader gives the plain panorama, where the file shows it."""
    identity, layout = identify(path), layout_of(path)
    assert layout.kind == kind
    assert note in identity.note if note else not identity.note
    small = lambda image: cv2.resize(image, (128, 64), interpolation=cv2.INTER_AREA)[rows, columns]  # noqa: E731
    for read in (
        identity.preview,
        read_panorama(path, 256),
        read_panorama(path, 700),
        full_sphere(path, layout),
    ):
        assert read.shape[1] == 2 * read.shape[0]
        assert difference(small(read), small(sphere(seed))) < within


@varied
def test_a_plain_sphere(tmp_path, seed, width, noise):
    assert_read(save(tmp_path / "a.jpg", noisy(sphere(seed, width), noise)), seed, "sphere")


@varied
@pytest.mark.parametrize("hardship", ["exposure step", "dark", "night sky", "nadir logo", "featureless seam"])
def test_a_hard_panorama_is_still_read_whole(tmp_path, seed, width, noise, hardship):
    panorama, height = noisy(sphere(seed, width), noise).astype(float), width // 2
    if hardship == "exposure step":
        panorama *= np.linspace(0.65, 1.1, width)[:, None]
    elif hardship == "dark":
        panorama *= 0.12
    elif hardship == "night sky":
        panorama *= np.linspace(-3, 5, height).clip(0, 0.5)[:, None, None]
    elif hardship == "nadir logo":
        panorama[-height // 7 :] = 0
        panorama[-height // 10 : -height // 20, :: width // 40] = 255 * (seed % 2)
    else:
        wall = cv2.blur(panorama[:, :1], (1, height // 5))
        panorama[:, : width // 16] = panorama[:, -width // 16 :] = wall
    path = save(tmp_path / "a.jpg", panorama.clip(0, 255).astype(np.uint8))
    assert difference(identify(path).preview, resized(read_photo(path), 512, 256)) < 3
    assert layout_of(path).parts == ((0, 0, width, height),)


@varied
@pytest.mark.parametrize(("radius", "turn_deg", "surround"), [(1, 0, 0), (0.85, 90, 14), (1.05, 37, 5)])
def test_dual_fisheye(tmp_path, seed, width, noise, radius, turn_deg, surround):
    frame = dual_fisheye(sphere(seed), width // 2, radius, turn_deg, surround)
    video = np.pad(frame, ((0, width // 16), (0, 0), (0, 0)), constant_values=surround)
    for image in (frame, video, np.rot90(frame)):
        path = save(
            tmp_path / "a.jpg", noisy(image, noise), xmp=xmp(ProjectionType="equirectangular") * (seed % 2)
        )
        with pytest.raises(UnusableImageError, match="unstitched dual fisheye; stitch it first"):
            identify(path)


@varied
def test_half_a_circle_and_wide_views_are_photos_unless_the_user_insists(tmp_path, seed, width, noise):
    half = resized(sphere(seed)[64:192, :256], width, width // 2)
    views = [
        view(sphere(seed), 0, 90, (width, round(width / shape))) for shape in (2, 1, 4 / 3, 3 / 2, 16 / 9, 3)
    ]
    for image in (half, *views):
        path = save(tmp_path / "a.jpg", noisy(image, noise))
        with pytest.raises(PhotoError, match="--as panorama"):
            identify(path)
        with pytest.raises(PhotoError):
            whichway.views(path)
        assert np.array_equal(identify(path, trusted=True).preview, read_panorama(path, 512))
        assert len(whichway.views(path, 2, kind="panorama")) == 2


def test_a_guess_is_never_silent():
    """From a closed seam to an open one, answers pass through doubt on either side."""
    closed, answers = sphere(1), []
    half = resized(closed[64:192, :256], 512, 256)
    for share in np.linspace(0, 1, 41):
        try:
            note = identify(cv2.addWeighted(closed, 1 - share, half, share, 0)).note
            answers.append("doubtful panorama" if note else "panorama")
        except PhotoError as error:
            answers.append("doubtful photo" if error.doubtful else "photo")
    assert list(dict.fromkeys(answers)) == ["panorama", "doubtful panorama", "doubtful photo", "photo"]


@varied
@pytest.mark.parametrize(
    "margins", [(0, 0.23, 0, 0.23), (0, 0.08, 0, 0.23), (0.05, 0.05, 0.1, 0.1), (0, 0, 0.06, 0.06)]
)
def test_black_padding_is_cropped(tmp_path, seed, width, noise, margins):
    left, right, top, bottom = (
        round(share * size) for share, size in zip(margins, [width] * 2 + [width // 2] * 2, strict=True)
    )
    path = save(
        tmp_path / "a.jpg", np.pad(noisy(sphere(seed, width), noise), ((top, bottom), (left, right), (0, 0)))
    )
    assert_read(path, seed, "sphere", "padding")
    assert layout_of(path).parts == ((left, top, left + width, top + width // 2),)


@varied
def test_a_last_tile_that_repeats_the_first_is_cropped(tmp_path, seed, width, noise):
    wrapped = np.pad(noisy(sphere(seed, width), noise), ((0, 0), (0, width // 13), (0, 0)), "wrap")
    assert_read(
        save(tmp_path / "a.jpg", np.pad(wrapped, ((0, width // 9), (0, 0), (0, 0)))),
        seed,
        "sphere",
        "padding",
    )


@varied
@pytest.mark.parametrize(("axis", "squeezed"), [(0, False), (1, False), (0, True), (1, True)])
def test_a_stereo_pair_is_read_from_one_eye(tmp_path, seed, width, noise, axis, squeezed):
    eye = sphere(seed, width)
    pair = np.concatenate([eye, other_eye(eye, seed + 0.5)], axis)
    path = save(tmp_path / "a.jpg", noisy(resized(pair, 2 * width, width) if squeezed else pair, noise))
    assert_read(path, seed, "stereo pair", "one eye")
    first, second = layout_of(path).parts
    assert first.size == second.size
    assert (second.top, second.left)[axis] == (first.bottom, first.right)[axis]


def test_a_pair_of_half_spheres_is_named():
    eye = sphere(1)
    with pytest.raises(PhotoError, match="a stereo pair of photos, or of half spheres"):
        identify(np.hstack([eye[:, :256], other_eye(eye, 1)[:, :256]]))


@varied
@pytest.mark.parametrize(
    "rows",
    [".U.. LFRB .D..", "...U RBLF ...D", ".U. LFR .D. .b.", "FRBLUD", "RLUDFB", "F B R L u d", "RLU DFB"],
)
def test_a_cube_map(tmp_path, seed, width, noise, rows):
    squares = {name: noisy(face, noise) for name, face in faces(sphere(seed), width // 3).items()}
    assert_read(
        save(tmp_path / "a.jpg", tiled(squares, rows, 255 * (seed % 2))), seed, "cube map", "cube map"
    )


@varied
def test_a_cube_map_that_fits_in_no_one_order_is_refused(tmp_path, seed, width, noise):
    squares = faces(sphere(seed), width // 3)
    squares["R"], squares["B"] = squares["R"][::-1], np.rot90(squares["B"])
    with pytest.raises(UnusableImageError, match="a cube map whose faces fit together in no one order"):
        identify(save(tmp_path / "a.jpg", noisy(tiled(squares, "FURDBL"), noise)))
    with pytest.raises(UnusableImageError, match="a cube map whose"):
        identify(tiled(squares, ".U.. FBRL .D..", 255))
    assert "band" in identify(tmp_path / "a.jpg", trusted=True).note


@varied
@pytest.mark.parametrize(
    "names",
    [
        [f"spot_skybox{k}_sami" for k in (2, 3, 4, 1, 0, 5)],
        ["pz", "px", "nz", "nx", "py", "ny"],
        [f"Hall_{k}" for k in "FRBLUD"],
    ],
)
def test_six_files_are_one_skybox(tmp_path, seed, width, noise, names):
    squares = faces(sphere(seed), width // 3)
    squares["U"], squares["D"] = np.rot90(squares["U"], seed), np.rot90(squares["D"], -seed)
    files = [
        save(tmp_path / f"{name}.jpg", noisy(face, noise))
        for name, face in zip(names, squares.values(), strict=True)
    ]
    assert_read(files[0], seed, "cube map", "cube map")
    (listed,), before = list_images(tmp_path).images, image_digest(files[0])
    assert [listed.path] == [files[0].name] == [each.image.name for each in given_images(sorted(files))]
    save(files[3], squares["F"])
    assert list_images(tmp_path).images != [listed]
    assert image_digest(files[0]) != before
    files[3].unlink()
    assert len(list_images(tmp_path).images) == 5


@varied
def test_a_cylinder(tmp_path, seed, width, noise):
    above, below = width // 8 + 9 * seed, width // 7
    tags = band_tags(width, width // 4 - above, above + below) | {"ProjectionType": "cylindrical"}
    path = save(
        tmp_path / "a.jpg", noisy(cylinder(sphere(seed, width), above, below), noise), xmp=xmp(**tags)
    )
    assert_read(path, seed, "cylinder", rows=slice(19, 45))


@varied
def test_a_sweep_has_its_gap_filled(tmp_path, seed, width, noise):
    left, right, rows = width // 100 * seed, width - width // 30, width * 2 // 5
    tags = band_tags(width, 0, rows) | {
        "CroppedAreaLeftPixels": left,
        "CroppedAreaImageWidthPixels": right - left,
    }
    path = save(tmp_path / "a.jpg", noisy(sphere(seed, width)[:rows, left:right], noise), xmp=xmp(**tags))
    assert_read(path, seed, "band", "gap", slice(50), slice(5, 122), within=3)  # its ends lie on whole pixels
    assert difference(identify(path).preview[:200, -12:], sphere(seed)[:200, -12:]) < 25


@varied
@pytest.mark.parametrize("tagged", ["a.xmp", "a.jpg.xmp", "first packet", "second packet", None])
def test_a_band(tmp_path, seed, width, noise, tagged):
    top = width // 12
    bottom = width // 2 - (width // 25 if tagged else top)
    packet, editors = xmp(**band_tags(width, top, bottom - top)), xmp()
    band = noisy(sphere(seed, width)[top:bottom], noise)
    path = save(tmp_path / "a.jpg", band, xmp=packet if tagged == "second packet" else editors)
    listed = list_images(tmp_path)
    if tagged and tagged.endswith("xmp"):
        (tmp_path / tagged).write_bytes(packet)
        assert list_images(tmp_path) != listed
    elif tagged:
        with_segment(path, packet if tagged == "first packet" else editors)
    assert_read(path, seed, "band", "" if tagged else "taken as centred on the horizon", slice(12, 52))


@varied
def test_a_tilt_in_the_first_of_two_packets(tmp_path, seed, width, noise):
    path = save(tmp_path / "a.jpg", noisy(level(sphere(seed, width), -25, 0), noise), xmp=xmp())
    assert_read(with_segment(path, xmp(PosePitchDegrees=25)), seed, "sphere")
    assert difference(read_panorama(path, 512, tilt_deg=(0, 0)), level(sphere(seed), -25, 0)) < 4


@varied
def test_a_sphere_stretched_to_a_video_frame(tmp_path, seed, width, noise):
    path = save(tmp_path / "a.jpg", noisy(resized(sphere(seed), width, round(width * 9 / 16)), noise))
    assert_read(path, seed, "sphere", "stretched")


@pytest.mark.parametrize("kind", [np.float16, np.float32])
def test_openexr(tmp_path, kind):
    light = ((sphere(0) / 255) ** 2.2 * 40).astype(kind)
    cv2.imwrite(tmp_path / "a.hdr", light[..., ::-1].astype(np.float32))
    light[3, 4], light[5, 6] = np.nan, np.inf
    OpenEXR.File({}, {"RGB": light}).write(str(tmp_path / "a.exr"))
    assert [each.path for each in list_images(tmp_path).images] == ["a.exr", "a.hdr"]
    assert difference(identify(tmp_path / "a.exr").preview, identify(tmp_path / "a.hdr").preview) < 1
    (tmp_path / "a.exr").write_bytes((tmp_path / "a.exr").read_bytes()[:20_000])
    with pytest.raises(UnusableImageError, match="damaged"):
        identify(tmp_path / "a.exr")


def test_content_follows_decoded_pixels_and_tags_but_not_resampling(tmp_path, monkeypatch):
    def content(**tags):
        return identify(
            save(tmp_path / "a.png", sphere(0))
            if not tags
            else save(tmp_path / "a.webp", sphere(0), xmp=xmp(**tags))
        ).content

    assert content() == content_digest(sphere(0))  # orders and splits of earlier runs follow this
    tilted = content(PosePitchDegrees=10)
    assert len({tilted, content(PosePitchDegrees=11), content(PosePitchDegrees=0)}) == 3
    monkeypatch.setattr(
        reading, "level", lambda *given: level(*given) | 1
    )  # as another processor might round
    assert content(PosePitchDegrees=10) == tilted
