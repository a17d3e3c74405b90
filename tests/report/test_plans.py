import yaml

from srnc_exp.config.experiments import Experiment
from srnc_exp.report import build_report
from srnc_exp.report.tables.plans import Label, merge
from tests.report.made_up import OPEN_SET, SCORES


def csv_names(out):
    return sorted(path.stem for path in out.path.glob("report/*.csv"))


def test_narrowing_leaves_the_full_table_as_it_was(out):
    out.sweep()
    full, page = out.table(), out.text("open_set.md")
    out.plan([out.cell("SRNC")], command=["dataset=cora", "seed=0", "model=srnc"])
    assert out.table() == full
    assert out.text("open_set.md") == page


def test_narrowed_sweeps_add_up_in_the_experiment_s_order(out):
    out.sweep({"SRNC": [0.8]}, ["citeseer"])
    out.sweep({"GCN-THS": SCORES["GCN-THS"]}, ["cora"])
    rows = out.table()
    assert list(rows) == [("GCN-THS", "cora"), ("SRNC", "citeseer")]
    assert rows["SRNC", "citeseer"]["note"] == "1 of 3 planned runs"
    assert "4 of the experiment's cells" in out.text("open_set.md")


def test_replaced_settings_make_a_table_of_their_own(out, tmp_path):
    out.sweep({"SRNC": [0.1]}, tag="short", replaced=["model.epochs=2"])
    alone = out.table()["SRNC", "cora"]  # found under the experiment's name for now
    assert (alone["mean"], alone["published_mean"]) == ("10.0", "")
    assert "other settings (model.epochs=2)" in alone["note"]
    own_name, other_name = csv_names(out)
    build_report(out.path, docs=tmp_path / "docs")
    assert [path.stem for path in (tmp_path / "docs").glob("*.md")] == [other_name]

    out.sweep()
    out.sweep({"SRNC": [0.1, 0.2]}, tag="short", replaced=["model.epochs=2"])
    assert out.table(own_name)["SRNC", "cora"]["mean"] == "80.0"
    assert out.table(other_name)["SRNC", "cora"]["mean"] == "15.0"


def test_another_dataset_adds_columns(out):
    out.sweep(datasets=["digits"], replaced=["dataset=digits"])
    out.sweep()
    rows = out.table()
    assert [dataset for method, dataset in rows if method == "SRNC"] == [
        *("cora", "citeseer", "digits")
    ]
    assert "other data" in rows["SRNC", "digits"]["note"]
    assert rows["SRNC", "cora"]["published_mean"] == "77.4"


def test_after_a_config_is_edited_only_a_sweep_that_covers_the_cell_takes_it_over(out):
    out.sweep()
    out.sweep({"SRNC": [0.1]}, ["cora"], tag="edited")
    row = out.table()["SRNC", "cora"]
    assert (row["mean"], row["runs"]) == ("80.0", "3")
    assert "other settings" in row["note"]

    out.plan([out.cell("SRNC", seed=seed, tag="edited") for seed in (1, 2)])
    row = out.table()["SRNC", "cora"]
    assert (row["mean"], row["note"]) == ("10.0", "1 of 3 planned runs")


def test_a_row_edited_out_of_the_experiment_leaves_its_table(out):
    out.sweep(datasets=["cora", "digits"])
    out.sweep({"SRNC": SCORES["SRNC"]}, experiment=OPEN_SET | {"rows": [{"method": "SRNC"}]})
    assert {method for method, _ in out.table()} == {"SRNC"}


def test_a_plain_sweep_replaces_only_those_that_it_contains(out):
    out.sweep({"gcn": [0.5]}, experiment=None)
    out.sweep({"gcn": [0.5, 0.7]}, experiment=None)
    out.sweep({"mlp": [0.4]}, experiment=None)
    build_report(out.path)
    means = [{k: row["mean"] for k, row in out.table(name).items()} for name in csv_names(out)]
    assert sorted(table.popitem()[1] for table in means) == ["40.0", "60.0"]


def test_single_runs_are_averaged_only_within_a_setting(out):
    out.run(out.cell("gcn", seed=0), 0.5)
    out.run(out.cell("gcn", seed=1), 0.7)
    out.run(out.cell("gcn", tag="faster"), 0.2, lr=0.1)
    out.run(out.cell("mlp"), 0.3)
    out.run(out.cell("mlp", tag="other data"), 0.4)
    means = {method: row["mean"] for (method, _, _), row in out.table("single_runs").items()}
    assert (means.pop("gcn model.lr=0.01"), means.pop("gcn model.lr=0.1")) == ("60.0", "20.0")
    assert sorted(means.values()) == ["30.0", "40.0"]


def test_the_report_reads_an_experiment_as_the_launcher_does(out, tmp_path):
    content = {
        "seeds": 4,
        "columns": [{"dataset": "cora", "variant": "raw", "seeds": 6}, {"dataset": "acm"}],
        "blocks": [
            {"rows": [{"method": "A", "variant": 0.5}, {"method": "B", "seeds": [7, 8]}]},
            {"seeds": 3, "rows": [{"method": "C", "only": ["acm"]}]},
        ],
    }
    (tmp_path / "experiment").mkdir()
    (tmp_path / "experiment" / "mine.yaml").write_text(yaml.safe_dump(content))
    cells = list(Experiment("mine", [tmp_path]).cells(["cora", "acm"]))
    first_seeds = [out.cell(c.method, c.dataset, c.seeds[0], c.variant) for c in cells]
    plan = merge("mine", [out.plan(first_seeds, content)], {})
    assert {label: slot.planned for label, slot in plan.slots.items()} == {
        Label(c.method, c.dataset, c.variant): len(c.seeds) for c in cells
    }
    assert not plan.unswept
