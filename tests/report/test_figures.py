import sys

import numpy as np
import pytest

from srnc_exp.report import build_report
from srnc_exp.report.figures import generic
from srnc_exp.report.tables.reading import sweep_table
from srnc_exp.store.storage import write_tree
from tests.report.dashboard.reading import page_data
from tests.report.made_up import OPEN_SET

PLUGIN = """
from matplotlib.figure import Figure
from srnc_exp.report.figures import TextTable, figure

calls = []

@figure
def picture(table, label):
    calls.append(label)
    drawing = Figure(figsize=(1, 1))
    drawing.text(0, 0, label)
    return drawing

@figure
def kept(table):
    run = table.cell("SRNC", "cora").runs[0]
    return TextTable(["Seed", "Sum"], [[run.seed, run.arrays()["points"].sum()]], "A note.")

@figure
def broken(table):
    raise ValueError("no luck")

def unmarked(table):
    calls.append("unmarked")
"""


@pytest.fixture
def plugin(tmp_path, monkeypatch):
    (tmp_path / "my_figures.py").write_text(PLUGIN)
    monkeypatch.syspath_prepend(tmp_path)
    yield
    sys.modules.pop("my_figures", None)


def report_with(out, *figures):
    out.sweep(experiment=OPEN_SET | {"figures": list(figures)})
    warnings = []
    build_report(out.path, warn=warnings.append)
    return warnings


def test_a_figure_is_saved_inlined_and_redrawn_only_when_its_runs_change(out, plugin):
    label = r"$\notmath$"
    assert not report_with(out, {"_target_": "my_figures.picture", "name": "mine", "label": label})
    assert (out.path / "report/figures/open_set-mine.pdf").read_bytes().startswith(b"%PDF")
    assert "<svg" in out.text("figures/open_set-mine.svg")
    calls = sys.modules["my_figures"].calls
    out.run(out.cell("unrelated"))
    build_report(out.path)
    assert calls == [label]
    assert page_data(out.path)["tables"][0]["figures"][0]["svg"]
    out.run(out.cell("SRNC"), 0.78, finished="2025-02-02T00:00:00+00:00")
    build_report(out.path)
    assert len(calls) == 2


def test_an_extra_table_reaches_every_format_past_a_figure_that_fails(out, plugin):
    write_tree(out.run(out.cell("SRNC")) / "arrays.safetensors", {"points": np.array([4000, 321])})
    [warning] = report_with(out, {"_target_": "my_figures.broken"}, {"_target_": "my_figures.kept"})
    assert "ValueError: no luck" in warning
    assert "no luck" in out.text("open_set.md")
    assert "| 0 | 4321 |" in out.text("open_set.md")
    assert "0 & 4321" in out.text("open_set.tex")
    assert "'text': '4321'" in str(page_data(out.path)["tables"][0]["figures"])


@pytest.mark.parametrize("target", ["my_figures.unmarked", "my_figures.Figure", "absent.f", "f"])
def test_an_unmarked_target_is_neither_called_nor_imported(out, plugin, target):
    [warning] = report_with(out, {"_target_": target})
    assert target in warning
    assert "my_figures" not in sys.modules


def test_code_that_came_with_the_runs_is_not_run(out, monkeypatch):
    out.path.mkdir()
    (out.path / "their_figures.py").write_text(PLUGIN)
    monkeypatch.syspath_prepend(out.path)
    [warning] = report_with(out, {"_target_": "their_figures.picture", "label": ""})
    assert "folder of the runs" in warning
    assert "their_figures" not in sys.modules


def test_bars_show_the_means(out):
    [axes] = generic.grouped_bars(sweep_table(out.path, out.sweep()), datasets=["cora"]).axes
    assert [bar.get_height() for bar in axes.patches] == pytest.approx([85, 72, 80])


def test_lines_run_over_the_number_in_each_variant(out):
    cells = [out.cell("GLAM", variant=f"noise {share}%") for share in (10, 5, 0)]
    for cell, score in zip(cells, (0.5, 0.6, 0.7), strict=True):
        out.run(cell, score)
    [axes] = generic.lines(sweep_table(out.path, out.plan(cells, None))).axes
    np.testing.assert_allclose(axes.lines[0].get_xydata(), [[0, 70], [5, 60], [10, 50]])


@pytest.mark.parametrize(("replaced", "printed"), [([], "+4.7"), (["model.lr=1"], "")])
def test_difference_stands_beside_table_6_only_under_its_protocol(out, replaced, printed):
    cells = [out.cell(method, variant="1 hidden class") for method in ("K=7", "K=16")]
    out.run(cells[0], 0.8)
    out.run(cells[1], 0.77)
    manifest = out.plan(cells, {"published": {"paper": "srnc", "table": 6}}, replaced=replaced)
    rows = generic.difference(sweep_table(out.path, manifest), "K=7", "K=16").rows
    assert rows == [["cora, 1 hidden class", "Micro-F1", "+3.0", 1, printed]]


def test_groups_lists_what_the_lowest_seed_found(out):
    typical = [{"id": "1", "text": "Lost parcel"}, {"id": "2", "text": "Late parcel"}]
    found = {"groups": [{"cluster": 4, "size": 9, "keywords": ["parcel"], "typical": typical}]}
    table = sweep_table(out.path, out.sweep({"SRNC": [0.5, 0.6]}, ["cora"], details=found))
    assert generic.groups(table, typical=1).rows == [
        ["SRNC", "cora", 4, 9, "parcel", "Lost parcel"]
    ]
