import runpy
from pathlib import Path

import pytest

from srnc_exp.commands.main import main
from tests.tables import read_rows
from tests.tutorials.pages import blocks, commands, write_files

PAGE = "tutorials/add-a-method.md"


@pytest.fixture(autouse=True)
def files(in_an_empty_folder, monkeypatch):
    write_files(PAGE)
    monkeypatch.syspath_prepend(Path.cwd())


def test_the_checks_pass():
    runpy.run_path("check_mine.py")


@pytest.mark.slow
def test_the_commands_give_a_table_and_a_saved_model():
    for words in commands(blocks(PAGE, "sh")[0]):
        assert main([*words, "logger=none", "threads=1"]) == 0
    table = read_rows(Path("outputs/report/mine.csv"))
    assert {row["method"] for row in table} == {"Nearest mean", "GCN", "Logistic regression"}
    assert {row["metric"] for row in table} == {"micro_f1", "worst_recall"}
    assert all(float(row["mean"]) > 70 for row in table if row["metric"] == "micro_f1")
    assert all(0 < float(row["mean"]) < 100 for row in table)
    (saved,) = Path("outputs/runs").glob("*/model.safetensors")
    assert main(["predict", str(saved.parent)]) == 0


def test_a_misspelt_metric_is_refused_before_any_run(capsys):
    experiment = Path("my_conf/experiment/mine.yaml")
    experiment.write_text(experiment.read_text().replace("micro_f1", "micro_fl"))
    assert main(["--config-dir", "my_conf", "-m", "experiment=mine"]) != 0
    assert "Did you mean micro_f1?" in " ".join(capsys.readouterr().err.split())
    assert not Path("outputs/runs").exists()
