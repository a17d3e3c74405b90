import subprocess
import sys

import pytest
import yaml

from srnc_exp.commands import main as cli
from srnc_exp.commands import printing
from tests.runs.bench import CONF


def test_help_lists_groups_and_examples(capsys):
    assert cli.main(["--help"]) == 0
    text = capsys.readouterr().out
    for part in ("cora", "open_set", "quickstart", "slurm", "srnc-exp -m experiment="):
        assert part in text


def test_version(capsys):
    assert cli.main(["--version"]) == 0
    assert capsys.readouterr().out.split()[1][0].isdigit()


def test_cfg_prints_the_resolved_config(capsys):
    assert cli.main(["model=ths", "--cfg", "job", "backbone.hidden=9"]) == 0
    assert yaml.safe_load(capsys.readouterr().out)["model"]["backbone"]["hidden"] == 9


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--multirnu", "Did you mean --multirun?"),
        ("statsu", "Did you mean status?"),
        ("experiment=quickstrat", "Did you mean quickstart?"),
        ("fetch coar", "Did you mean cora?"),
        ("fetch", "Name the datasets"),
        ("status no/such/folder", "There is no folder"),
        ("--config-dir no/such/folder", "is not a folder"),
        ("--cfg", "expected one argument"),
    ],
)
def test_a_mistake_is_one_line_and_status_2(capsys, words, message):
    assert cli.main(words.split()) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line


def test_fetch_says_where_each_dataset_is(tmp_path, capsys):
    table = tmp_path / "table"
    table.touch()
    assert cli.main(["fetch", "digits"]) == 0
    conf = f"--config-dir={CONF}"
    assert cli.main(["fetch", "blobs", f"dataset.table={table}", conf]) == 0
    assert capsys.readouterr().out == f"digits: needs no download\nblobs: {tmp_path}\n"


def test_quick_commands_import_nothing_slow(tmp_path):
    script = """
import sys
from srnc_exp.commands import printing
from srnc_exp.commands.main import main
commands = ["--help", "status .", "report .", "model=srcn", "model.epoch=1", "-m graph.kk=1"]
assert [main(command.split()) for command in commands] == [0, 0, 2, 2, 2, 2]
assert not {"torch", "torch_geometric", "ogb", "wandb", "sklearn"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)


def test_the_example_for_slurm_asks_for_a_gpu(capsys):
    cli.main(["--help"])
    assert "launcher=slurm launcher.gpus_per_node=1" in capsys.readouterr().out


@pytest.mark.parametrize(("dataset", "pointed"), [("csv", True), ("cora", False)])
def test_srnc_on_a_table_points_to_the_recommended_model(tmp_path, dataset, pointed):
    record = {"details": {}, "choices": {"dataset": dataset, "model": "srnc"}}
    assert ("model=recommended" in "".join(printing._next_steps(record, tmp_path))) == pointed
