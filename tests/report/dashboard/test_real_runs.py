"""The dashboard on runs that really trained: deciding on rows, and comparing."""

import shlex
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.report.dashboard.browsing import MARKS, copied, expect, go, press, saved, traces
from tests.safety.commands import QUIET, new_run, status, train
from tests.tables import read_rows

pytestmark = MARKS
OUT = SimpleNamespace(path=None)


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    OUT.path = tmp_path / "outputs"


def test_from_decisions_on_the_page_to_the_next_run(visit, browser):
    shutil.copy(Path(__file__).parents[3] / "examples/tickets.csv", "t.csv")
    run = train("t.csv", "dataset.label=team", "dataset.text=subject")
    assert status("report") == 0
    first, second = (row["group"] for row in read_rows(run / "groups.csv"))
    chosen = [
        r["node"] for r in read_rows(run / "review.csv") if r["gets_name"] and r["cluster"] == first
    ]
    page = visit(OUT, f"run/{run.name}?tab=groups", viewport={"width": 400, "height": 800})
    page.get_by_label(f"Name of group {first}").fill("=vouchers")
    expect(page.get_by_text(f"{len(chosen)} rows will be labelled.")).to_be_visible()
    for node, action in zip(chosen, ("Take out", "Split off"), strict=False):
        page.get_by_label(f"Tick row {node}").check()
        press(page, action)
    page.get_by_label(f"Name of group {first}.2").fill("gifts")
    page.get_by_label(f"Group to merge into group {first}", exact=True).select_option(second)
    press(page, f"Merge into group {first}")
    expect(page.locator(".group-card")).to_have_count(2)
    page.get_by_role("button", name="Undo").first.click()
    expect(page.locator(".group-card")).to_have_count(3)
    assert page.evaluate("document.documentElement.scrollWidth") == 400

    page.get_by_role("link", name="Label", exact=True).click()
    expect(page.locator(".range")).to_have_text("0 of 100 done")
    for key in ("1", "3", "Backspace", "2", "ArrowRight"):
        page.keyboard.press(key)
    page.reload()
    expect(page.locator(".range")).to_have_text("3 of 100 done")
    assert page.evaluate("document.documentElement.scrollWidth") == 400
    worth = [row["node"] for row in read_rows(run / "to_label.csv")[:2]]
    expected = dict.fromkeys(chosen[2:], ("'=vouchers", "model-labelled")) | {
        chosen[1]: ("gifts", "reviewed"),
        worth[0]: ("accounts", "reviewed"),
        worth[1]: ("apps", "reviewed"),
    }
    _, *words = shlex.split(copied(page))
    Path(words[-1].removeprefix("labels=")).write_bytes(saved(page, "Download the decisions"))
    child = new_run(*words)
    rows = read_rows(child / "predictions.csv")
    added = [row for row in rows if row["split"] in ("model-labelled", "reviewed")]
    assert {row["node"]: (row["label"], row["split"]) for row in added} == expected

    assert status("report") == 0
    page = visit(OUT, f"run/{child.name}?tab=changes")
    expect(page.get_by_role("cell", name="named =vouchers")).to_be_visible()
    page.get_by_role("link", name="List them").click()
    expect(page.locator(".rows tbody tr").first).to_contain_text("before:")
    page.get_by_role("link", name=run.name).click()
    expect(page.locator(".relative")).to_contain_text(child.name)

    handler = partial(SimpleHTTPRequestHandler, directory="outputs/report")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, browser.new_context() as context:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        served = context.new_page()
        served.goto(f"http://127.0.0.1:{server.server_port}/#run/{run.name}?tab=groups")
        served.get_by_label(f"Name of group {first}").fill("vouchers")
        expect(served.locator(".command pre")).to_have_text(
            f"srnc-exp accept outputs/runs/{run.name} {first}=vouchers"
        )
        server.shutdown()

    assert status("report", "--no-rows") == 0
    page = visit(OUT, f"run/{run.name}?tab=groups")
    expect(page.locator(".tabs a")).to_have_text(["Overview", "Groups", "Detection", "Settings"])


def test_a_cell_is_its_runs_when_a_sweep_adds_seeds(visit):
    words = ["model=logreg", "shift=none", "dataset.split_seed=${seed}", *QUIET]
    for command in (["seed=0"], ["seed=1"], ["-m", "seed=2,3"]):
        assert status(*command, *words) == 0
    page = visit(OUT, "table/single_runs")
    mean = page.locator("main td a").first.text_content()
    page.get_by_role("checkbox").check()
    press(page, "Compare 1 ticked")
    expect(page.locator("h1")).to_have_text("2 runs compared")
    expect(page.get_by_role("cell", name=mean).first).to_be_visible()
    page.go_back()
    page.locator("main td a").first.click()
    expect(page.locator(".range")).to_have_text("1–2 of 2")


def test_one_curve_ends_at_each_methods_own_score(visit):
    assert status("-m", "model=srnc,ths", "graph=knn", "model.epochs=30", *QUIET) == 0
    runs = sorted(Path("outputs/runs").iterdir())
    page = visit(OUT)
    go(page, f"compare/{runs[0].name}/{runs[1].name}?mean=1")
    drawn = {trace.get("label"): trace for trace in traces(page, "The whole run")}
    assert drawn["srnc, kept episode"]["y"][0] == pytest.approx(
        drawn["srnc, in the end"]["y"][0], abs=0.3
    )
    assert drawn["srnc"]["x"][-1] >= 3 > 1 >= drawn["ths"]["x"][-1]
    assert len(traces(page, "ROC")) == 3
