import pytest

from whichway.config.loading import load_config
from whichway.errors import WhichwayError
from whichway.workflow.unsorted import list_unsorted

SKYBOX = [f"box/{face}.jpg" for face in ("pz", "px", "nz", "nx", "py", "ny")]


@pytest.fixture
def listed(tmp_path):
    for name in ["a/day/1.jpg", "a/day/up/2.jpg", "a/day/notes.pdf", "b/day/1.jpg", "b/3.jpg", *SKYBOX]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    (tmp_path / "link.jpg").symlink_to(tmp_path / "b/3.jpg")
    return lambda *names: list_unsorted(load_config({"unsorted": [tmp_path / n for n in names]}).unsorted, 64)


@pytest.mark.parametrize(
    ("given", "paths"),
    [
        (["a/day"], ["1.jpg", "up/2.jpg"]),
        (["a/day", "a/day/"], ["1.jpg", "up/2.jpg"]),
        (["b/3.jpg"], ["3.jpg"]),
        (["link.jpg"], ["link.jpg"]),
        (["a/day", "b/3.jpg"], ["3.jpg", "day/1.jpg", "day/up/2.jpg"]),
        (["a/day/1.jpg", "a/day"], ["day/1.jpg", "day/up/2.jpg"]),
        (["a/day", "b/day"], ["a/day/1.jpg", "a/day/up/2.jpg", "b/day/1.jpg"]),
        (SKYBOX, ["pz.jpg"]),
    ],
)
def test_paths_are_distinct_and_no_longer_than_needed(listed, given, paths):
    source = listed(*given)
    assert [image.path for image in source.images] == paths
    assert all((source.roots[path] / path).is_file() for path in paths)


@pytest.mark.parametrize(
    ("given", "cause"), [("a/day/notes.pdf", "extension"), ("gone.jpg", "does not exist")]
)
def test_what_is_no_image_is_named(listed, given, cause):
    with pytest.raises(WhichwayError, match=cause):
        listed(given)
