"""What the page is told, without a browser."""

import json
import math
import shutil

import numpy as np
import pytest

from srnc_exp.commands.main import main
from srnc_exp.errors import UsageError
from srnc_exp.report import build_report
from srnc_exp.report.dashboard import data, group_rows, live, under_way
from srnc_exp.report.dashboard.curves import read_curves
from srnc_exp.report.dashboard.detection import read_detection
from srnc_exp.report.tables.run import Run
from tests.release.record import STORED
from tests.report.dashboard.files import TEXTS, log, open_set_run, scored, start
from tests.report.dashboard.reading import page_data
from tests.report.made_up import OPEN_SET


def built(out):
    build_report(out.path)
    return page_data(out.path)


def statuses(out):
    return {(run["method"], run["seed"]): run["status"] for run in built(out)["runs"]}


@pytest.mark.parametrize("seed", range(5))
def test_thinning_keeps_both_ends_and_the_extremes_in_percent(tmp_path, seed):
    scores = np.random.default_rng(seed).permutation(2000) / 2000
    log(tmp_path, val_micro_f1=scores)
    (curve,) = read_curves(tmp_path / "metrics.jsonl", points=20)
    kept = dict(zip(curve["x"], curve["series"]["val_micro_f1 (%)"], strict=True))
    assert len(kept) <= 22
    for step in (1, 2000, scores.argmax() + 1, scores.argmin() + 1):
        assert kept[step] == pytest.approx(100 * scores[step - 1])


def test_curves_with_rounds_gaps_tiny_changes_and_a_torn_line(tmp_path):
    log(tmp_path, "flat", loss=[-1000.001, -1000.002, -1000.003])
    log(tmp_path, "gap", loss=[0.5, math.nan, 0.7])
    for _ in range(3):
        log(tmp_path, "inner", loss=[1.0] * 100)
    with (tmp_path / "metrics.jsonl").open("a") as file:
        file.write('{"stage": "inn')
    flat, gap, inner = read_curves(tmp_path / "metrics.jsonl", points=60)
    assert flat["series"] == {"loss": [-1000.001, -1000.002, -1000.003]}
    assert (gap["x"], gap["series"]) == ([1, 3], {"loss": [0.5, 0.7]})
    assert inner["x"] == sorted(inner["x"]) and inner["x"][-1] == 300


@pytest.mark.parametrize("digits", [0, 1, 6])
def test_the_thinned_roc_curve_has_the_area_of_the_whole_one(tmp_path, digits):
    random = np.random.default_rng(digits)
    known, new = random.normal(0, 1, 900).round(digits), random.normal(1, 1, 300).round(digits)
    scored(tmp_path, known, new)
    run = Run(tmp_path, {"metrics": {"test": {}}, "details": {"class_names": ["a", "unknown"]}})
    (found,) = read_detection(run, points=40)
    area = np.trapezoid(found["new"], found["known"]) / (900 * 300)
    assert area == pytest.approx((np.sign(new[:, None] - known).mean() + 1) / 2, abs=0.003)
    assert {kind: sum(own) for kind, own in found["histograms"].items()} == {
        "known": 900,
        "new": 300,
    }


def test_a_sweep_at_work_has_running_and_queued_runs(out):
    cells = [out.cell("SRNC", seed=seed) for seed in range(4)]
    out.plan([*cells, out.cell("GCN-IID", skipped="too large")])
    out.run(cells[0])
    out.run(cells[1], error="no luck")
    with start(out, cells[2], loss=[3.0, 2.0]):
        assert list(statuses(out).values()) == ["finished", "failed", "running", "queued"]
        assert page_data(out.path)["pages"][cells[2]["id"]]["curves"][0]["x"] == [1, 2]
    assert list(statuses(out).values()) == ["finished", "failed", "interrupted"]


def test_a_first_single_run_is_reported_while_it_runs(out):
    with start(out, {"id": "gcn-cora-none-given-s3-5862d35277c8"}, loss=[1.0]):
        assert statuses(out) == {("gcn", 3): "running"}


def test_runs_in_slurm_s_queue_are_listed_unless_finished(out, monkeypatch):
    cells = [out.cell("SRNC", seed=seed) for seed in range(2)]
    out.plan(cells)
    out.run(cells[0])
    jobs = {cell["id"]: "7_0" for cell in cells} | {"trial 3": "8_0"}
    monkeypatch.setattr(under_way, "queued_jobs", lambda out: jobs)
    assert list(statuses(out).values()) == ["finished", "queued"]


def test_no_rows_leaves_them_out_of_every_file_and_outlasts_a_sweep(out):
    folder = open_set_run(out)
    groups = {"_target_": "srnc_exp.report.figures.generic.groups"}
    out.plan([out.cell("recommended")], experiment=OPEN_SET | {"figures": [groups]})

    def has_rows():
        files = [path for path in out.path.glob("report/**/*") if path.is_file()]
        text = str(page_data(out.path)) + "".join(path.read_text() for path in files)
        found = {word in text for word in (TEXTS[1], "voucher")}
        assert len(found) == 1
        return found.pop()

    assert [row["text"] for row in built(out)["rows"][folder.name][120:124]] == TEXTS
    assert has_rows()
    assert main(["report", str(out.path), "--no-rows"]) == 0
    assert not has_rows()
    build_report(out.path)  # as a sweep does when it ends
    assert not has_rows()
    shutil.rmtree(out.path / "report")
    assert main(["report", str(out.path)]) == 0
    assert not has_rows()
    assert main(["report", str(out.path), "--rows"]) == 0
    assert has_rows()


def test_the_rows_on_a_page_are_bounded(out, monkeypatch):
    folder = open_set_run(out)
    details = json.loads((folder / "result.json").read_text())["details"]
    out.run(out.cell("older"), details=details, finished="2024-01-01")
    monkeypatch.setattr(data, "_RUNS_WITH_ROWS", 1)
    monkeypatch.setattr(group_rows, "_MOST_ROWS", 20)
    assert {name: len(rows) for name, rows in built(out)["rows"].items()} == {folder.name: 16}


def test_a_folder_of_the_release_has_its_groups_rows_and_its_study(tmp_path):
    out, warnings = shutil.copytree(STORED / "out", tmp_path / "out"), []
    build_report(out, warn=warnings.append)
    found = page_data(out)
    assert not warnings and found["rows"]
    for name, rows in found["rows"].items():
        assert len(rows) == sum(group["size"] for group in found["pages"][name]["groups"])
    (study,) = found["studies"]
    assert (len(study["trials"]), study["trials"][0]["score"]) == (3, 100)
    assert "model.learning_rate" in study["logarithmic"]


def test_a_watch_builds_only_after_a_change_and_is_alone(out, monkeypatch):
    out.sweep()
    stamps = []

    def second_watch():
        with pytest.raises(UsageError, match="Another"):
            live.watch(out.path, print)

    steps = [second_watch, lambda: out.run(out.cell("mlp"))]

    def pause(seconds):
        stamps.append(out.text("live.js"))
        if not steps:
            raise KeyboardInterrupt
        steps.pop(0)()

    monkeypatch.setattr(live, "sleep", pause)
    assert main(["report", str(out.path), "--watch"]) == 0
    assert stamps[0] == stamps[1] != stamps[2]
    assert out.text("live.js").endswith("null;")
