"""What a reader does in the browser."""

import csv
import io
import shutil

import pytest

CHROMIUM = shutil.which("chromium") or shutil.which("google-chrome")
MARKS = [pytest.mark.slow, pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")]
playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
expect.set_options(timeout=30_000)


def go(page, view):
    page.evaluate("view => location.hash = view", view)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def chart(page, title):
    found = page.get_by_role("group", name=title, exact=True)
    expect(found.locator(".main-svg").first).to_be_visible()
    return found


def traces(page, title):
    return chart(page, title).evaluate("chart => chart.data")


def saved(page, name):
    with page.expect_download() as download:
        page.get_by_role("button", name=name, exact=True).first.click()
    return download.value.path().read_bytes()


def saved_rows(page):
    return list(csv.DictReader(io.StringIO(saved(page, "Export CSV").decode())))


def copied(page):
    press(page, "Copy")
    expect(page.get_by_text("Copied.")).to_be_visible()
    return page.evaluate("navigator.clipboard.readText()")
