"""The place cards and the heading tool, in a real browser."""

import cv2
import numpy as np
import pandas as pd
import pytest

from whichway.io.labels import Pin, place_pins, read_labels, read_pins
from whichway.panorama.turning import turn
from whichway.panorama.views import view
from whichway.report import places
from whichway.report.page import render_page
from whichway.report.photos import photos_section
from whichway.report.places import Finding, places_section
from whichway.symmetry import ONE_AXIS, SYMMETRIES

HOSTILE = "=<img src=x onerror=alert(1)></script>{{7*7}}'\",&é"
PATHS = [f"{HOSTILE}/{number:02}{HOSTILE.replace('/', '')}.jpg" for number in range(14)]
MARK_DEG = 90


def marked_panorama(path="", width=1024):
    """Green grows to the right and blue downwards; a red post stands at MARK_DEG."""
    across, down = np.meshgrid(np.linspace(0, 255, width), np.linspace(0, 255, width // 2))
    post = 255 * (abs(across / 255 * 360 - 180 - MARK_DEG) < 8)
    return np.dstack([post, across, down]).astype(np.uint8)


def finding(paths=PATHS, method="first", heading_deg=MARK_DEG - 20.0):
    confidence = np.nan if np.isnan(heading_deg) else np.linspace(1, 0, len(paths))
    headings = pd.DataFrame({"heading_deg": heading_deg, "mirrored": False, "confidence": confidence}, paths)
    evidence = pd.DataFrame({"symmetry": list(SYMMETRIES), "bits": [1, 1.2, -0.1, 0], "standard_error": 0.1})
    fronts = [dict.fromkeys(paths[2:7], 70.0), dict.fromkeys(paths[:5], -45.0)]
    return Finding(method, headings.assign(front_deg=MARK_DEG - 20.0), ONE_AXIS, evidence, fronts=fronts)


@pytest.fixture(scope="module")
def html():
    findings = [finding(), finding(method=HOSTILE, heading_deg=np.nan)]
    photos = photos_section(
        {HOSTILE: PATHS[:2]},
        {HOSTILE: turn(marked_panorama(), 30)},
        lambda path: view(marked_panorama(), MARK_DEG),
        {PATHS[0]: -12.5},
        65.5,
    )
    pins = {PATHS[3]: Pin(-33.25), "elsewhere/not shown.jpg": Pin(5, "panorama", 180)}
    return render_page([places_section({HOSTILE: findings}, marked_panorama, pins, 65.5), photos])


def click_at(page, yaw_deg):
    box = page.locator("#tool-strip").bounding_box()
    page.mouse.click(box["x"] + box["width"] * (0.5 + yaw_deg / 360), box["y"] + box["height"] / 2)


def saved(page, name):
    with page.expect_download() as download:
        page.get_by_role("button", name=f"Save {name}").click()
    return download.value.path()


@pytest.mark.parametrize("width", [360, 1280])
def test_a_new_pin_is_saved_with_the_old_ones(open_page, html, width):
    page = open_page(html, width)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    page.locator(".tile").first.click()  # the least confident, which is the last
    click_at(page, MARK_DEG)
    page.keyboard.press("Shift+ArrowLeft")
    page.click("#tool-close")
    expected = {
        PATHS[3]: -33.25,
        "elsewhere/not shown.jpg": 180,
        PATHS[-1]: pytest.approx(MARK_DEG - 10, abs=1.5),
    }
    assert place_pins(read_pins([saved(page, "pins.csv")], expected)) == expected


def test_the_page_cuts_the_same_view_as_the_library(open_page, html):
    page = open_page(html)
    page.locator(".tile").first.click()
    pixels = page.wait_for_function(
        """() => {
          const { data } = document.getElementById("tool-view").getContext("2d").getImageData(0, 0, 480, 360);
          return data[3] && data.filter((_, index) => index % 4 < 3 && (index >> 2) % 8 === 4).join();
        }"""
    ).json_value()
    drawn = np.array(pixels.split(","), float).reshape(360, 60, 3)
    assert abs(drawn - view(marked_panorama(), MARK_DEG - 20, size=(480, 360))[:, 4::8]).mean() < 3


def test_choosing_a_rival_front_takes_back_the_earlier_choice(open_page, html):
    page = open_page(html)
    in_use, rival = page.get_by_role("button", name="Pin these views").all()
    in_use.click()
    rival.click()
    known = [*PATHS, "elsewhere/not shown.jpg"]
    assert place_pins(read_pins([saved(page, "pins.csv")], known)) == {
        **dict.fromkeys(PATHS[:5], -45),
        known[-1]: 180,
    }
    rival.click()
    assert place_pins(read_pins([saved(page, "pins.csv")], known)) == {PATHS[3]: -33.25, known[-1]: 180}
    assert read_pins([saved(page, "pins.csv")], known)[known[-1]] == Pin(5, "panorama", 180)


def test_a_photo_gets_the_heading_of_the_view_that_matches_it(open_page, html):
    page = open_page(html)
    page.click("#photos summary")
    page.locator("#photos .tile").first.click()  # the one without a heading
    click_at(page, MARK_DEG - 30)
    page.click("#tool-close")
    labels = read_labels(saved(page, "labels.csv"), PATHS)
    assert [labels[path].heading_deg for path in PATHS[:2]] == pytest.approx([-12.5, MARK_DEG - 30], abs=0.5)


def test_names_stay_text_on_every_page_of_every_sheet(open_page, html):
    page = open_page(html)
    assert page.locator(".place h3").text_content() == HOSTILE
    page.locator(".pager").first.get_by_text("Next").click()
    tiles = page.locator(".panel:visible .tile")
    assert [tile.get_attribute("title") for tile in tiles.all()] == [PATHS[1], PATHS[0]]
    page.get_by_role("button", name=HOSTILE, exact=True).click()
    assert tiles.first.locator("span").last.text_content() == "no front"
    assert page.locator("img[src=x]").count() == 0


def test_a_large_collection_keeps_to_its_budget_and_shows_the_doubtful(monkeypatch):
    monkeypatch.setattr(places, "MOST_SHOWN", 40)
    monkeypatch.setattr(places, "MOST_AVERAGED", 10)
    monkeypatch.setattr(places, "PANORAMA_BYTES", 130_000)
    monkeypatch.setattr(places, "AVERAGE_BYTES", 20_000)
    noise = np.random.default_rng(0).integers(256, size=(128, 256, 3), dtype=np.uint8)
    large, small = (
        [f"large/{number}.jpg" for number in range(500)],
        [f"small/{number}.jpg" for number in range(7)],
    )
    section = places_section(
        {"large": [finding(large)], "small": [finding(small)]},
        lambda path, width: cv2.resize(noise, (width, width // 2)),
        {},
        65.5,
    )
    assert len(section.body) < 170_000
    assert all(path in section.body for path in small + large[-33:])
    assert large[-34] not in section.body
