"""Correcting panoramas and choosing fronts, in a real browser."""

import pytest

from report.pages import (
    FOUND_DEG,
    MARK_DEG,
    PATHS,
    RIVAL_DEG,
    click_at,
    html_of,
    pin,
    press,
    saved_pins,
    tile,
)
from whichway.io.labels import Pin

FRONT = "Pin as the place's front"


def choose(page, number):
    page.get_by_role("button", name="Choose this front").nth(number).click()
    assert page.locator(".front button").nth(number).get_attribute("aria-pressed") == "true"


@pytest.mark.parametrize("width", [360, 1280])
def test_each_kind_of_pin_is_saved_with_its_scope_and_with_the_given_ones(open_page, width):
    given = {PATHS[3]: Pin(-33.256789), "elsewhere/not shown.jpg": Pin(5, "panorama", 180)}
    page = open_page(html_of(given), width)
    tile(page, PATHS[9]).click()
    click_at(page, MARK_DEG)
    page.keyboard.press("Shift+ArrowLeft")
    page.keyboard.press("Enter")
    press(page, "Close")
    pin(page, PATHS[8], FRONT)
    assert saved_pins(page, [*PATHS, *given]) == given | {
        PATHS[9]: (pytest.approx(MARK_DEG - 10, abs=1.5), "panorama", None),
        PATHS[8]: Pin(FOUND_DEG + 1),
    }
    page.get_by_text("Your pins: 2 corrections, 3 front pins").click()
    page.locator("#pins li").first.wait_for()  # a browser reports the opening of <details> later
    assert page.locator("#pins li").count() == 5


def test_a_correction_leaves_the_places_pins_as_the_run_had_them(open_page):
    page = open_page(html_of({PATHS[3]: Pin(10), PATHS[4]: Pin(20, "panorama")}))
    for path in (PATHS[3], PATHS[9]):
        pin(page, path, FRONT)
        pin(page, path)
    pin(page, PATHS[4], FRONT)
    assert saved_pins(page) == {
        PATHS[3]: Pin(12, "panorama", 10),
        PATHS[9]: Pin(FOUND_DEG + 2, "panorama"),
        PATHS[4]: Pin(21),
    }


def test_slips_change_nothing_and_the_rest_can_be_undone(open_page):
    given = {PATHS[3]: Pin(10)}
    page = open_page(html_of(given))
    tile(page, PATHS[3]).click()
    click_at(page, -120)
    assert page.locator("#tool-next").is_disabled()
    page.keyboard.press("Escape")
    assert page.locator("#bar").is_hidden()

    tile(page, PATHS[9]).click()
    page.get_by_role("button", name="Correct this one only").dblclick()
    page.click("#tool-next")
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("Enter")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    page.keyboard.press("Control+z")
    page.keyboard.press("Escape")
    tile(page, PATHS[3]).click()
    press(page, "Remove the front pin")
    press(page, "Close")
    corrections = {PATHS[9]: Pin(FOUND_DEG, "panorama"), PATHS[8]: Pin(FOUND_DEG - 1, "panorama")}
    assert saved_pins(page) == corrections
    press(page, "Undo")
    assert saved_pins(page) == given | corrections


def test_choosing_a_front_keeps_the_pins_that_agree_and_removes_those_that_contradict(open_page):
    page = open_page(html_of({PATHS[11]: Pin(100, "panorama")}))
    pin(page, PATHS[0], FRONT, ["Shift+ArrowLeft"] * 11)
    pin(page, PATHS[9], FRONT)
    choose(page, 1)
    assert f"Removed 1 front pin ({PATHS[9]})" in page.inner_text("#bar")
    assert tile(page, PATHS[8]).inner_text().endswith("follows the chosen front")
    rival = dict.fromkeys(PATHS[1:5], Pin(RIVAL_DEG)) | {PATHS[0]: Pin(-40)}
    press(page, "Remove too")
    assert saved_pins(page) == rival
    press(page, "Undo")
    assert saved_pins(page) == rival | {PATHS[11]: Pin(100, "panorama")}
    choose(page, 0)
    assert saved_pins(page) == dict.fromkeys(PATHS[2:7], Pin(FOUND_DEG)) | {PATHS[11]: Pin(100, "panorama")}


def test_after_a_run_with_pins_there_is_a_way_to_the_other_front_and_back(open_page):
    given = dict.fromkeys(PATHS[4:8], Pin(FOUND_DEG))
    page = open_page(html_of(given))
    choose(page, 1)
    assert saved_pins(page) == dict.fromkeys(PATHS[:5], Pin(RIVAL_DEG))
    choose(page, 0)
    assert saved_pins(page) == given
