"""The dashboard in headless Chromium."""

import csv
import io
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from srnc_exp.report import build_report
from srnc_exp.report.dashboard import live
from tests.release.record import STORED
from tests.report.dashboard.browsing import (
    MARKS,
    chart,
    copied,
    expect,
    go,
    press,
    saved,
    saved_rows,
    traces,
)
from tests.report.dashboard.files import AWKWARD, TEXTS, log, open_set_run, start
from tests.report.made_up import OPEN_SET, SCORES, Out

pytestmark = MARKS


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """One report for the tests that only read."""
    out = Out(tmp_path_factory.mktemp("site") / "my out")
    bars = {"_target_": "srnc_exp.report.figures.generic.grouped_bars", "title": AWKWARD}
    out.sweep(SCORES | {AWKWARD: [0.5, 0.7]}, experiment=OPEN_SET | {"figures": [bars]})
    for seed in range(3):
        folder = out.path / "runs" / out.cell("SRNC", seed=seed)["id"]
        log(folder, "episode", val_micro_f1=[0.5, 0.6 + seed / 10])
    for seed in range(110):
        folder = out.run(out.cell("ths", seed=seed), 0.2 + seed / 1000, lr=0.5)
        with (folder / "config.yaml").open("w") as config:
            config.write("{choices: {model: ths}, model: {lr: 0.5, epochs: 5}}")
    log(folder, "odd", negative=[-12340.0, -20000.0], flat=[0.6931471, 0.6931472])
    out.odd, out.open_set = folder.name, open_set_run(out).name
    out.run(out.cell("lds"), error="ValueError: no luck")
    shutil.copytree(STORED / "out" / "tuning", out.path / "tuning")
    build_report(out.path)
    return out


def test_from_a_cell_to_its_run_and_on_to_all_runs(site, visit):
    page = visit(site)
    expect(page.get_by_text("paper 72.4 ± 3.7 (−0.4)")).to_be_visible()
    page.get_by_role("link", name="60.0 ± 14.1").first.click()
    expect(page.locator(".range")).to_have_text("1–2 of 2")
    page.locator(".runs").get_by_role("link", name=AWKWARD).first.click()
    expect(page.locator(".confusion tbody td")).to_have_text(["8", "2", "1", "9"])
    expect(page.locator("tbody .recall")).to_have_text(["80.0%", "90.0%"])
    assert shlex.split(copied(page)) == ["srnc-exp", f"model={AWKWARD}", "model.lr=0.01", "seed=0"]
    page.get_by_role("link", name="All runs").click()
    expect(page.locator(".range")).to_have_text("1–100 of 134")


def test_a_table_s_files_and_figures_are_saved_from_the_page(site, visit):
    page = visit(site)
    files = {"CSV": "open_set.csv", "LaTeX": "open_set.tex", "Markdown": "open_set.md"}
    files |= {"SVG": "figures/open_set-1.svg", "PDF": "figures/open_set-1.pdf"}
    for name, file in files.items():
        assert saved(page, name) == (site.path / "report" / file).read_bytes()
    assert page.get_by_alt_text(AWKWARD).evaluate("image => image.naturalWidth") > 0


def test_the_list_keeps_its_filter_order_page_and_place(site, visit):
    page = visit(site, "runs")
    rows = page.locator(".runs tbody tr")
    page.get_by_label("Filter").press_sequentially("model=ths model.lr=5e-1")
    press(page, "Test")
    expect(rows.first).to_contain_text("30.9")
    assert [row["seed"] for row in saved_rows(page)] == [str(seed) for seed in range(109, -1, -1)]
    rows.last.get_by_role("link").click()
    expect(page.locator("h1")).to_contain_text("seed 10")
    page.go_back()
    expect(rows.last).to_be_in_viewport()
    press(page, "Next")
    page.reload()
    expect(page.locator(".range")).to_have_text("101–110 of 110")
    expect(rows.last).to_contain_text("20.0")

    go(page, "runs?status=failed")
    rows.get_by_role("link", name="lds").click()
    expect(page.locator(".alert")).to_have_text("ValueError: no luck")


