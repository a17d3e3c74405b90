from pathlib import Path

import pytest

from srnc_exp.commands.main import main
from tests.tables import read_rows
from tests.tutorials.pages import blocks, commands


@pytest.mark.slow
def test_the_tutorial(capsys):
    *small, papers = blocks("tutorials/reproduce-a-table.md", "sh")
    for words in commands("".join(small)):
        assert main([*words, *["logger=none", "threads=1"] * (words[0] == "-m")]) == 0
    assert "2 finished already, 4 to do" in capsys.readouterr().err
    rows = read_rows(Path("outputs/report/quickstart.csv"))
    scores = {row["method"]: float(row["mean"]) for row in rows if row["metric"] == "micro_f1"}
    assert scores["SRNC"] > max(90, scores["GCN-THS"])

    for words in commands(papers):  # their data needs a download, so they are only composed
        assert main([*words, "--cfg", "job", "-p", "choices"]) == 0
        assert "dataset: cora" in capsys.readouterr().out
