"""Exports in Pannellum and Photo Sphere Viewer, in headless Chromium. .ci/run shows what to install."""

import io
import mimetypes
import os
import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from PIL.PngImagePlugin import PngInfo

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
SHOW = """panorama => {
    pannellum.viewer('view', {panorama, autoLoad: true}).on('load', () => window.isShown = true);
}"""
SHOW_IN_SPHERE_VIEWER = """async panorama => {
    const {Viewer} = await import('/modules/@photo-sphere-viewer/core/index.module.js');
    new Viewer({container: 'view', panorama, navbar: false})
        .addEventListener('ready', () => window.isShown = true);
}"""
HAS_WEBGL = "Boolean(document.createElement('canvas').getContext('webgl'))"
DRAWN = "new Promise(drawn => requestAnimationFrame(() => requestAnimationFrame(drawn)))"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("site")
    shutil.copytree(PANNELLUM, root / "build")
    (root / "modules").symlink_to(MODULES)
    (root / "index.html").write_text(PAGE)
    return root


@contextmanager
def served(folder):
    """As `python -m http.server` serves it."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture(scope="module")
def page(site, request):
    playwright = pytest.importorskip("playwright.sync_api")
    with served(site) as address, playwright.sync_playwright() as driver:
        if getattr(request, "param", "chromium") == "chromium":
            browser = driver.chromium.launch(executable_path=CHROMIUM, args=["--enable-unsafe-swiftshader"])
        else:
            program = shutil.which("firefox-esr") or shutil.which("firefox") or pytest.skip("needs Firefox")
            browser = driver.firefox.launch(executable_path=program, channel="moz-firefox")
        page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT})
        page.goto(address)
        if browser.browser_type.name == "firefox" and not page.evaluate(HAS_WEBGL):
            pytest.skip("Firefox has WebGL only with a display: use xvfb-run")
        yield page
        browser.close()


@pytest.fixture
def visitor(page):
    """A fresh window. It gets Pannellum's files from disk, at their CDN's address, and nothing else."""

    def outside(route):
        if not route.request.url.startswith("https://cdn.jsdelivr.net/npm/pannellum@2.5.7/build/"):
            return route.abort()
        file = PANNELLUM / route.request.url.rpartition("/")[2]
        body = file.read_bytes() + b" " * window.is_tampered
        kind = mimetypes.guess_type(file)[0]
        return route.fulfill(body=body, content_type=kind, headers={"Access-Control-Allow-Origin": "*"})

    window, errors = page.context.browser.new_page(viewport={"width": 360, "height": 560}), []
    window.is_tampered, window.site = False, page.url
    window.route(lambda url: not url.startswith((page.url, "blob:", "file:")), outside)
    window.on("pageerror", lambda error: errors.append(error))
    yield window
    window.close()
    assert errors == []


def assert_at_front(window, path, title):
    """The scene is shown, with its mark at the centre of the viewer."""
    window.wait_for_function("path => !loading && viewer.getScene() == path && viewer.isLoaded()", arg=path)
    assert window.text_content("#room") == window.text_content("[aria-current=true]") == title
    hidden = "header, #hint, #previous, #next, #preview, .pnlm-ui {visibility: hidden}"
    view = np.array(Image.open(io.BytesIO(window.locator("#view").screenshot(style=hidden))))
    assert spot_pixel(view) == pytest.approx(((view.shape[1] - 1) / 2, (view.shape[0] - 1) / 2), abs=1.5)


def spot_on_screen(page, file, show=SHOW):
    page.reload()
    page.evaluate(show, file)
    page.wait_for_function("window.isShown")
    page.evaluate(DRAWN)
    return spot_pixel(np.array(Image.open(io.BytesIO(page.screenshot(animations="disabled")))))


ODD_NAME = "é 街/<b>#1 & 100%?'.png"
TITLES = {"2.jpg": "Living room 1", "10.jpg": "Living room 2", ODD_NAME: "</script><i>"}


def export_home(root, **settings):
    band = xmp(**band_tags(1024, 150, 300), PoseHeadingDegrees=10)
    save(root / "in/2.jpg", marked(70)[150:450], xmp=band)
    save(root / "in/10.jpg", marked(90, 20), xmp=xmp(PoseRollDegrees=20))
    save(root / "in" / ODD_NAME, marked(-135))
    places = dict(zip(TITLES, ["living_room", "living_room", "</script><i>"], strict=True))
    export(root, list(TITLES), [70, 90, -135], True, places=places, viewer="pannellum", **settings)


@pytest.mark.parametrize(
    "page", ["chromium", pytest.param("firefox", marks=pytest.mark.firefox)], indirect=True
)
@pytest.mark.parametrize(
    ("folder", "settings"),
    [
        ("alone/out/", {}),
        ("apart/out/tour/", {"turned": True, "tour_width": 512}),
        ("preview/out/", {"tags_only": True, "turned": True, "pannellum": str(PANNELLUM.parent)}),
    ],
)
def test_every_scene_is_reached_by_clicking_and_opens_at_its_front(site, visitor, folder, settings):
    export_home(site / folder.partition("/")[0], **settings)
    visitor.is_tampered = "pannellum" in settings  # a copy needs no CDN
    visitor.goto(visitor.site + folder)
    first, second, last = TITLES.items()
    assert_at_front(visitor, *first)
    assert visitor.evaluate("viewer.getNorthOffset()") == pytest.approx(80, abs=0.4)
    for button, scene in [("#next", second), ("#next", last), ("#next", first), ("#previous", last)]:
        visitor.evaluate("viewer.setYaw(50, false) && null")
        visitor.click(button)
        assert_at_front(visitor, *scene)
    for path, title in TITLES.items():
        visitor.get_by_role("link", name=title).click()
        assert_at_front(visitor, path, title)
    assert visitor.evaluate("[...document.images].map(each => each.naturalWidth)") == [640] * 3
    assert visitor.evaluate("document.documentElement.scrollWidth") == 360
    visitor.reload()  # the address is a link to the scene
    assert_at_front(visitor, *last)
    visitor.go_back()
    assert_at_front(visitor, *second)


def test_a_click_while_a_scene_loads_is_not_lost(site, visitor):
    export_home(site / "slow")
    waiting = []
    visitor.route("**/panoramas/2.jpg", lambda route: waiting.append(route))
    with visitor.expect_request("**/panoramas/2.jpg"):
        visitor.goto(visitor.site + "slow/out/", wait_until="domcontentloaded")
    visitor.click("#next")
    waiting[0].continue_()
    assert_at_front(visitor, "10.jpg", "Living room 2")


@pytest.mark.parametrize("message", ["could not be loaded", "with WebGL", "python -m http.server"])
def test_an_altered_viewer_is_refused_and_a_page_that_cannot_work_says_why(site, visitor, message):
    export_home(site / "still")
    visitor.is_tampered = "loaded" in message
    if "WebGL" in message:
        visitor.add_init_script("HTMLCanvasElement.prototype.getContext = () => null")
    on_disk = (site / "still/out/index.html").as_uri()
    visitor.goto(on_disk if "python" in message else visitor.site + "still/out/")
    visitor.click("#next")
    assert message in visitor.locator("#notice").inner_text()
    visitor.wait_for_function("element('view').style.backgroundImage.includes('thumbnails/10.jpg')")


@pytest.mark.parametrize("turned", [False, True])
def test_pannellums_own_page_shows_the_tour(site, page, turned):
    """The recipe of 0.1.0: the package is installed into the export folder, which is served."""
    export_home(root := site / f"recipe{turned}", turned=turned)
    shutil.copytree(PANNELLUM, root / "out/node_modules/pannellum/build")
    window = page.context.browser.new_page(viewport={"width": WIDTH, "height": HEIGHT})
    with served(root / "out") as address:
        window.goto(
            f"{address}node_modules/pannellum/build/pannellum.htm#config=/pannellum.json&firstScene=10.jpg"
        )
        window.wait_for_function("window.viewer?.isLoaded()")
        assert window.text_content(".pnlm-title-box") == "Living room 2"
        screen = Image.open(io.BytesIO(window.screenshot(style=".pnlm-ui {visibility: hidden}")))
    window.close()
    assert spot_pixel(np.array(screen)) == pytest.approx(CENTRE, abs=1.5)


@pytest.mark.skipif(not SPHERE_VIEWER.is_dir(), reason="needs Photo Sphere Viewer")
@pytest.mark.parametrize(
    ("name", "tags"),
    [("only.jpg", {}), ("only.png", {"PoseHeadingDegrees": 47.3}), ("tilted.jpg", {"PoseRollDegrees": 20})],
)
def test_photo_sphere_viewer_opens_a_tagged_copy_at_the_front(site, page, name, tags):
    (text := PngInfo()).add_itxt("XML:com.adobe.xmp", packet := xmp(**tags))
    save(site / "in" / name, marked(90, tags.get("PoseRollDegrees", 0)), xmp=packet, pnginfo=text)
    export(site, [name], 90, turned=True, tags_only=True)
    assert spot_on_screen(page, f"out/panoramas/{name}", SHOW_IN_SPHERE_VIEWER) == pytest.approx(
        CENTRE, abs=1.5
    )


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
    save(site / name / "in" / name, marked(70), xmp=xmp(elements=True, **band_tags(1024, 0, 512), **tags))
    export(site / name, [name], 70, turned=True, viewer="pannellum")
    for folder in (f"{name}/out/panoramas/", f"{name}/out/tour/panoramas/"):
        spot = spot_on_screen(page, folder + name, show=SHOW_IN_SPHERE_VIEWER)
        assert spot == pytest.approx(CENTRE, abs=1.5)


# One at a time: Pannellum composes the two in the opposite order to the specification.
@pytest.mark.parametrize(("pitch_deg", "roll_deg"), [(12, 0), (0, -17)])
def test_pannellum_levels_a_tilted_original_as_we_do(site, page, pitch_deg, roll_deg):
    packet = xmp(**band_tags(1024, 0, 512), PosePitchDegrees=pitch_deg, PoseRollDegrees=roll_deg)
    original = save(site / f"pitch{pitch_deg}.jpg", marked(25, -5), xmp=packet)
    ours = spot_pixel(view(read_panorama(original, 1024), 0, 100, (WIDTH, HEIGHT)))
    assert spot_on_screen(page, original.name) == pytest.approx(ours, abs=1.5)
