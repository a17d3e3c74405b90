"""The dashboard in headless Chromium. Every test also fails on a console error or a request."""

import shutil

import pytest

from srnc_exp.report import build_report
from tests.report.made_up import OPEN_SET

CHROMIUM = shutil.which("chromium") or shutil.which("google-chrome")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect

AWKWARD = '<b>&"'


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visit(browser, out):
    page, trouble = browser.new_page(offline=True), []
    address = (out.path / "report" / "index.html").as_uri()
    page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("request", lambda request: request.url != address and trouble.append(request.url))

    def open_report():
        page.goto(build_report(out.path).as_uri())
        return page

    yield open_report
    page.close()
    assert not trouble


def test_from_a_cell_to_its_run_where_users_text_stays_text(out, visit):
    name = f"{AWKWARD}</script><!--"
    typical = [{"id": "007", "text": name}]
    details = {
        "class_names": [AWKWARD, "unknown"],
        "groups": [{"cluster": 3, "size": 12, "keywords": [AWKWARD], "typical": typical}],
    }
    bars = {"_target_": "srnc_exp.report.figures.generic.grouped_bars", "title": name}
    experiment = OPEN_SET | {"title": name, "figures": [bars]}
    out.sweep({name: [0.5, 0.7], "SRNC": [0.8, 0.9]}, details=details, experiment=experiment)
    page = visit()
    expect(page.locator("h1:visible")).to_have_text(name)
    expect(page.get_by_role("rowheader", name=name).first).to_be_visible()
    assert page.locator("img").evaluate("image => image.naturalWidth") > 0

    page.get_by_role("link", name="60.0 ± 14.1").first.click()
    expect(page.locator(".range")).to_have_text("1–2 of 2")
    page.locator(".runs").get_by_role("link", name=name).first.click()
    expect(page.locator(".confusion tbody th").first).to_have_text(AWKWARD)
    expect(page.locator(".confusion tbody td")).to_have_text(["8", "2", "1", "9"])
    expect(page.locator(".chip")).to_have_text(AWKWARD)
    expect(page.locator(".group-card li")).to_have_text(f"007 {name}")
    expect(page.locator(".command")).to_have_text(f"srnc-exp 'model={name}' model.lr=0.01 seed=0")
    expect(page.locator("svg circle")).to_have_count(5)
    expect(page.locator("#view")).to_contain_text("model.epochs")
    assert page.locator("b", has_text='&"').count() == 0


def test_many_runs_are_paged_sorted_filtered_and_compared(out, visit):
    for seed in range(120):
        out.run(out.cell("gcn", seed=seed), 0.2 + seed / 1000)
    out.run(out.cell("mlp"), 0.9, lr=0.5)
    out.run(out.cell("lds"), error="ValueError: no luck")
    page = visit()
    page.get_by_role("link", name="All runs").click()
    rows = page.locator(".runs tbody tr")
    expect(rows).to_have_count(100)
    page.get_by_role("button", name="Next").click()
    expect(rows).to_have_count(22)

    page.get_by_role("button", name="Test").click()
    expect(rows.first).to_contain_text("90.0")
    rows.first.get_by_role("checkbox").click()
    page.get_by_label("Filter").fill("GCN seed=11")
    expect(rows).to_have_count(1)
    rows.first.get_by_role("checkbox").click()
    page.get_by_role("button", name="Compare").click()
    differences = page.locator("#view table").first.locator("tbody td")
    expect(differences).to_have_text(["seed", "0", "11", "model.lr", "0.5", "0.01"])

    page.go_back()
    page.get_by_label("Filter").fill("")
    page.get_by_label("status").select_option("failed")
    rows.get_by_role("link").click()
    expect(page.locator(".alert")).to_have_text("ValueError: no luck")
