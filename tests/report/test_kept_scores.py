import csv
import json
import re
import shutil
from pathlib import Path

import pytest
import yaml

from srnc_exp.errors import UsageError
from srnc_exp.report import build_report
from srnc_exp.report.kept_pages import kept_table, rebuild, record
from srnc_exp.report.scores import Scores
from srnc_exp.report.tables import metrics
from srnc_exp.report.tables.comparisons import compare
from tests.report.made_up import OPEN_SET, SCORES, Out

ROOT = Path(__file__).parents[2]
RESULTS = ROOT / "docs" / "results"
FIGURES = [
    {"_target_": "srnc_exp.report.figures.generic.difference", "first": "SRNC", "second": "GCN-THS"}
]


def test_every_page_rebuilds_from_the_committed_scores(tmp_path):
    for name in ("scores", "figures"):
        shutil.copytree(RESULTS / name, tmp_path / name)
    pages = rebuild(tmp_path, [])
    assert {page.name for page in pages} == {p.name for p in RESULTS.glob("*.md")} - {"README.md"}
    stale = [page.name for page in pages if page.read_bytes() != (RESULTS / page.name).read_bytes()]
    assert not stale, "Run `srnc-exp report docs/results`."


def test_no_committed_score_is_of_a_row_that_is_gone():
    pages = {page.name: page.read_text(encoding="utf-8") for page in RESULTS.glob("*.md")}
    assert not [name for name, text in pages.items() if "does not list this row" in text]


def test_the_readme_quotes_the_committed_scores():
    """In a line that links to pages, `a / b / c` is one row's means, or is all published."""
    checked = 0
    for line in (ROOT / "README.md").read_text(encoding="utf-8").splitlines():
        paths = [RESULTS / f"scores/{name}.csv" for name in re.findall(r"(\w+)\.md", line)]
        tables = [kept_table(Scores.read(p), []) for p in paths if p.exists()]
        rows = {}
        for table in tables:
            for method in table.methods:
                for column in table.columns:
                    cell = table.cells.get((method, column))
                    if cell and cell.count:
                        own = rows.setdefault((table.name, method, column.metric), [])
                        own.append(metrics.show(cell.mean, column.metric))
        printed = {
            f"{c.published.mean:.1f}" for t in tables for c in t.cells.values() if c.published
        }
        for quoted in re.findall(r"\d+\.\d(?: / \d+\.\d)*", line) if line.startswith("|") else []:
            figures, checked = quoted.split(" / "), checked + 1
            in_order = (all(f in means for f in figures) for means in map(iter, rows.values()))
            assert any(in_order) or set(figures) <= printed, f"{quoted} in: {line}"
    assert checked


class Docs:
    def __init__(self, path):
        self.path, self.warnings, self.outs = path, [], 0
        (path / "scores").mkdir(parents=True)
        (path / "experiment").mkdir()
        self.experiment = OPEN_SET | {"figures": FIGURES}
        (path / "experiment/open_set.yaml").write_text(yaml.safe_dump(self.experiment))

    def record(self, scores=SCORES, **options):
        """From a new folder of runs, so that nothing but the kept scores carries over."""
        self.outs += 1
        out = Out(self.path.parent / f"out{self.outs}")
        out.sweep(scores, experiment=self.experiment, **options)
        record(out.path, self.path, [self.path], self.warnings.append)
        return out

    def table(self):
        return kept_table(Scores.read(self.path / "scores/open_set.csv"), [self.path])


@pytest.fixture
def docs(tmp_path):
    return Docs(tmp_path / "docs")


def test_a_page_from_the_scores_is_the_page_from_the_runs(docs):
    out = docs.record()
    build_report(out.path)
    (docs.path / "open_set.md").unlink()
    (page,) = rebuild(docs.path, [docs.path])
    assert page.read_text().splitlines()[:-1] == out.text("open_set.md").splitlines()[:-1]
    assert "SRNC minus GCN-THS" in page.read_text()


def test_periods_failures_and_a_formula_like_name_survive(docs):
    out, name = Out(docs.path.parent / "out"), "=SRNC"
    experiment = OPEN_SET | {"rows": [{"method": name}], "metrics": ["micro_f1", "seconds"]}
    (docs.path / "experiment/open_set.yaml").write_text(yaml.safe_dump(experiment))
    cells = [out.cell(name, seed=seed) for seed in range(3)]
    for seed in (0, 1):
        periods = {f"test_{year}": {"micro_f1": year / 3000 + seed / 7} for year in (2001, 2002)}
        out.run(cells[seed], metrics=periods)
    out.run(cells[2], error="ValueError: no")
    out.plan(cells, experiment)
    (page,) = record(out.path, docs.path, [docs.path], pytest.fail)
    rebuild(docs.path, [docs.path])
    build_report(out.path)
    assert page.read_text().splitlines()[:-1] == out.text("open_set.md").splitlines()[:-1]
    assert "1 of 3 runs failed" in page.read_text()
    assert "\n'=SRNC," in (docs.path / "scores/open_set.csv").read_text()