def test_ticks_stay_in_sight_and_any_number_of_runs_is_compared(site, visit):
    page = visit(site, "runs?q=srnc+cora&sort=seed")
    press(page, "Tick these")
    page.get_by_label("Filter").fill("model=ths seed=11")
    page.get_by_label("Compare ths · cora · shift=open_set · seed 11", exact=True).check()
    press(page, "Untick SRNC · cora · seed 1")
    press(page, "Compare 3 ticked")
    assert len(traces(page, "classifier: loss")) == 3
    scores, settings = page.locator("main table").all()
    expect(scores.locator("tbody tr").first.locator("td")).to_have_text(
        ["Micro-F1 (%)", "78.0", "83.0", "21.1"]
    )
    expect(settings.locator("tr", has_text="model.lr").locator("td")).to_have_text(
        ["model.lr", "0.01", "0.01", "0.5"]
    )
    expect(settings).not_to_contain_text("model.epochs")
    page.go_back()
    press(page, "Clear ticks")
    expect(page.locator("input:checked")).to_have_count(0)


def test_ticked_cells_give_a_mean_curve_in_percent_with_its_spread(site, visit):
    page = visit(site)
    page.get_by_label("Compare SRNC, cora").check()
    page.get_by_label(f"Compare {AWKWARD}, citeseer").check()
    press(page, "Compare 2 ticked")
    lines = [trace["y"] for trace in traces(page, "episode: val_micro_f1 (%)")]
    assert lines == [[50, 60], [50, 80], [50, 70]]
    expect(page.locator(".alert")).to_have_text("These runs were scored on different data.")
    expect(page.get_by_role("cell", name="80.0 ± 2.6")).to_be_visible()


def test_links_to_what_is_gone_say_so(site, visit):
    page = visit(site, "run/gone")
    for view in ("run/gone", "runs/50%", "compare/gone/lost", "runs/0123456789ab"):
        go(page, view)
        expect(page.locator("main")).to_contain_text("No such run")
        go(page, "table/gone")
        expect(page.locator("h1")).to_have_text("No such table")


def test_axes_of_negative_and_nearly_constant_curves_are_legible(site, visit):
    page = visit(site, f"run/{site.odd}")
    for title in ("odd: negative", "odd: flat"):
        found = chart(page, title)
        ticks = found.locator(".ytick text")
        assert len(set(ticks.all_text_contents())) == ticks.count() >= 3
        assert all(tick.bounding_box()["x"] >= found.bounding_box()["x"] for tick in ticks.all())
    expect(page.get_by_text("Highest -12340 at step 1; lowest -20000 at step 2.")).to_be_visible()


def test_groups_are_read_searched_exported_and_named(site, visit):
    page = visit(site, f"run/{site.open_set}")
    expect(page.locator(".alert")).to_have_text("Only 12 rows are labelled.")
    expect(page.locator(".notice")).to_contain_text("holds rows of your data")
    page.get_by_role("link", name="Groups").click()
    expect(page.locator(".range")).to_have_text("1–100 of 124")
    expect(page.get_by_text("evidence 3.5 · may be a variant of billing")).to_be_visible()
    press(page, "Open the 4 rows of group 7")
    expect(page.locator(".rows .text")).to_have_text(TEXTS)
    assert [row["text"] for row in saved_rows(page)] == ["'=1+1", *TEXTS[1:]]
    page.get_by_label("Search the rows").fill("CARD")
    expect(page.locator(".rows .text")).to_have_text(TEXTS[1:3])

    page.get_by_label("Name of group 9").fill("vouchers")
    page.get_by_label("Name of group 7").fill("it's $HOME & co")
    page.get_by_role("link", name="All runs").click()
    go(page, f"run/{site.open_set}?tab=groups")
    page.reload()
    folder = str(site.path / "runs" / site.open_set)
    assert shlex.split(copied(page))[1:] == ["accept", folder, "9=vouchers", "7=it's $HOME & co"]


