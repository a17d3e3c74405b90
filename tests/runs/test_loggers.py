import json
import subprocess
import sys

import pytest
import wandb

from srnc_exp.runs.loggers import WandbLogger


@pytest.fixture(autouse=True)
def own_wandb(tmp_path, monkeypatch):
    for name in ("CONFIG", "DATA", "CACHE"):
        monkeypatch.setenv(f"WANDB_{name}_DIR", str(tmp_path / "wandb-home"))
    monkeypatch.setenv("WANDB_ERROR_REPORTING", "false")
    yield
    wandb.teardown()


def read_back(folder):
    command = [sys.executable, "-m", "wandb", "leet", "inspect", "--json", folder]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return [json.loads(line) for line in output.splitlines()]


def test_an_experiment_is_a_group_of_offline_runs_and_a_table(bench, no_workers):
    assert bench.run("experiment=small", "dataset=blobs", "seed=0", "logger=wandb") == 0
    (table,) = bench.out.glob("wandb/offline-run-*/files/media/table/*.json")
    assert json.loads(table.read_text())["data"][0][:2] == ["Tiny", "blobs"]
    (run,) = set(bench.out.glob("wandb/offline-run-*")) - set(table.parents)
    logged = json.dumps(read_back(run))
    score = bench.records()[0]["metrics"]["test"]["micro_f1"]
    for part in ('"tiny-blobs-none-knn-s0"', '"small"', "episodes/loss", "noise", str(score)):
        assert part in logged


def test_a_failure_of_wandb_costs_no_run(bench, no_workers, monkeypatch, capsys):
    def refuse(**_):
        raise wandb.errors.CommError("no answer")

    monkeypatch.setattr(wandb, "init", refuse)
    assert bench.run("-m", "seed=0,1", "logger=wandb") == 0
    assert bench.statuses() == ["finished"] * 2
    assert capsys.readouterr().err.count("W&B logging failed") == 1


def test_when_online_fails_the_runs_are_logged_offline(bench, no_workers, monkeypatch, capsys):
    modes, real = [], wandb.init

    def init(mode, **settings):
        modes.append(mode)
        if mode == "online":
            raise wandb.errors.CommError("no answer")
        return real(mode=mode, **settings)

    monkeypatch.setattr(wandb, "init", init)
    monkeypatch.setattr(WandbLogger, "_unreachable", False)
    assert bench.run("-m", "seed=0,1", "logger=wandb", "logger.mode=online") == 0
    assert modes == ["online", "offline", "offline", "offline"]
    assert "wandb sync" in capsys.readouterr().err