def test_one_row_is_merged_in_and_too_few_runs_replace_nothing(docs):
    docs.record()
    docs.record({"SRNC": [0.9, 0.91, 0.95]}, tag="new", datasets=["cora"])
    docs.record({"GCN-THS": [0.1]}, tag="trial", datasets=["cora"])
    table = docs.table()
    assert table.cell("SRNC", "cora").values == {0: 90, 1: 91, 2: 95}
    assert table.cell("SRNC", "citeseer").mean == 80
    assert table.cell("GCN-THS", "cora").mean == 72
    assert docs.warnings == [
        "GCN-THS, cora of open_set keeps its 3 earlier runs, since only 1 new ones have finished."
    ]
    assert compare(table)["GCN-THS", table.columns[0]].test.difference == pytest.approx(-20)


def test_a_figure_reads_the_kept_scores_where_the_shipped_ones_lack_them(docs):
    docs.record()
    kept = Scores.read(docs.path / "scores/open_set.csv")
    lines = [line for k, own in kept.cells.items() if k.method == "GCN-THS" for line in own]
    bare = [{key: text for key, text in line.items() if key != "micro_f1"} for line in lines]
    out = Out(docs.path.parent / "later")
    out.sweep({"SRNC": SCORES["SRNC"]}, experiment=docs.experiment)
    (plan,) = out.path.glob("sweeps/*.json")
    shipped = {"version": "1", "lines": bare, "origins": kept.origins}
    plan.write_text(json.dumps(json.loads(plan.read_text()) | {"shipped": shipped}))
    record(out.path, docs.path, [docs.path], pytest.fail)
    assert Scores.read(kept.path).tables == kept.tables


def test_the_summaries_of_a_released_file_stay_on_its_page(docs):
    (docs.path / "scores/open_set.yaml").write_text(
        "experiment: open_set\ntested: micro_f1\norigins: {o: {commands: [srnc-exp -m]}}"
    )
    (docs.path / "scores/open_set.csv").write_text(
        "method,dataset,test_set,micro_f1,micro_f1_std,runs,against,pairs,difference,low,high,p,origin\n"
        "GCN-THS,cora,test,72.0,2.0,3,SRNC,3,-8.0,-10.5,-5.5,0.011,o\n"
        "SRNC,cora,test,80.0,2.6,3,,,,,,,o\n"
    )
    shown = "| GCN-THS | -8.0 | -10.5 | -5.5 | 0.011 | micro_f1 | srnc-exp -m |"
    (page,) = rebuild(docs.path, [docs.path])
    assert shown in page.read_text()
    docs.record({"SRNC": [0.9, 0.91, 0.95]}, datasets=["cora"])
    assert docs.table().cell("SRNC", "cora").values == {0: 90, 1: 91, 2: 95}
    assert rebuild(docs.path, [docs.path])[0].read_text().count(shown) == 1
    assert "| SRNC | cora | test | 80.0 | 2.6 | 3 |" in page.read_text()


def test_a_row_that_the_experiment_no_longer_lists_stays_on_the_page(docs):
    docs.record()
    rows = [row for row in docs.experiment["rows"] if row["method"] != "GCN-THS"]
    edited = docs.experiment | {"rows": rows, "figures": []}
    (docs.path / "experiment/open_set.yaml").write_text(yaml.safe_dump(edited))
    (page,) = rebuild(docs.path, [docs.path])
    assert docs.table().cell("GCN-THS", "cora").mean == 72
    assert "does not list this row" in page.read_text()


def test_every_committed_score_is_one_run_with_its_seed_and_commit():
    for path in RESULTS.glob("scores/*.csv"):
        with path.open(encoding="utf-8") as file:
            for line in csv.DictReader(file):
                assert line["seed"] and re.fullmatch("[0-9a-f]+", line["commit"]), (path, line)


def test_a_damaged_file_is_named_and_left_alone(docs):
    docs.record()
    path = docs.path / "scores/open_set.csv"
    path.write_text(damaged := path.read_text().replace(",85,", ",high,"))
    with pytest.raises(UsageError, match=r"open_set\.csv.*high"):
        docs.record()
    assert path.read_text() == damaged
