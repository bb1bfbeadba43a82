import shutil

import pytest


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        pytest.skip("Chromium is not on the PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program)


@pytest.fixture
def open_page(browser, tmp_path):
    """Open HTML from a file, offline. The test fails on a console error or a request for anything else."""
    file = tmp_path / "report.html"
    context = browser.new_context(offline=True)
    problems = []

    def check_request(request):
        if request.url != file.as_uri() and not request.url.startswith(("data:", "blob:")):
            problems.append(request.url)

    def open_(html, width=1280):
        file.write_text(html, encoding="utf-8")
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 900})
        page.on("console", lambda message: message.type == "error" and problems.append(message.text))
        page.on("pageerror", problems.append)
        page.on("request", check_request)
        page.goto(file.as_uri())
        return page

    yield open_
    context.close()
    assert not problems
