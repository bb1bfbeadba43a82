import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from whichway.config.loading import load_config
from whichway.errors import WhichwayError
from whichway.io.listing import ImageFile
from whichway.workflow.plan import Plan
from whichway.workflow.sources import folder_name, in_batches


def listed(count):
    return [ImageFile(f"a/{number}.jpg", "a", 0, 0) for number in range(count)]


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.integers(1, 300), st.integers(1, 40))
def test_batches_are_small_cover_all_and_a_new_file_changes_one(count, size):
    before, after = in_batches(listed(count), size), in_batches(listed(count + 1), size)
    assert max(map(len, before.values())) <= size
    assert sorted(image for batch in before.values() for image in batch) == sorted(listed(count))
    assert sum(after.get(name) != batch for name, batch in before.items()) <= 1


@settings(derandomize=True, deadline=None)
@given(st.text(min_size=1))
def test_folder_names_are_safe(category):
    name = folder_name(category)
    assert not set(name) & set("/\\{}$'\"<>\n")
    assert name[0] not in ".-"
    assert len(name.encode()) < 255


def test_ordinary_names_are_kept_and_odd_ones_stay_apart():
    assert folder_name("living room") == "living room"
    assert folder_name("a{b") != folder_name("a}b")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"metods": ["paper"]}, "no setting metods. Did you mean 'methods'"),
        ({"views": {"cuont": 8}}, "no setting views.cuont. Did you mean 'count'"),
        ({"export": {"qualty": 8}}, "Did you mean 'quality'"),
        ({"views": {"count": 10}}, "multiple of 4"),
        ({"methods": ["moden"]}, "Did you mean 'modern'"),
        ({"symmetry": "V"}, "symmetry is wrong"),
        ({"definitions": {"paper": {"features": {"hog": 1}}}}, "no feature 'hog'"),
        ({"definitions": {"paper": {"busy_by": "gsit"}}}, "no feature 'gsit'"),
        ({"definitions": {"paper": {"aligner": {"options": {"max_start": 3}}}}}, "Did you mean 'max_starts'"),
        ({"definitions": {"paper": {"learner": {"use": "svn"}}}}, "Did you mean 'svm'"),
        ({"definitions": {"mine": {"featurs": {}}}}, "Did you mean 'features'"),
        ({"features": {"tiny": {"kernel": "rfb"}}}, "kernel 'rfb'"),
    ],
)
def test_a_wrong_setting_is_named(change, message):
    with pytest.raises(WhichwayError, match=message):
        load_config(change)


def test_another_learner_does_not_inherit_the_options_and_saved_settings_load_alike():
    config = load_config({"definitions": {"paper": {"learner": {"use": "ridge"}}}})
    assert config.definition("paper").learner.options == {}
    assert load_config(config.model_dump(mode="json")) == config


@pytest.fixture
def plan(tmp_path):
    for path in ("in/bed/a.jpg", "in/bed/b.jpg", "in/hall/c.jpg", "photos/hotel/p.jpg", "photos/sea/q.jpg"):
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).touch()

    def plan(labels="path\nbed/a.jpg\n", **settings):
        (tmp_path / "labels.csv").write_text(labels)
        return Plan(
            load_config({"panoramas": tmp_path / "in", "labels": tmp_path / "labels.csv"} | settings)
        ).checked()

    return plan


def test_labels_override_folders_and_categories_can_be_left_out(plan):
    planned = plan("path,category\nbed/b.jpg,spa\n", exclude=["hall"])
    assert list(planned.panoramas.categories) == ["bed", "spa"]
    assert [path for path, _ in planned.unlisted("panoramas")] == ["hall/c.jpg"]


def test_photo_categories_map_to_places(plan, tmp_path):
    photos = plan(photos=tmp_path / "photos", photo_places={"hotel": "bed"}).photos
    assert [(image.path, image.category) for image in photos.images] == [("hotel/p.jpg", "bed")]
    assert [path for path, _ in photos.skipped] == ["sea/q.jpg"]


def test_a_site_that_spans_categories_lies_on_one_side(plan):
    splits = set()
    for seed in range(8):
        sides = plan("path,group\nbed/a.jpg,flat\nhall/c.jpg,flat\n", seed=seed).split_labels
        assert sides["bed/a.jpg"].split == sides["hall/c.jpg"].split
        splits.add(sides["bed/a.jpg"].split)
    assert splits == {"train", "test"}


def test_names_that_match_nothing_stop_the_run(plan, tmp_path):
    with pytest.raises(WhichwayError, match=r"no image 'bed/z\.jpg'"):
        plan("path\nbed/z.jpg\n")
    with pytest.raises(WhichwayError, match="Did you mean 'hall'"):
        plan(symmetries={"halll": "II"})
    with pytest.raises(WhichwayError, match="'hotel'"):
        plan(like=tmp_path / "photos")
