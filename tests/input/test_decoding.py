import base64
import struct
import zlib

import cv2
import numpy as np
import pytest
import tifffile
from PIL import Image, ImageCms

from pictures import difference, save, texture
from whichway.errors import UnusableImageError, WhichwayError
from whichway.io import decoding
from whichway.io.decoding import as_image, read_photo

PHOTO = texture(width=192, height=128, blobs=8)
GREY = np.repeat(PHOTO[..., :1], 3, axis=2)
FORMATS = ["jpg", "png", "webp", "tif", "avif", "bmp"]
# How each EXIF orientation stores an upright image, from the standard's table of first rows and columns.
STORED = {
    1: PHOTO,
    2: PHOTO[:, ::-1],
    3: PHOTO[::-1, ::-1],
    4: PHOTO[::-1],
    5: PHOTO.swapaxes(0, 1),
    6: PHOTO.swapaxes(0, 1)[::-1],
    7: PHOTO.swapaxes(0, 1)[::-1, ::-1],
    8: PHOTO.swapaxes(0, 1)[:, ::-1],
}
# 64x64, red on the left and blue on the right. The decoder that we ship cannot write one.
HEIC = """
AAAAHGZ0eXBoZWljAAAAAG1pZjFoZWljbWlhZgAAAVZtZXRhAAAAAAAAACFoZGxyAAAAAAAAAABwaWN0AAAAAAAAAAAAAAAAAAAAACJpbG9j
AAAAAERAAAEAAQAAAAABegABAAAAAAAAAC8AAAAjaWluZgAAAAAAAQAAABVpbmZlAgAAAAABAABodmMxAAAAAA5waXRtAAAAAAABAAAA1mlw
cnAAAAC3aXBjbwAAAHhodmNDAQNwAAAAkAAAAAAAHvAA/P34+AAADwNgAAEAGEABDAH//wNwAAADAJAAAAMAAAMAHroCQGEAAQArQgEBA3AA
AAMAkAAAAwAAAwAeoCCBBZbqSSmubgIaDAgAAAMAyAAAAwAIQGIAAQAHRAHBcrAiQAAAABNjb2xybmNseAABAA0ABoAAAAAUaXNwZQAAAAAA
AABAAAAAQAAAABBwaXhpAAAAAAMICAgAAAAXaXBtYQAAAAAAAAABAAEEgQIDBAAAADdtZGF0AAAAKygBrw7gNIMBydf8ArX//4C0ch/Yvox5
P/nVV2n+3Tp//9aHv/pxMJ/jI/w=
"""


@pytest.mark.parametrize("suffix", FORMATS)
def test_every_format_gives_the_same_picture_whatever_its_extension(tmp_path, suffix):
    path = save(tmp_path / f"a.{suffix}", PHOTO).rename(tmp_path / "misnamed.JPG")
    assert difference(read_photo(path), PHOTO) < 3


def test_heic(tmp_path):
    (tmp_path / "a.heic").write_bytes(base64.b64decode(HEIC))
    photo = read_photo(tmp_path / "a.heic", 32)
    assert np.allclose(photo[16, [4, 28]], [[255, 0, 0], [0, 0, 255]], atol=8)


@pytest.mark.parametrize(
    ("name", "stored", "expected"),
    [
        ("grey.jpg", Image.fromarray(GREY[..., 0]), GREY),
        ("cmyk.jpg", Image.fromarray(PHOTO).convert("CMYK"), PHOTO),
        ("palette.png", Image.fromarray(GREY).quantize(method=Image.Quantize.MEDIANCUT), GREY),
        ("alpha.png", Image.fromarray(PHOTO).convert("RGBA"), PHOTO),
        ("clear.png", Image.new("RGBA", (192, 128)), np.full_like(PHOTO, 255)),
        ("deep.png", GREY[..., 0].astype(np.uint16) * 257, GREY),
        ("deep.tif", (GREY[..., 0].astype(np.uint16) * 256).astype(">u2"), GREY),
    ],
)
def test_pixel_formats(tmp_path, name, stored, expected):
    assert difference(read_photo(save(tmp_path / name, stored)), expected) < 1


def test_a_colour_profile_is_applied(tmp_path):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = profile.replace(b"rXYZ", b"....").replace(b"bXYZ", b"rXYZ").replace(b"....", b"bXYZ")
    assert difference(read_photo(save(tmp_path / "a.png", PHOTO[..., ::-1], icc_profile=swapped)), PHOTO) < 1
    assert difference(read_photo(save(tmp_path / "b.png", PHOTO, icc_profile=b"damaged")), PHOTO) == 0


