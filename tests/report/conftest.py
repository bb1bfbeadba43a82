import shutil

import pytest

PROGRAMS = {"chromium": ["chromium", "chromium-browser"], "firefox": ["firefox-esr", "firefox"]}


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="module", params=["chromium", pytest.param("firefox", marks=pytest.mark.firefox)])
def browser(request, downloads):
    playwright = pytest.importorskip("playwright.sync_api")
    program = next(filter(None, map(shutil.which, PROGRAMS[request.param])), None)
    if program is None:
        pytest.skip(f"{request.param} is not on the PATH")
    channel = "moz-firefox" if request.param == "firefox" else None  # the stock one, by WebDriver BiDi
    with playwright.sync_playwright() as driver:
        yield getattr(driver, request.param).launch(
            executable_path=program, channel=channel, downloads_path=downloads
        )


@pytest.fixture
def open_page(browser, downloads, tmp_path):
    """Open a file, or HTML as a file, offline. A console error or any other request fails the test."""
    context = browser.new_context(offline=True)
    problems = []

    def open_(source, width=1280):
        file = tmp_path / "report.html" if isinstance(source, str) else source
        if isinstance(source, str):
            file.write_text(source, encoding="utf-8")
        own = (file.as_uri(), "data:", "blob:")
        page = context.new_page()
        page.downloads = downloads
        page.set_viewport_size({"width": width, "height": 900})
        page.on("console", lambda message: message.type == "error" and problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(error))
        page.on("request", lambda request: request.url.startswith(own) or problems.append(request.url))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(file.as_uri())
        return page

    yield open_
    context.close()
    assert not problems
