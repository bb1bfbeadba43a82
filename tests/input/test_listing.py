import os

import pytest

from whichway.errors import WhichwayError
from whichway.io.listing import list_images


def folder(root, *paths):
    for path in paths:
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(b"abc")
    return root


def categories(root):
    return {image.path: image.category for image in list_images(root).images}


def test_the_first_folder_is_the_category(tmp_path):
    expected = {
        "a.jpg": "tour",
        "indoor/a.jpg": "indoor",
        "others/a.jpg": "others",
        "street/2024/a.JPEG": "street",
        "street/a.jpg": "street",
        "street/a.png": "street",
        "é 街 {x} $HOME/'a\" b'.HeIc": "é 街 {x} $HOME",
    }
    root = folder(tmp_path / "tour", *expected)
    assert list(categories(root).items()) == list(expected.items())
    assert list_images(root).images[0][2:] == (3, (root / "a.jpg").stat().st_mtime_ns)


def test_sun360(tmp_path):
    expected = {
        "indoor/bedroom/a.jpg": "bedroom",
        "indoor/church/a.jpg": "indoor_church",
        "outdoor/church/a.jpg": "outdoor_church",
    }
    unsorted = ["indoor/others/a.jpg", "others/a.jpg"]
    folder(tmp_path, *expected, *unsorted)
    assert categories(tmp_path) == expected
    assert [path for path, _ in list_images(tmp_path).skipped] == unsorted
    assert set(categories(tmp_path / "indoor").values()) == {"bedroom", "church"}


def test_only_system_files_and_sidecars_are_left_out_in_silence(tmp_path):
    silent = [".DS_Store", "a/Thumbs.db", "a/._a.jpg", "__MACOSX/a/a.jpg", ".git/a.png", "labels.csv"]
    folder(tmp_path, "a/a.jpg", "a/.b.jpg", "a/raw.dng", *silent)
    os.mkfifo(tmp_path / "a/pipe.jpg")
    listing = list_images(tmp_path)
    assert [image.path for image in listing.images] == ["a/a.jpg"]
    assert [path for path, _ in listing.skipped] == ["a/.b.jpg", "a/pipe.jpg", "a/raw.dng"]


def test_links_are_followed_but_not_in_circles(tmp_path):
    root = folder(tmp_path, "in/a/a.jpg", "elsewhere/b.jpg") / "in"
    (root / "b").symlink_to(tmp_path / "elsewhere")
    (root / "a/link.jpg").symlink_to(tmp_path / "elsewhere/b.jpg")
    (root / "a/gone.jpg").symlink_to(tmp_path / "nothing")
    (root / "a/loop").symlink_to(root)
    assert categories(root) == {"a/a.jpg": "a", "a/link.jpg": "a", "b/b.jpg": "b"}
    assert [path for path, _ in list_images(root).skipped] == ["a/gone.jpg", "a/loop/"]


def test_a_name_that_no_table_can_hold_is_reported(tmp_path):
    try:
        folder(tmp_path, "a.jpg", os.fsdecode(b"caf\xe9.jpg"))
    except OSError:
        pytest.skip("this file system allows only UTF-8 names")
    assert list_images(tmp_path).skipped == [("caf\\xe9.jpg", "its name is not valid UTF-8: rename it")]


def test_a_folder_without_images_is_an_error(tmp_path):
    with pytest.raises(WhichwayError, match="does not exist"):
        list_images(tmp_path / "missing")
    with pytest.raises(WhichwayError, match="no images"):
        list_images(tmp_path)
    with pytest.raises(WhichwayError, match=r"a\.dng \(its extension"):
        list_images(folder(tmp_path, "a.dng"))
