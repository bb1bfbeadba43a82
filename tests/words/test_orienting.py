"""Naming and turning, through the Python function and a backbone that knows colours."""

import numpy as np
import pytest

import whichway
from stand_in import PLACES, Colours, room
from whichway.cli.word_summary import word_advice
from whichway.config.loading import load_config
from whichway.features.windows import unit
from whichway.model.naming import alikeness, chances_among
from whichway.symmetry import ONE_AXIS
from workflow.runs import QUICK

YAWS_DEG = np.array([-150, -95, -40, 20, 65, 100, 170, -5])
ROOMS = [room("red", {yaw: "yellow", yaw + 130: "white"}, seed) for seed, yaw in enumerate(YAWS_DEG)]


@pytest.fixture
def orient(tmp_path):
    (tmp_path / "places.yaml").write_text(PLACES)

    def run(images, sample=100, **options):
        words = {"backbone": "stand_in:Colours", "sample": sample}
        config = {"methods": "quick", "definitions": {"quick": QUICK}, "words": words, "level": False}
        return whichway.orient(
            images, places=tmp_path / "places.yaml", kind="panorama", config=config, **options
        )

    return run


@pytest.mark.parametrize("count", [1, 2, 3])
def test_a_few_panoramas_are_enough(orient, count):
    table = orient(ROOMS[:count])
    assert list(table.path) == list(map(str, range(count)))
    assert ONE_AXIS.error_deg(table.heading_deg, YAWS_DEG[:count]).max() < 8


def test_copies_get_one_heading(orient):
    table = orient([ROOMS[0], ROOMS[0]])
    assert ONE_AXIS.error_deg(table.heading_deg, YAWS_DEG[0]).max() < 8


def test_a_sample_teaches_the_others_and_holds_the_rare_kind(orient, monkeypatch):
    looked, run = [], Colours.run
    monkeypatch.setattr(Colours, "run", lambda self, image: looked.append(1) or run(self, image))
    table = orient([*ROOMS, room("blue", {30: "white"})], sample=5)
    assert len(looked) == 5 * 8 + 2  # and two blank pictures
    assert list(table.category) == ["red_room"] * 8 + ["blue_yard"]
    assert ONE_AXIS.error_deg(table.heading_deg[:8], YAWS_DEG).max() < 15


def test_a_label_outside_the_sample_still_gets_a_heading(orient):
    table = orient(ROOMS[:4], sample=1, labels={0: "den", 1: "green hall", 2: "blue_yard"})
    assert list(table.category[:3]) == ["den", "green_hall", "blue_yard"]
    assert table.heading_deg.notna().all()


def test_pins_correct_their_own_unless_three_ask_for_another_front(orient):
    plain = orient(ROOMS).heading_deg
    for pins in ({0: 10.0}, {n: YAWS_DEG[n] + 3.0 for n in range(3)}):
        table = orient(ROOMS, pins=pins)
        assert list(table.heading_deg) == [*pins.values(), *plain[len(pins) :]]
    table = orient(ROOMS, pins={n: YAWS_DEG[n] + 130.0 for n in range(3)})
    assert ONE_AXIS.error_deg(table.heading_deg, YAWS_DEG + 130).max() < 15


def test_pins_are_checked(orient):
    with pytest.raises(whichway.WhichwayError, match="degrees"):
        orient(ROOMS[:1], pins={0: np.nan})
    assert orient(ROOMS[:1], pins={0: 370}).heading_deg[0] == 10


def test_neighbours_settle_a_doubtful_name_but_not_a_clear_one():
    fit = np.array([[5, 0]] * 6 + [[0, 0.5], [0, 5]])
    assert list(chances_among(fit, np.ones((8, 3))).argmax(axis=1)) == [0] * 7 + [1]
    assert list(chances_among(fit, np.eye(8)).argmax(axis=1)) == [0] * 6 + [1, 1]


@pytest.mark.parametrize(
    ("category", "apart", "method", "warned"),
    [
        ("today", 1.0, "modern", True),
        ("today", 0.3, "modern", False),
        ("beach", 1.0, "modern", False),
        ("beach", 3.0, "modern", True),
        ("today", 3.0, "paper", False),
    ],
)
def test_train_warns_of_a_mixed_folder(category, apart, method, warned):
    looks = unit(np.repeat([[1, apart, 0], [1, 0, apart]], 5, axis=0))
    findings = dict.fromkeys(["pins", "examples", "words", "rivals", "weak"], 0)
    findings |= {"category": category, "alikeness": alikeness(looks)}
    assert ("whichway orient" in "".join(word_advice(findings, load_config(), method))) == warned
