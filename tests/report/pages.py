"""A small Places chapter, and what a user does on it."""

from uuid import uuid4

import numpy as np
import pandas as pd

from whichway.io.labels import read_pins
from whichway.report.finding import Finding, Front
from whichway.report.page import render_page
from whichway.report.pictures import Camera
from whichway.report.places import places_section
from whichway.symmetry import ONE_AXIS, SYMMETRIES

HOSTILE = "=<img src=x onerror=alert(1)></script>{{7*7}}'\",&é"
PATHS = [f"room/{number:02}.jpg" for number in range(14)]  # the first is the surest
MARK_DEG, FOUND_DEG, RIVAL_DEG = 90, 70.0, -45.0
CAMERA = Camera(90)


def marked_panorama(path="", width=1024):
    """Green grows to the right and blue downwards; a red post stands at MARK_DEG."""
    across, down = np.meshgrid(np.linspace(0, 255, width), np.linspace(0, 255, width // 2))
    post = 255 * (abs(across / 255 * 360 - 180 - MARK_DEG) < 8)
    return np.dstack([post, across, down]).astype(np.uint8)


def finding(paths=PATHS, method="first", symmetry=ONE_AXIS, **facts):
    """Its front is shown in panoramas 2 to 6, and its rival in 0 to 4."""
    found = {"heading_deg": FOUND_DEG, "confidence": np.linspace(1, 0, len(paths))}
    headings = pd.DataFrame(dict.fromkeys(found, np.nan) if symmetry.isotropic else found, paths)
    evidence = pd.DataFrame({"symmetry": list(SYMMETRIES), "bits": [1, 1.2, -0.1, 0], "standard_error": 0.1})
    fronts = [
        Front(dict.fromkeys(paths, deg), dict.fromkeys(examples, deg))
        for deg, examples in ((FOUND_DEG, paths[2:7]), (RIVAL_DEG, paths[:5]))
        if not symmetry.isotropic
    ]
    headings = headings.assign(front_deg=FOUND_DEG, mirrored=False)
    return Finding(method, headings, symmetry, evidence, fronts, **facts)


def html_of(pins=None, places=None, camera=CAMERA):
    small = marked_panorama(width=512)
    return render_page(
        [places_section(places or {"room": [finding()]}, lambda *_: small, pins or {}, camera)]
    )


def press(page, label):
    page.get_by_role("button", name=label, exact=True).filter(visible=True).last.click()


def tile(page, path):
    return page.locator(".tile").and_(page.get_by_title(path, exact=True))


def titles(page):
    return page.locator(".tile:visible").evaluate_all("(tiles) => tiles.map((tile) => tile.title)")


def click_at(page, yaw_deg):
    box = page.locator("#tool-strip").bounding_box()
    page.mouse.click(box["x"] + box["width"] * (0.5 + yaw_deg / 360), box["y"] + box["height"] / 2)


def pin(page, path, label="Correct this one only", keys=("ArrowRight",)):
    tile(page, path).click()
    for key in keys:
        page.keyboard.press(key)
    press(page, label)
    page.keyboard.press("Escape")


def saved(page, name):
    """The downloaded file. The folder is watched, since Playwright misses Firefox's downloads."""
    before = set(page.downloads.iterdir())
    press(page, f"Save {name}")
    for _ in range(600):
        page.wait_for_timeout(50)
        new = list(set(page.downloads.iterdir()) - before)
        if len(new) == 1 and new[0].suffix in ("", ".csv") and new[0].stat().st_size:
            return new[0].rename(page.downloads / f"{uuid4().hex}-{name}")
    raise AssertionError(f"{name} was not downloaded")


def saved_pins(page, known=PATHS):
    return read_pins([saved(page, "pins.csv")], known)


def load(page, file, holder="#places-load"):
    page.locator(f"{holder} input").first.set_input_files(file)
    page.locator("#bar-message", has_text=file.name).wait_for()
