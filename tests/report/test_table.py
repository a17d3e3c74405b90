import json
import shutil

import pytest

import srnc_exp
from tests.report.made_up import OPEN_SET


def test_a_cell_holds_mean_spread_count_and_the_published_figure(out):
    out.sweep()
    row = out.table()["GCN-THS", "cora"]
    assert ",".join(row) == (
        "method,dataset,variant,metric,mean,std,runs,published_mean,published_std,note"
    )
    assert list(row.values())[4:] == ["72.0", "2.0", "3", "72.4", "3.7", ""]
    assert "72.0 ± 2.0<br><sub>paper 72.4 ± 3.7 (−0.4)</sub>" in out.text("open_set.md")
    assert "**80.0 ± 2.6**" in out.text("open_set.md")  # the oracle's 85.0 does not compete


def test_drop_from_the_oracle(out):
    out.sweep()
    drops = out.table(metric="micro_f1_drop")
    assert set(drops) == {("GCN-THS", "cora"), ("GCN-THS", "citeseer")}
    assert drops["GCN-THS", "cora"]["mean"] == "13.0"
    assert drops["GCN-THS", "cora"]["published_mean"] == "9.6"  # as the paper prints it


def test_each_cell_without_a_full_result_says_why(out):
    notes = {"SRNC": None, "GCN-THS": None, "GCN-DOC": None, "OpenWGL": "an hour", "GCN-PGL": None}
    out.plan([out.cell(m, seed=s, skipped=note) for m, note in notes.items() for s in range(3)])
    out.run(out.cell("SRNC"), 0.8)
    out.run(out.cell("SRNC", seed=1), error="ValueError: cannot read /home/me/data/x.csv")
    out.run(out.cell("GCN-THS"), error="TrainingDiverged: nan")
    out.run(out.cell("GCN-DOC"), error="OOM: needs 40 GB")
    rows = {method: row for (method, _), row in out.table().items()}
    assert {method: row["note"] for method, row in rows.items()} == {
        "SRNC": "1 of 3 planned runs; 1 of 3 runs failed: ValueError: cannot read x.csv",
        "GCN-THS": "failed; 1 of 3 runs failed: TrainingDiverged: nan",
        "GCN-DOC": "OOM; OOM: needs 40 GB",
        "OpenWGL": "not run; Left for a cluster: an hour",
        "GCN-PGL": "missing",
    }
    assert (rows["SRNC"]["mean"], rows["SRNC"]["published_mean"]) == ("80.0", "77.4")
    assert [row["mean"] for row in rows.values()].count("") == 4


def test_scores_on_made_up_data_never_stand_beside_published_ones(out):
    manifest = out.sweep(datasets=["cora"], details={"caveat": "The features are made up."})
    shutil.rmtree(out.path / "runs" / manifest["cells"][0]["id"])
    out.plan([out.cell("OpenWGL")])  # nor does its column show them in a cell that has no run
    for row in out.table().values():
        assert row["published_mean"] == ""
        assert "Not comparable with published figures: The features are made up" in row["note"]
    for name in ("open_set.md", "open_set.tex"):
        assert "77.4" not in out.text(name)
        assert "The features are made up" in out.text(name)


def test_notes_of_a_column_and_of_the_experiment(out):
    columns = [{"dataset": "cora", "note": "Guessed split."}, {"dataset": "citeseer"}]
    out.sweep(experiment=OPEN_SET | {"columns": columns, "note": "Short schedule."})
    rows = out.table()
    assert rows["SRNC", "cora"]["note"] == "Guessed split; Short schedule"
    assert rows["SRNC", "citeseer"]["note"] == "Short schedule"
    assert out.text("open_set.md").count("Guessed split.") == 1


def test_note_of_a_row(out):
    out.sweep(experiment=OPEN_SET | {"rows": [{"method": "SRNC", "note": "One episode."}]})
    rows = out.table()
    assert (rows["SRNC", "cora"]["note"], rows["GCN-THS", "cora"]["note"]) == ("One episode", "")


def test_runs_of_different_code_are_pooled_only_when_a_sweep_accepts_them(out):
    cells = [cell | {"code": "newer"} for cell in out.sweep()["cells"]]
    newer = {"code": {"fingerprint": "newer"}, "finished": "2025-01-01T11:00:00+00:00"}
    out.run(out.cell("SRNC"), score=0.4, **newer)
    rows = out.table()
    assert (rows["SRNC", "cora"]["mean"], rows["SRNC", "cora"]["runs"]) == ("40.0", "1")
    assert "earlier code made are left out" in rows["SRNC", "cora"]["note"]
    assert rows["SRNC", "citeseer"]["note"] == ""

    plan = out.plan(cells, command=["accept_old_code=true"])
    (out.path / "sweeps/2.json").write_text(json.dumps(plan | {"created": "2025-01-02"}))
    row = out.table()["SRNC", "cora"]
    assert row["runs"] == "3" and "different versions of the code" in row["note"]


def test_single_runs_of_different_code_get_a_row_each(out):
    out.run(out.cell("mine", seed=0), score=1.0)
    out.run(out.cell("mine", seed=1), 0.385, code={"fingerprint": "new"}, finished="2025-01-02")
    means = {key[0]: row["mean"] for key, row in out.table("single_runs").items()}
    assert means == {"mine": "38.5", "mine (earlier code abc)": "100.0"}
    with pytest.warns(UserWarning, match="same settings but other code"):
        frame = srnc_exp.results(out.path)
    assert (frame.setting.nunique(), set(frame.code)) == (2, {"abc", "new"})


def test_each_test_period_fills_a_column(out):
    periods = {"test_2015_2016": {"micro_f1": 0.5}, "test_2017_2018": {"micro_f1": 0.4}}
    cells = [out.cell("GCN", "ogbn_arxiv"), out.cell("SRNC", "ogbn_arxiv")]
    out.plan(cells, {"published": {"paper": "srnc", "table": 1}})
    out.run(cells[0], metrics={"val": {"micro_f1": 0.9}, **periods})
    rows = out.table()
    assert len(rows) == 4
    assert rows["GCN", "ogbn_arxiv", "2015-2016"]["published_mean"] == "56.2"
    assert rows["GCN", "ogbn_arxiv", "2017-2018"]["mean"] == "40.0"
    assert rows["SRNC", "ogbn_arxiv", "2017-2018"]["note"] == "missing"


@pytest.mark.parametrize(
    ("metric", "mean"),
    [
        ("seconds", "2.5"),
        ("affinity_weight", "0.3"),
        ("homophily", "60.0"),
        ("val_macro_f1", "49.0"),
        ("auroc", ""),
    ],
)
def test_units_and_sources_of_metrics(out, metric, mean):
    details = {"affinity_weight": 0.3, "homophily": 0.6, "auroc": float("nan")}
    out.sweep({"GLAM": [0.5]}, details=details, experiment={"metrics": [metric]})
    assert out.table(metric=metric)["GLAM", "cora"]["mean"] == mean


def test_published_times_get_no_difference(out):
    experiment = {"metrics": ["seconds"], "published": [{"paper": "glam", "table": "3b"}]}
    out.sweep({"GLAM": [0.5]}, experiment=experiment)
    assert "other hardware" in out.table(metric="seconds")["GLAM", "cora"]["note"]
    assert "2.5<br><sub>paper 5.3</sub>" in out.text("open_set.md")
