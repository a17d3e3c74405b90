import pytest

from srnc_exp.report.tables.naming import file_names


def csv_run(out, path, data, model="gcn", more=(), **fields):
    overrides = ["dataset=csv", f"model={model}", f"dataset.nodes={path}", *more, "seed=0"]
    cell = out.cell(model, "csv", tag=(path, data, more)) | {"overrides": overrides}
    out.run(cell, overrides=overrides, data=data, **fields)
    return cell


def assert_no_path(out, name):
    assert not any("/home" in out.text(f"{name}.{suffix}") for suffix in ("md", "tex", "csv"))


@pytest.mark.parametrize(
    ("paths", "names"),
    [
        (["/home/me/a.csv", "b.csv"], ["a.csv", "b.csv"]),
        (["/home/me/may/a.csv", "/home/me/june/a.csv"], ["may/a.csv", "june/a.csv"]),
        (["/a.csv", "/home/a.csv"], ["a.csv", "home/a.csv"]),
    ],
)
def test_a_file_s_name_has_only_the_folders_that_tell_it_apart(paths, names):
    assert list(file_names(paths).values()) == names


def test_single_runs_on_two_files_are_two_datasets(out):
    csv_run(out, "/home/me/a.csv", "111111")
    csv_run(out, "a.csv", "111111", model="mlp")
    csv_run(out, "'/home/me/my data/b.csv'", "222222")
    csv_run(out, "/home/me/c.csv", "333333")
    csv_run(out, "/home/me/c.csv", "444444")
    csv_run(out, "/home/me/c.csv", "555555", details={"accepted": {"7": "gifts", "9": "gifts"}})
    assert {key[:2] for key in out.table("single_runs")} == {
        ("gcn", "a.csv"),
        ("mlp", "a.csv"),
        ("gcn", "c.csv + gifts"),
        ("gcn", "b.csv"),
        ("gcn", "c.csv (333333)"),
        ("gcn", "c.csv (444444)"),
    }
    assert_no_path(out, "single_runs")


def test_a_plain_sweep_names_its_files_and_what_it_varies(out):
    cells = []
    for nodes in ("/home/me/a.csv", "/home/me/b.csv"):
        for edges in ("dataset.edges=/home/me/x/e.csv", "dataset.edges=/home/me/y/e.csv"):
            cell = csv_run(out, nodes, nodes, more=(edges,))
            cells.append(cell | {"variant": f"dataset.nodes={nodes} {edges}"})
    out.plan(cells, experiment=None, command=["model=gcn", "dataset.nodes=…", "dataset.edges=…"])
    out.run(out.cell("mlp"))
    out.table("single_runs")
    (name,) = [path.stem for path in out.path.glob("report/sweep-*.csv")]
    assert set(out.table(name)) == {
        ("gcn", file, f"dataset.edges={folder}/e.csv")
        for file in ("a.csv", "b.csv")
        for folder in "xy"
    }
    assert out.text(f"{name}.md").startswith("# Sweep over dataset.nodes, dataset.edges\n")
    assert_no_path(out, name)


def test_validation_stands_once_beside_several_periods(out):
    scores = {"micro_f1": 0.5}
    out.run(out.cell("gcn"), metrics={"val": scores, "test_2019": scores, "test_2020": scores})
    assert len(out.table("single_runs")) == 2
    assert list(out.table("single_runs", "val_micro_f1")) == [("gcn", "cora", "shift=open_set")]