def test_the_map_opens_a_group_and_shows_text_as_text(site, visit):
    page = visit(site, f"run/{site.open_set}?tab=groups")
    assert [len(trace["x"]) for trace in traces(page, "Map of the rows")] == [2, 120, 4]
    point = chart(page, "Map of the rows").locator(".point").last
    point.hover(force=True)
    expect(page.locator(".hovertext")).to_contain_text(AWKWARD)
    point.click(force=True)
    expect(page.locator(".range")).to_have_text("1–4 of 4")
    page.get_by_label("Colour").select_option("prediction")
    expect(page.locator(".key li")).to_have_text([AWKWARD, "unknown"])
    expect(page.locator("[href=x]")).to_have_count(0)
    tools = page.locator(".modebar-btn").evaluate_all("all => all.map(b => b.dataset.title)")
    assert len(tools) == 3 and not re.search("cloud|share", str(tools), re.I)


def test_detection_curves_and_hidden_classes(site, visit):
    page = visit(site, f"run/{site.open_set}?tab=detection")
    expect(page.get_by_text("Classes hidden from training: cards")).to_be_visible()
    curve, flagged, _ = traces(page, "ROC")
    assert (curve["x"], curve["y"]) == ([0, 0, 50, 50, 100], [0, 50, 50, 100, 100])
    assert (flagged["x"], flagged["y"]) == ([0], [50])
    assert traces(page, "Precision and recall")[0]["y"] == pytest.approx([100, 50, 200 / 3, 50])
    assert [sum(trace["y"]) for trace in traces(page, "Scores")] == [100, 100]


def test_a_study_is_plotted_by_trial_and_by_setting(site, visit):
    page = visit(site)
    page.get_by_role("link", name="3 trials").click()
    assert traces(page, "Trials")[1]["x"] == [1, 2, 3]
    assert traces(page, "model.learning_rate")[0]["x"][0] == 0.01
    assert chart(page, "model.learning_rate").evaluate("chart => chart.layout.xaxis.type") == "log"
    assert [row["trial"] for row in saved_rows(page)] == ["1", "2", "3"]


def test_a_watched_page_follows_a_run_and_keeps_the_reader_s_place(out, visit, monkeypatch):
    cells = [out.cell("SRNC", seed=seed) for seed in range(2)]
    out.plan(cells)
    lock = start(out, cells[0], loss=[3.0, 2.0])
    lock.acquire()

    def read_while_it_runs(seconds):
        page = visit(out, f"run/{cells[0]['id']}", viewport={"width": 900, "height": 300})
        curve = chart(page, "classifier: loss")
        curve.evaluate("chart => chart.scrollIntoView()")
        place = page.evaluate("scrollY")
        start(out, cells[0], loss=[1.0])
        build_report(out.path)
        page.wait_for_function("() => document.querySelector('.chart').data[0].y.length === 3")
        assert page.evaluate("scrollY") == place > 0

        go(page, "runs")
        expect(page.locator(".runs .badge")).to_have_text(["running", "queued"])
        page.get_by_label("Filter").press_sequentially("seed")
        out.run(cells[0])
        lock.release()
        build_report(out.path)
        expect(page.locator("header .count")).to_have_text(["1"])
        page.keyboard.type("=0")
        expect(page.locator(".runs .badge")).to_have_text(["finished"])
        raise KeyboardInterrupt

    monkeypatch.setattr(live, "sleep", read_while_it_runs)
    with pytest.raises(KeyboardInterrupt):
        live.watch(out.path, lambda: build_report(out.path))


def test_the_keyboard_alone_reaches_a_comparison(site, visit):
    page = visit(site)

    def tab_to(target, key="Enter", by="Tab"):
        for _ in range(40):
            if target.evaluate("element => element === document.activeElement"):
                break
            page.keyboard.press(by)
        expect(target).to_be_focused()
        page.keyboard.press(key)

    tab_to(page.get_by_role("link", name="All runs"))
    expect(page.get_by_role("heading", name="Runs")).to_be_focused()
    tab_to(page.get_by_role("button", name="Test", exact=True))
    expect(page.locator("[aria-sort=descending] button")).to_have_text("Test")
    tab_to(page.get_by_role("checkbox").first, "Space")
    tab_to(page.get_by_role("button", name="Compare 1 ticked"), by="Shift+Tab")
    expect(page.get_by_role("heading", name="1 run compared")).to_be_focused()


