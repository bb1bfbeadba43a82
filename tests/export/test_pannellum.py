"""The exported tour in the real Pannellum, in headless Chromium. docs/export.md says what to install."""

import io
import os
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from PIL import Image

from pictures import band_tags, marked, save, spot_pixel, xmp
from whichway.config.export import ExportSettings
from whichway.export.folder import export_collection
from whichway.panorama.reading import read_panorama
from whichway.panorama.views import view

PANNELLUM = Path(os.environ.get("PANNELLUM", Path(__file__).parents[2] / "node_modules/pannellum")) / "build"
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
pytestmark = pytest.mark.skipif(not (CHROMIUM and PANNELLUM.is_dir()), reason="needs Chromium and Pannellum")

WIDTH, HEIGHT = 400, 300
CENTRE = (WIDTH - 1) / 2, (HEIGHT - 1) / 2
PAGE = """<!doctype html><link rel=stylesheet href=build/pannellum.css>
<script src=build/pannellum.js></script>
<style>.pnlm-ui {visibility: hidden}</style>
<body style="margin: 0"><div id=view style="height: 100vh"></div>"""
SHOW = """async ([file, scene]) => {
    const config = scene ? await (await fetch(file)).json() : {panorama: file, autoLoad: true};
    if (scene) config.default.firstScene = scene;
    window.viewer?.destroy();
    window.viewer = pannellum.viewer('view', config);
    await new Promise((loaded, failed) => viewer.on('load', loaded).on('error', failed));
    await new Promise(drawn => requestAnimationFrame(() => requestAnimationFrame(drawn)));
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("site")
    shutil.copytree(PANNELLUM, root / "build")
    (root / "index.html").write_text(PAGE)
    return root


@pytest.fixture(scope="module")
def page(site):
    playwright = pytest.importorskip("playwright.sync_api")
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with server, playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=CHROMIUM, args=["--enable-unsafe-swiftshader"])
        page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT})
        page.goto(f"http://127.0.0.1:{server.server_port}/")
        yield page
        browser.close()
        server.shutdown()


def spot_on_screen(page, file, scene=None):
    page.evaluate(SHOW, [file, scene])
    return spot_pixel(np.array(Image.open(io.BytesIO(page.screenshot()))))


def test_each_scene_opens_at_its_front(site, page):
    odd_name = "é 街/<b>#1 & 100%?.png"
    save(site / "in" / odd_name, marked(-135))
    save(
        site / "in/band.jpg", marked(70)[150:450], xmp=xmp(**band_tags(1024, 150, 300), PoseHeadingDegrees=10)
    )
    save(site / "in/tilted.jpg", marked(90, 20), xmp=xmp(PoseRollDegrees=20))
    headings = pd.DataFrame({"path": ["band.jpg", "tilted.jpg", odd_name], "heading_deg": [70, 90, -135]})
    export_collection(site / "in", headings.assign(mirrored=True), site, ExportSettings(viewer="pannellum"))

    for scene in headings["path"]:
        assert spot_on_screen(page, "pannellum.json", scene) == pytest.approx(CENTRE, abs=1.5)
        assert page.text_content(".pnlm-title-box") == scene
        if scene == "band.jpg":
            assert page.evaluate("viewer.getNorthOffset()") == pytest.approx(80, abs=0.2)


# One at a time: Pannellum composes the two in the opposite order to the specification.
@pytest.mark.parametrize(("pitch_deg", "roll_deg"), [(12, 0), (0, -17)])
def test_pannellum_levels_a_tilted_original_as_we_do(site, page, pitch_deg, roll_deg):
    packet = xmp(**band_tags(1024, 0, 512), PosePitchDegrees=pitch_deg, PoseRollDegrees=roll_deg)
    original = save(site / f"pitch{pitch_deg}.jpg", marked(25, -5), xmp=packet)
    ours = spot_pixel(view(read_panorama(original, 1024), 0, 100, (WIDTH, HEIGHT)))
    assert spot_on_screen(page, original.name) == pytest.approx(ours, abs=1.5)