def test_a_profile_is_judged_by_what_it_does_and_not_by_its_name(tmp_path):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    curve = profile.index(b"para\0\0\0\0")
    linear = profile[: curve + 8] + struct.pack(">HHi", 0, 0, 1 << 16) + profile[curve + 16 :]
    grey = np.full((8, 8, 3), 55, np.uint8)
    assert np.allclose(read_photo(save(tmp_path / "a.png", grey, icc_profile=linear)), 128, atol=1)
    assert np.array_equal(read_photo(save(tmp_path / "b.png", PHOTO, icc_profile=profile)), PHOTO)


def test_a_heifs_nclx_box_is_applied(tmp_path):
    content = base64.b64decode(HEIC)
    (tmp_path / "plain.heic").write_bytes(content)
    (tmp_path / "linear.heic").write_bytes(content.replace(b"nclx\0\1\0\x0d", b"nclx\0\1\0\x08"))
    plain, linear = (read_photo(tmp_path / name, 1)[0, 0] for name in ("plain.heic", "linear.heic"))
    assert np.allclose(plain[::2], 128, atol=3)
    assert np.allclose(linear[::2], 188, atol=3)


@pytest.mark.parametrize(
    ("primaries", "curve", "stored", "expected"),
    [
        (12, 13, (234, 51, 35), (255, 0, 0)),  # sRGB's red in Display P3
        (9, 8, (160, 18, 4), (255, 0, 0)),  # and in linear BT.2020
        (9, 16, (97, 97, 97), (100, 100, 100)),  # PQ's 38% is 26 nits, where white is 203
        (9, 18, (97, 97, 97), (118, 118, 118)),  # HLG's 38% is an 18% grey card
    ],
)
def test_nclx_colour_spaces(primaries, curve, stored, expected):
    picture = Image.new("RGB", (2, 2), stored)
    picture.info["nclx_profile"] = {"color_primaries": primaries, "transfer_characteristics": curve}
    assert np.allclose(as_image(picture), expected, atol=5)


@pytest.mark.parametrize(
    ("resolution", "stored"),
    [
        ("+Y 128 +X 192", STORED[4]),
        ("-Y 128 -X 192", STORED[2]),
        ("+X 192 -Y 128", STORED[5]),
        ("+X 192 +Y 128", STORED[8]),
    ],
)
@pytest.mark.parametrize("xyze", [False, True])
def test_radiance_in_any_order_and_in_xyz(tmp_path, resolution, stored, xyze):
    def content(image):
        return cv2.imencode(".hdr", np.ascontiguousarray(image[..., ::-1], np.float32))[1].tobytes()

    to_xyz = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
    pixels = content(stored @ to_xyz.T if xyze else stored).split(b"\n", 4)[4]
    header = f"#?RADIANCE\nFORMAT=32-bit_rle_{'xyze' if xyze else 'rgbe'}\n\n{resolution}\n"
    (tmp_path / "a.hdr").write_bytes(header.encode() + pixels)
    (tmp_path / "plain.hdr").write_bytes(content(PHOTO))
    assert difference(read_photo(tmp_path / "a.hdr"), read_photo(tmp_path / "plain.hdr")) < 1


@pytest.mark.parametrize("options", [{}, {"bigtiff": True}, {"byteorder": ">"}, {"compression": "zlib"}])
def test_a_float_tiff(tmp_path, options):
    light = (PHOTO / 255).astype(np.float32) ** 2.2 * 30
    cv2.imwrite(tmp_path / "a.hdr", light[..., ::-1])
    for values, expected in [
        (light, read_photo(tmp_path / "a.hdr")),
        (PHOTO / 255, PHOTO),
        (GREY[..., 0] / np.float32(255), GREY),
    ]:
        tifffile.imwrite(
            tmp_path / "a.tif", values, photometric="rgb" if values.ndim == 3 else None, **options
        )
        assert difference(read_photo(tmp_path / "a.tif"), expected) < 1
    tifffile.imwrite(tmp_path / "a.tif", light.astype(np.float16), photometric="rgb", **options)
    with pytest.raises(UnusableImageError, match="half floats"):
        read_photo(tmp_path / "a.tif")