def test_every_view_fits_a_phone_and_follows_the_theme(site, visit):
    page = visit(site, viewport={"width": 360, "height": 700}, color_scheme="dark")
    expect(page.locator("img")).to_have_css("filter", re.compile("invert"))
    press(page, "Menu")
    page.get_by_role("link", name="3 trials").click()
    expect(page.get_by_role("link", name="All runs")).to_be_hidden()
    run = f"run/{site.open_set}"
    views = {
        page.url.partition("#")[2]: "Score by trial",
        "table/open_set": "Paired tests",
        "runs": "Runs",
        f"compare/{site.odd}/{site.open_set}": "Settings that differ",
        f"{run}?tab=settings": "Details",
        f"{run}?tab=groups": "Rows",
        f"{run}?tab=detection": "Detection on test",
        run: "Curves",
    }
    for view, title in views.items():
        go(page, view)
        expect(page.get_by_role("heading", name=title, exact=True)).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") == 360, view
    tick = chart(page, "classifier: loss").locator(".ytick text").first
    expect(tick).to_have_css("fill", "rgb(228, 232, 240)")
    press(page, "Light")
    expect(tick).to_have_css("fill", "rgb(27, 34, 48)")


def test_a_filter_takes_spaces_and_names_its_faulty_word(site, visit):
    page = visit(site, "runs")
    page.get_by_label("Filter").fill("model = ths seed=0, 1")
    expect(page.locator(".range")).to_have_text("1–2 of 2")
    for text, advice in {
        "modle=ths": "“modle”. Did you mean “model”",
        "dataset=corra": "“corra”. Did you mean “cora”",
    }.items():
        page.get_by_label("Filter").fill(f"seed=0 {text}")
        expect(page.locator(".alert")).to_contain_text(advice)


def test_a_chart_is_saved_as_a_figure_and_with_its_spreads(site, visit):
    page = visit(site, color_scheme="dark")
    page.get_by_label(f"Compare {AWKWARD}, cora").check()
    page.get_by_label("Compare SRNC, cora").check()
    press(page, "Compare 2 ticked")
    chart(page, "The whole run")
    picture = saved(page, "SVG").decode()
    assert all(text in picture for text in ("The whole run", ">SRNC<", 'width="900"'))
    assert "<a " not in picture
    assert int.from_bytes(saved(page, "PNG")[16:20]) == 2700
    rows = list(csv.DictReader(io.StringIO(saved(page, "CSV").decode())))
    assert {("10", "3")} <= {(row["standard deviation"], row["runs"]) for row in rows}


def test_a_method_keeps_its_colour_whatever_the_order_of_ticking(site, visit):
    colours = []
    for names in (["SRNC", "GCN-THS"], ["GCN-THS", AWKWARD, "SRNC"]):
        page = visit(site)
        for name in names:
            page.get_by_label(f"Compare {name}, cora").check()
        press(page, f"Compare {len(names)} ticked")
        colours.append(page.locator(".key li", has_text="SRNC").locator("i").get_attribute("style"))
    assert colours[0] == colours[1]


def test_a_page_notices_that_its_watcher_was_killed(out, visit):
    out.sweep()
    command = [sys.executable, "-m", "srnc_exp", "report", "--watch", out.path]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as watcher:
        try:
            watcher.stdout.readline()
            page = visit(out)
            expect(page.locator(".written")).to_contain_text("Following --watch")
        finally:
            watcher.kill()
    expect(page.locator(".alert")).to_contain_text("no longer current")


def test_the_focused_control_of_a_table_is_in_view_on_a_phone(site, visit):
    page = visit(site, viewport={"width": 400, "height": 700})
    page.get_by_role("checkbox").first.focus()
    is_clear = """() => {
        const own = document.activeElement, box = own.getBoundingClientRect();
        const isOnTop = (x) => own.contains(document.elementFromPoint(x, box.y + box.height / 2));
        return [box.left + 1, box.right - 1].every(isOnTop);
    }"""
    for key in ["Tab"] * 12 + ["Shift+Tab"] * 12:
        page.keyboard.press(key)
        assert page.evaluate(is_clear)
