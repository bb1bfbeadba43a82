"""Exports in Pannellum and Photo Sphere Viewer, in headless Chromium. docs/export.md says what to install."""

import io
import os
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from export.exporting import export
from pictures import band_tags, marked, save, spot_pixel, xmp
from whichway.panorama.reading import read_panorama
from whichway.panorama.views import view

MODULES = Path(__file__).parents[2] / "node_modules"
PANNELLUM = Path(os.environ.get("PANNELLUM", MODULES / "pannellum")) / "build"
SPHERE_VIEWER = MODULES / "@photo-sphere-viewer/core"
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
pytestmark = pytest.mark.skipif(not (CHROMIUM and PANNELLUM.is_dir()), reason="needs Chromium and Pannellum")

WIDTH, HEIGHT = 400, 300
CENTRE = (WIDTH - 1) / 2, (HEIGHT - 1) / 2
PAGE = """<!doctype html><link rel=stylesheet href=build/pannellum.css>
<script src=build/pannellum.js></script>
<link rel=stylesheet href=modules/@photo-sphere-viewer/core/index.css>
<script type=importmap>{"imports": {"three": "/modules/three/build/three.module.js"}}</script>
<style>.pnlm-ui, .psv-loader-container {visibility: hidden}</style>
<body style="margin: 0"><div id=view style="height: 100vh"></div>"""
SHOW = """async ([file, scene]) => {
    const config = scene ? await (await fetch(file)).json() : {panorama: file, autoLoad: true};
    if (scene) config.default = {...config.default, firstScene: scene, basePath: file.replace(/[^/]*$/, "")};
    window.viewer?.destroy();
    window.viewer = pannellum.viewer('view', config);
    await new Promise((loaded, failed) => viewer.on('load', loaded).on('error', failed));
    await new Promise(drawn => requestAnimationFrame(() => requestAnimationFrame(drawn)));
}"""
SHOW_IN_SPHERE_VIEWER = """async ([panorama]) => {
    const {Viewer} = await import('/modules/@photo-sphere-viewer/core/index.module.js');
    window.viewer?.destroy();
    window.viewer = new Viewer({container: 'view', panorama, navbar: false});
    await new Promise(ready => viewer.addEventListener('ready', ready));
    const fading = document.getAnimations().filter(each => each.transitionProperty);
    await Promise.all(fading.map(each => each.finished));
    await new Promise(drawn => requestAnimationFrame(() => requestAnimationFrame(drawn)));
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("site")
    shutil.copytree(PANNELLUM, root / "build")
    (root / "modules").symlink_to(MODULES)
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


def spot_on_screen(page, file, scene=None, show=SHOW):
    page.evaluate(show, [file, scene])
    return spot_pixel(np.array(Image.open(io.BytesIO(page.screenshot()))))


@pytest.mark.parametrize("turned", [False, True])
def test_each_scene_opens_at_its_front(site, page, turned):
    odd_name = "é 街/<b>#1 & 100%?.png"
    save(site / "in" / odd_name, marked(-135))
    save(
        site / "in/band.jpg", marked(70)[150:450], xmp=xmp(**band_tags(1024, 150, 300), PoseHeadingDegrees=10)
    )
    save(site / "in/tilted.jpg", marked(90, 20), xmp=xmp(PoseRollDegrees=20))
    paths = ["band.jpg", "tilted.jpg", odd_name]
    export(site, paths, [70, 90, -135], mirrored=True, viewer="pannellum", turned=turned)
    folder = "out/tour/" if turned else "out/"

    for scene in paths:
        assert spot_on_screen(page, folder + "pannellum.json", scene) == pytest.approx(CENTRE, abs=1.5)
        assert page.text_content(".pnlm-title-box") == scene
        if scene == "band.jpg":
            assert page.evaluate("viewer.getNorthOffset()") == pytest.approx(80, abs=0.2)


@pytest.mark.skipif(not SPHERE_VIEWER.is_dir(), reason="needs Photo Sphere Viewer")
@pytest.mark.parametrize(
    "tags",
    [
        {},
        {"PoseHeadingDegrees": 47.3},
        {"PoseHeadingDegrees": 300, "InitialViewHeadingDegrees": 10, "InitialViewPitchDegrees": -60},
    ],
)
def test_photo_sphere_viewer_opens_at_the_front(site, page, tags):
    name = f"tags{len(tags)}.jpg"
    save(site / "in" / name, marked(70), xmp=xmp(elements=True, **band_tags(1024, 0, 512), **tags))
    export(site, [name], 70, turned=True, viewer="pannellum")
    for folder in ("out/panoramas/", "out/tour/panoramas/"):
        spot = spot_on_screen(page, folder + name, show=SHOW_IN_SPHERE_VIEWER)
        assert spot == pytest.approx(CENTRE, abs=1.5)


# One at a time: Pannellum composes the two in the opposite order to the specification.
@pytest.mark.parametrize(("pitch_deg", "roll_deg"), [(12, 0), (0, -17)])
def test_pannellum_levels_a_tilted_original_as_we_do(site, page, pitch_deg, roll_deg):
    packet = xmp(**band_tags(1024, 0, 512), PosePitchDegrees=pitch_deg, PoseRollDegrees=roll_deg)
    original = save(site / f"pitch{pitch_deg}.jpg", marked(25, -5), xmp=packet)
    ours = spot_pixel(view(read_panorama(original, 1024), 0, 100, (WIDTH, HEIGHT)))
    assert spot_on_screen(page, original.name) == pytest.approx(ours, abs=1.5)
