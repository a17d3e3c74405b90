"""Headless Chromium. Every test that visits a page also fails on a console error or a request."""

import pytest

from tests.report.dashboard.browsing import CHROMIUM, playwright


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visit(browser):
    contexts, trouble = [], []

    def open_page(out, view="", **options):
        folder = (out.path / "report").as_uri()
        permissions = ["clipboard-read", "clipboard-write"]
        contexts.append(browser.new_context(offline=True, permissions=permissions, **options))
        page, own = contexts[-1].new_page(), (folder, "data:", "blob:")
        page.on("console", lambda line: line.type == "error" and trouble.append(line.text))
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("request", lambda asked: asked.url.startswith(own) or trouble.append(asked.url))
        page.goto(f"{folder}/index.html#{view}")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not trouble
