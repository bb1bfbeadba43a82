import pytest

from whichway.config.places import BUILT_IN, front_phrases, given_names, known_name, read_kinds
from whichway.errors import WhichwayError

SUN360 = """beach cave church coast corridor expo_showroom field forest hotel_room lawn living_room
lobby_atrium mountain museum old_building park plaza_courtyard restaurant ruin shop street subway_station
theater train_interior wharf workshop"""


def kinds_of(tmp_path, text):
    (tmp_path / "places.yaml").write_text(text, encoding="utf-8")
    return read_kinds(tmp_path / "places.yaml")


def test_the_papers_categories_are_known():
    kinds = read_kinds()
    assert [name for name in SUN360.split() if not known_name(name, kinds)] == []
    assert front_phrases("Hotel room", kinds) == kinds["bedroom"].front


def test_a_file_extends_the_kinds_unless_it_says_otherwise(tmp_path):
    text = "places:\n  Wine cellar: {place: a cellar}\n  bedroom: {place: a bedroom, front: a\u00a0window}\n"
    kinds = kinds_of(tmp_path, text)
    assert kinds.keys() == {*read_kinds(), "wine_cellar"}
    assert (kinds["wine_cellar"].symmetry, kinds["bedroom"].symmetry) == ("IV", "II")
    assert kinds["bedroom"].front == ["a window"]
    assert kinds_of(tmp_path, f"extend: false\n{text}").keys() == {"wine_cellar", "bedroom"}


def test_a_copy_of_the_built_in_file_replaces_it(tmp_path):
    kinds = kinds_of(tmp_path, BUILT_IN.read_text().replace("  cave:\n    place: [a cave]\n", ""))
    assert read_kinds().keys() - kinds.keys() == {"cave"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "places: Field required"),
        ("den: {place: a den}", "den: Extra inputs"),
        ("places: {den: {place: a den, frnt: a sofa}}", "den.frnt"),
        ("places: {den: {place: '...'}}", "den.place"),
        ("places: {den: {place: a den, symmetry: II}}", "either a `front` or the symmetry IV"),
        ("places: {den: {place: a den}, Den: {place: a lair}}", "two spellings"),
        ("places: {unknown: {place: a den}}", "cannot name a kind"),
        ("places: {../den: {place: a den}}", "cannot name a kind"),
        ("places: {den: {place: a den, front: a sofa, with cushions}}", "with cushions"),
    ],
)
def test_a_wrong_file_is_refused_with_its_cause(tmp_path, text, cause):
    with pytest.raises(WhichwayError, match=cause):
        kinds_of(tmp_path, text)


def test_labels_outrank_the_common_place():
    labels = {"a": "Living Room", "b": None, "c": "Wine-cellar"}
    assert given_names(read_kinds(), labels, "hallway") == {
        "a": "living_room",
        "b": "corridor",
        "c": "wine_cellar",
    }


def test_a_front_without_built_in_words_asks_for_some():
    with pytest.raises(WhichwayError, match="--front 'forest=a window'"):
        front_phrases("forest", read_kinds())