@pytest.mark.parametrize("suffix", FORMATS[:5])
@pytest.mark.parametrize("orientation", STORED)
def test_orientation(tmp_path, suffix, orientation):
    exif = Image.Exif()
    exif[274] = orientation
    path = save(tmp_path / f"a.{suffix}", STORED[orientation], exif=exif)
    assert difference(read_photo(path, 64), cv2.resize(PHOTO, (96, 64))) < 3


@pytest.mark.parametrize("suffix", ["jpg", "png"])
def test_damaged_exif_does_not_lose_the_image(tmp_path, suffix):
    path = save(tmp_path / f"a.{suffix}", PHOTO, exif=b"Exif\0\0not a directory")
    assert difference(read_photo(path), PHOTO) < 3


def test_hdr_is_tone_mapped_alike_at_any_exposure(tmp_path):
    light = (PHOTO[..., ::-1] / 255).astype(np.float32) ** 2.2
    cv2.imwrite(tmp_path / "dim.hdr", light / 100)
    cv2.imwrite(tmp_path / "bright.hdr", light * 100)
    dim, bright = read_photo(tmp_path / "dim.hdr"), read_photo(tmp_path / "bright.hdr")
    assert difference(dim, bright) < 1
    assert np.corrcoef(dim.ravel(), PHOTO.ravel())[0, 1] > 0.98
    assert 90 < dim.mean() < 140


def test_reduced_decoding_shifts_nothing_and_never_enlarges(tmp_path):
    path = save(tmp_path / "a.jpg", texture(width=1001, height=601))
    reference = np.array(Image.open(path).resize((100, 60)))
    assert difference(read_photo(path, 60), reference) < 1.5
    assert read_photo(path, 2000).shape == (601, 1001, 3)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("suffix", [*FORMATS, "hdr"])
@pytest.mark.parametrize("kept", [0.01, 0.5, 0.9])
def test_a_truncated_file_is_named(tmp_path, suffix, kept):
    path = tmp_path / f"a.{suffix}"
    cv2.imwrite(path, PHOTO) if suffix == "hdr" else save(path, PHOTO)
    path.write_bytes(path.read_bytes()[: int(kept * path.stat().st_size)])
    with pytest.raises(UnusableImageError, match="damaged"):
        read_photo(path, 16)


@pytest.mark.parametrize(
    ("content", "reason"), [(b"", "empty"), (b"<html>", "not an image"), (None, "No such")]
)
def test_other_unusable_files(tmp_path, content, reason):
    if content is not None:
        (tmp_path / "a.jpg").write_bytes(content)
    with pytest.raises(UnusableImageError, match=reason):
        read_photo(tmp_path / "a.jpg")


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize(("width", "reason"), [(21_000, "damaged"), (26_000, "limit"), (100_000, "limit")])
def test_the_pixel_limit_is_judged_from_the_header(tmp_path, width, reason):
    content = save(tmp_path / "a.png", PHOTO[..., 0]).read_bytes()
    header = b"IHDR" + struct.pack(">II", width, width // 2) + content[24:29]
    (tmp_path / "a.png").write_bytes(
        content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:60]
    )
    with pytest.raises(UnusableImageError, match=reason):
        read_photo(tmp_path / "a.png")


def test_the_size_limit(tmp_path):
    with save(tmp_path / "a.jpg", PHOTO).open("ab") as file:
        file.truncate(decoding.MAX_FILE_BYTES + 1)
    with pytest.raises(UnusableImageError, match="2 GiB"):
        read_photo(tmp_path / "a.jpg")


@pytest.mark.parametrize(
    "image",
    [GREY[..., 0], GREY[..., :1], GREY / 255, GREY.astype(int), GREY * np.uint16(257), Image.fromarray(GREY)],
)
def test_images_in_memory(image):
    assert np.array_equal(as_image(image), GREY)
    assert as_image(image).dtype == np.uint8


@pytest.mark.parametrize("image", [PHOTO * 1.0, PHOTO * np.nan, PHOTO.transpose(2, 0, 1), PHOTO[:0], "a.jpg"])
def test_ambiguous_arrays_are_refused(image):
    with pytest.raises(WhichwayError):
        as_image(image)


def test_the_callers_picture_is_left_alone(tmp_path):
    picture = Image.open(save(tmp_path / "a.png", Image.fromarray(PHOTO).quantize()))
    assert as_image(picture).shape == PHOTO.shape
    assert picture.mode == "P"
