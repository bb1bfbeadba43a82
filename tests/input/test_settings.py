import pytest

from whichway.config.loading import load_config, read_settings
from whichway.errors import WhichwayError


def settings(folder, text):
    (folder / "mine.yaml").write_text(text)
    return read_settings(folder / "mine.yaml")


@pytest.mark.parametrize("text", ["seed: 1\nmirror: no\n'seed': 2", "views: {count: 12,\n\n  count: 8}"])
def test_a_key_given_twice_is_refused(tmp_path, text):
    with pytest.raises(WhichwayError, match=r"mine.yaml, line 3: \w+ is already set in line 1"):
        settings(tmp_path, text)


def test_a_merged_key_can_be_overridden(tmp_path):
    text = "a: {b: &b {<<: {x: 1, y: 1}, x: 2}}\nc: {<<: *b, y: 3}"
    assert settings(tmp_path, text) == {"a": {"b": {"x": 2, "y": 1}}, "c": {"x": 2, "y": 3}}


@pytest.mark.parametrize("text", ["# seed: 1\n", "canonical:\n  # modes: 3\n"])
def test_what_is_commented_out_changes_nothing(tmp_path, text):
    assert load_config(settings(tmp_path, text)) == load_config()


def test_an_exponent_makes_a_number(tmp_path):
    config = load_config(settings(tmp_path, "definitions: {paper: {learner: {options: {tolerance: 1e-4}}}}"))
    assert config.definitions["paper"].learner.options["tolerance"] == 0.0001
