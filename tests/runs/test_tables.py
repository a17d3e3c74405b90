import pytest

from scripts import tables
from srnc_exp.commands import main as cli
from srnc_exp.report.scores import Scores
from tests.runs.bench import CONF

pytestmark = pytest.mark.slow


def test_a_kept_table_is_priced_completed_and_not_run_twice(bench, tmp_path, capsys):
    docs, out = tmp_path / "docs", tmp_path / "again"
    (docs / "scores").mkdir(parents=True)
    assert bench.run("-m", "experiment=small", "dataset=blobs", "seed=0") == 0
    assert cli.main([f"--config-dir={CONF}", "report", str(bench.out), f"--docs={docs}"]) == 0
    words = [f"--docs={docs}", f"--out={out}", f"--config-dir={CONF}", "threads=1"]
    capsys.readouterr()

    assert tables.main([*words, "--cost"]) == 0
    name, runs, _, unknown = capsys.readouterr().out.splitlines()[1].split()
    assert (name, runs, unknown) == ("small", "3", "0") and not out.exists()

    assert tables.main(words) == 0
    (lines,) = Scores.read(docs / "scores/small.csv").cells.values()
    assert [line["seed"] for line in lines] == ["0", "1", "2"]
    capsys.readouterr()
    assert tables.main(words) == 0
    assert "3 finished already, 0 to do" in capsys.readouterr().err
