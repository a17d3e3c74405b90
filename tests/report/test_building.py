import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from srnc_exp.errors import UsageError
from srnc_exp.report import build_report, table_rows
from srnc_exp.report.dashboard import run_page
from tests.report.made_up import OPEN_SET

BARS = {"_target_": "srnc_exp.report.figures.generic.grouped_bars", "name": "bars"}


def test_docs_get_each_experiment_with_command_and_hardware_but_no_machine_path(out, tmp_path):
    command = [f"out={out.path}", "--config-dir", "/home/me/conf", "dataset.nodes=/home/me/a.csv"]
    out.sweep(experiment=OPEN_SET | {"figures": [BARS]}, command=command)
    out.run(out.cell("a single run"))
    docs = tmp_path / "docs"
    build_report(out.path, docs=docs)
    written = sorted(str(path.relative_to(docs)) for path in docs.rglob("*.*"))
    written = [name for name in written if ".srnc-exp" not in name]
    assert written == ["figures/open_set-bars.svg", "open_set.md"]
    page = (docs / "open_set.md").read_text(encoding="utf-8")
    assert "    srnc-exp -m experiment=open_set --config-dir conf dataset.nodes=a.csv\n" in page
    assert "Some CPU, 2 cores, 8 GB" in page
    assert "(figures/open_set-bars.svg)" in page
    assert "**Tuning budget:** No search." in page
    assert not any(private in page for private in ("/home", str(tmp_path), "my-laptop"))


def test_damaged_folders_are_named_and_the_rest_is_reported(out):
    out.sweep()
    folders = [out.run(out.cell("GCN-IID", seed=seed)) for seed in range(3)]
    (folders[0] / "result.json").write_text('{"format": 1, "sta')
    out.run(out.cell("GCN-IID", seed=1), hardware="?")
    (folders[2] / "config.yaml").write_text("{")
    out.plan([{"id": "x", "method": "m", "dataset": "d", "variant": "", "seed": 0}], name="broken")
    warnings = []
    page = build_report(out.path, warn=warnings.append).read_text(encoding="utf-8")
    assert len(warnings) == 4
    for name in [*(folder.name for folder in folders), "broken"]:
        assert name in " ".join(warnings)
        assert name in page
    rows = out.table()
    assert (rows["GCN-IID", "cora"]["runs"], rows["SRNC", "cora"]["runs"]) == ("1", "3")


@pytest.mark.parametrize("key", ["published", "metrics", "figures"])
def test_a_mistake_in_what_the_report_reads_of_an_experiment_is_named(out, key):
    with pytest.raises(UsageError, match=key):
        table_rows(out.path, out.sweep(experiment=OPEN_SET | {key: "text"}))


def test_a_folder_without_runs_is_refused_and_left_alone(tmp_path):
    with pytest.raises(UsageError, match="holds no runs"):
        build_report(tmp_path)
    assert not list(tmp_path.iterdir())


def test_an_experiment_s_name_cannot_leave_the_report_folder(out):
    out.sweep(name="../escaped")
    build_report(out.path)
    assert [path.parent.name for path in out.path.rglob("*escaped.md")] == ["report"]


def test_reports_built_at_once_are_whole(out):
    out.sweep()
    with ThreadPoolExecutor(3) as pool:
        pages = list(pool.map(lambda _: build_report(out.path).read_bytes(), range(3)))
    assert all(page.endswith(b"</html>") for page in pages)
    assert not list(out.path.rglob("*.tmp"))


def test_a_report_without_figures_loads_nothing_heavy(out):
    out.sweep()
    script = (
        "import pathlib, sys; from srnc_exp.report import build_report;"
        "build_report(pathlib.Path(sys.argv[1]));"
        "print(sorted({'torch', 'matplotlib', 'pandas', 'sklearn'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, out.path], text=True) == "[]\n"


def test_a_refresh_reads_only_the_curves_that_changed(out, monkeypatch):
    out.sweep()
    build_report(out.path)
    read = []
    monkeypatch.setattr(run_page, "read_curves", lambda path, points: read.append(path.parent))
    again = out.run(out.cell("SRNC"), steps=9)
    build_report(out.path)
    assert read == [again]


def test_docs_must_be_a_folder(out, tmp_path):
    out.sweep()
    (tmp_path / "taken").touch()
    with pytest.raises(UsageError, match="taken"):
        build_report(out.path, docs=tmp_path / "taken")
