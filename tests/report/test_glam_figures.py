import numpy as np

from srnc_exp.report import build_report
from srnc_exp.report.tables import published
from srnc_exp.store.storage import write_tree
from tests.report.made_up import Out


def experiment(function, **arguments):
    return {
        "title": "Made up",
        "published": {"paper": "glam", "table": "3b"},
        "metrics": ["seconds"],
        "rows": [{"method": "LDS"}, {"method": "GLAM"}],
        "columns": [{"dataset": "cora"}],
        "figures": [
            {"_target_": f"srnc_exp.report.figures.glam.{function}", "name": "f", **arguments}
        ],
    }


def test_a_cell_that_the_paper_prints_as_oom_has_no_published_figure():
    figures = published.figures({"published": {"paper": "glam", "table": "1"}})
    assert figures["LDS", "cora", "raw", "micro_f1"].mean == 70.76
    assert ("LDS", "pubmed", "raw", "micro_f1") not in figures


def test_time_ratios_stand_beside_the_papers(tmp_path):
    out = Out(tmp_path)
    cells = [out.cell("LDS"), out.cell("GLAM")]
    for cell, seconds in zip(cells, (60.0, 2.0), strict=True):
        out.run(cell, seconds={"load": 9.0, "fit": seconds})
    out.plan(cells, experiment("time_ratios", reference="GLAM"), "timing")
    build_report(tmp_path)
    assert "| LDS | cora | 30× | 62× |" in out.text("timing.md")


def test_each_kept_map_gets_a_panel_with_its_silhouette(tmp_path):
    out = Out(tmp_path)
    folder = out.run(cell := out.cell("GLAM"))
    (folder / "predictions.csv").write_text("label\nb\na\na\nb\nb\n")
    points = np.array([[0.0, 0], [0, 0], [5, 5], [5, 5]])
    write_tree(
        folder / "arrays.safetensors", {"map of it": {"rows": np.arange(1, 5), "points": points}}
    )
    out.plan([cell], experiment("embedding_maps"), "maps")
    build_report(tmp_path)
    picture = out.text("figures/maps-f.svg")
    assert "GLAM on cora: it" in picture and "Silhouette by class: 1.00" in picture
