import json
import subprocess
import sys
import threading

import pytest
import wandb

from srnc_exp.runs.loggers import wandb_copy
from srnc_exp.runs.loggers.base import WandbLogger
from tests.runs.bench import until
from tests.runs.wandb_server import WandbServer

ONLINE = ["logger=wandb", "logger.mode=online", "logger.entity=lab"]


@pytest.fixture(autouse=True)
def server(tmp_path, monkeypatch):
    for name in ("CONFIG", "DATA", "CACHE"):
        monkeypatch.setenv(f"WANDB_{name}_DIR", str(tmp_path / "wandb-home"))
    monkeypatch.setattr(WandbLogger, "_unreachable", False)
    with WandbServer() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("WANDB_BASE_URL", server.url)
        monkeypatch.setenv("WANDB_API_KEY", "0" * 40)
        monkeypatch.setenv("WANDB_ERROR_REPORTING", "false")
        monkeypatch.setenv("WANDB_X_FILE_STREAM_TRANSMIT_INTERVAL", "0.1")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server
        server.answering.set()
        wandb.teardown()
        server.shutdown()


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
    for part in (bench.folder().name, '"small"', "episodes/loss", "noise", str(score)):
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
    assert bench.run("-m", "seed=0,1", "logger=wandb", "logger.mode=online") == 0
    assert modes == ["online", "offline", "offline", "offline"]
    assert "wandb sync" in capsys.readouterr().err


def test_wandbs_variables_count_unless_the_command_says_otherwise(bench, server, monkeypatch):
    for name, value in {"MODE": "online", "PROJECT": "theirs", "ENTITY": "team"}.items():
        monkeypatch.setenv(f"WANDB_{name}", value)
    assert bench.run("logger=wandb") == 0
    assert bench.run("logger=wandb", "logger.project=mine", "model.noise=1") == 0
    assert bench.run("logger=wandb", "logger.mode=offline", "seed=1") == 0
    runs = server.runs.values()
    assert [(run["entity"], run["project"]) for run in runs] == [
        ("team", "theirs"),
        ("team", "mine"),
    ]
    assert len({run["displayName"] for run in runs}) == 2


def test_wandb_mode_disabled_logs_nothing(bench, monkeypatch):
    monkeypatch.setenv("WANDB_MODE", "disabled")
    assert bench.run("logger=wandb") == 0
    assert not (bench.out / "wandb").exists()


def test_a_repeat_is_a_wandb_run_of_its_own(bench, server):
    assert bench.run(*ONLINE) == bench.run(*ONLINE, "force=true") == 0
    assert [len(run["history"]) for run in server.runs.values()] == [2, 2]


@pytest.mark.parametrize("mode", ["online", "offline"])
def test_a_run_that_fails_and_is_retried_is_one_wandb_run(bench, server, monkeypatch, mode):
    monkeypatch.setattr(wandb_copy, "_SECONDS_BETWEEN_SENDS", 0)
    bench.order(0, "fail")
    assert bench.run(*ONLINE, f"logger.mode={mode}") == 1
    assert [run["exit_code"] for run in server.runs.values()] == [1] * (mode == "online")
    bench.release(0)
    assert bench.run(*ONLINE, f"logger.mode={mode}") == 0
    assert len(server.runs) + len(list(bench.out.glob("wandb/offline-run-*"))) == 1


@pytest.mark.slow
def test_curves_arrive_during_training_and_a_killed_run_is_logged_once(bench, server):
    bench.order(0, "wait")
    process = bench.start(*ONLINE)
    (run,) = until(lambda: [run for run in list(server.runs.values()) if run["history"]])
    process.kill()
    process.wait()
    bench.release(0)
    assert bench.run(*ONLINE) == 0
    assert list(server.runs.values()) == [run] and run["exit_code"] == 0
    assert [row["episodes/loss"] for row in run["history"]] == [1, 0.5]
    assert run["summary"]["test/micro_f1"] == bench.records()[0]["metrics"]["test"]["micro_f1"]


@pytest.mark.slow
@pytest.mark.parametrize("dies", ["before the run", "during the run"])
def test_a_server_that_stops_answering_costs_a_warning(bench, server, dies):
    if dies == "during the run":
        bench.order(0, "wait")
    else:
        server.answering.clear()
    process = bench.start(*ONLINE, "logger.timeout_s=5")
    if dies == "during the run":
        until(lambda: any(run["history"] for run in list(server.runs.values())))
        server.answering.clear()
        bench.release(0)
    output, _ = process.communicate(timeout=180)
    assert process.returncode == 0 and "wandb sync" in output, output
    (copy,) = bench.out.glob("wandb/offline-run-*")
    assert "episodes/loss" in json.dumps(read_back(copy))
