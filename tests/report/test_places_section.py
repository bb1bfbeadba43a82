"""The sheet of panoramas: what it shows, and finding one."""

import cv2
import numpy as np
import pytest

from report.pages import (
    CAMERA,
    FOUND_DEG,
    HOSTILE,
    PATHS,
    finding,
    html_of,
    marked_panorama,
    pin,
    press,
    saved_pins,
    tile,
    titles,
)
from whichway.io.labels import Pin
from whichway.panorama.views import view
from whichway.report import places, sheet
from whichway.report.pictures import Camera
from whichway.symmetry import ISOTROPIC, TWO_AXES


@pytest.mark.parametrize("camera", [CAMERA, Camera(100, -30, 1)])
def test_a_tile_shows_what_the_thumbnail_will(open_page, camera):
    page = open_page(html_of(camera=camera))
    pixels = page.wait_for_function(
        """() => {
          const canvas = document.querySelector(".tile canvas");
          const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
          return data[3] && data.filter((_, index) => index % 4 < 3 && (index >> 2) % 8 === 4).join();
        }"""
    ).json_value()
    size = 224, round(224 / camera.aspect)
    expected = view(marked_panorama(), FOUND_DEG, camera.fov_deg, size, camera.pitch_deg)[:, 4::8]
    assert abs(np.array(pixels.split(","), float).reshape(expected.shape) - expected).mean() < 3


def test_a_panorama_is_found_by_name_place_confidence_and_pin(open_page):
    streets = ["street/Café_Noir 2.jpg", "street/b 10.jpg", "street/b 9.jpg"]
    both = {"room": [finding()], "street": [finding(streets, symmetry=TWO_AXES)]}
    page = open_page(html_of({PATHS[0]: Pin(5)}, both))
    assert titles(page)[:2] == [PATHS[-1], streets[2]]
    assert titles(page).index(PATHS[0]) == 8  # after those in doubt, and before the others
    assert tile(page, streets[0]).inner_text().endswith("99% sure, either end")

    page.get_by_label("Search by name").fill("noir cafe")
    assert titles(page) == streets[:1]
    page.get_by_label("Search by name").fill("no such")
    assert page.get_by_text("No panorama matches").is_visible()
    page.get_by_label("Search by name").fill("")
    page.get_by_label("Place", exact=True).select_option("street")
    page.get_by_label("Order").select_option("name")
    assert titles(page) == streets[::-1]
    page.get_by_label("Confidence").select_option("0.75")
    assert titles(page) == streets[:0:-1]

    page.get_by_role("link", name="14 panoramas").click()
    pin(page, PATHS[-1])
    for label, expected in {
        "In doubt 6": PATHS[12:6:-1],
        "Pinned 2": PATHS[::-13],
        "Not saved 1": PATHS[-1:],
    }.items():
        page.get_by_label(label, exact=True).check()
        assert titles(page) == expected


def test_long_and_hostile_names_stay_whole_and_stay_text(open_page):
    paths = [f"{HOSTILE}/{'long' * 20}{number:02}{HOSTILE.replace('/', '')}.jpg" for number in range(26)]
    findings = [finding(paths), finding(paths, HOSTILE, ISOTROPIC)]
    page = open_page(html_of(places={HOSTILE: findings}), width=360)
    assert page.locator(".place h3").text_content() == HOSTILE
    press(page, "Next")
    assert titles(page) == [paths[1], paths[0]]
    name = tile(page, paths[0]).locator("span").nth(1)
    assert name.text_content() == paths[0].removeprefix(f"{HOSTILE}/")
    assert name.evaluate("(name) => name.scrollWidth <= name.clientWidth")
    pin(page, paths[0])
    page.click("#pins summary")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert saved_pins(page, paths) == {paths[0]: Pin(FOUND_DEG + 1, "panorama")}
    press(page, HOSTILE)
    assert tile(page, paths[1]).locator("span").last.text_content() == "no front"
    assert page.locator("img[src=x]").count() == 0


def test_a_large_collection_keeps_to_its_budget_and_shows_the_doubtful(monkeypatch):
    monkeypatch.setattr(sheet, "MOST_SHOWN", 40)
    monkeypatch.setattr(places, "MOST_AVERAGED", 10)
    monkeypatch.setattr(places, "PANORAMA_BYTES", 130_000)
    monkeypatch.setattr(places, "AVERAGE_BYTES", 20_000)
    noise = np.random.default_rng(0).integers(256, size=(128, 256, 3), dtype=np.uint8)
    large = [f"large/{number}.jpg" for number in range(500)]
    small = [f"small/{number}.jpg" for number in range(7)]
    section = places.places_section(
        {"large": [finding(large)], "small": [finding(small)]},
        lambda path, width: cv2.resize(noise, (width, width // 2)),
        {},
        CAMERA,
    )
    assert len(section.body) < 175_000
    assert all(path in section.body for path in small + large[-33:])
    assert large[-34] not in section.body
    assert "a search here does not find them" in section.body
