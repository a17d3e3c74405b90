import shutil
import sys

import pytest

from srnc_exp.commands import main as cli
from srnc_exp.runs import sweep
from srnc_exp.runs.launchers import base as launchers
from srnc_exp.runs.launchers.slurm import SlurmLauncher
from srnc_exp.store import fingerprint, records
from tests.runs.bench import each_once

pytestmark = pytest.mark.usefixtures("no_workers")


@pytest.fixture
def edit_model(tmp_path, monkeypatch):
    """Writes the user's own module `mine`. Hashes are forgotten, as a new process would have."""

    def edit(body):
        text = f"from tests.runs.tiny import Centroids\nclass Mine(Centroids):\n    {body}\n"
        (tmp_path / "mine.py").write_text(text)
        fingerprint._READ.clear()
        fingerprint._locate.cache_clear()

    edit("version = 1")
    monkeypatch.syspath_prepend(tmp_path)
    yield edit
    sys.modules.pop("mine", None)


def test_a_second_command_does_only_what_is_missing(bench, capsys):
    assert bench.run("-m", "seed=0,1") == 0
    assert bench.run("-m", "seed=range(3)") == 0
    assert bench.episodes() == each_once(range(3))
    output = capsys.readouterr()
    assert "2 finished already, 1 to do" in output.err and "±" in output.out
    assert (bench.out / "report" / "index.html").exists()


def test_only_the_seed_differs_within_a_cell_of_a_plain_sweep(bench):
    bench.run(
        "-m", "model.noise=1,2", "shift=none,open_set", "dataset.split_seed=${seed}", "seed=0,1"
    )
    (plan,) = records.read_sweeps(bench.out).records
    labels = {(cell["method"], cell["variant"], cell["setting"]) for cell in plan["cells"]}
    assert len(plan["cells"]) == 8 and len(labels) == len({label[2] for label in labels}) == 4
    assert ("tiny model.noise=2", "shift=none") in {label[:2] for label in labels}


def test_an_experiment_plans_skipped_cells_and_runs_them_on_request(bench):
    assert bench.run("experiment=small", "dataset=blobs", "seed=0") == 0
    (plan,) = records.read_sweeps(bench.out).records
    assert [cell["skipped"] for cell in plan["cells"]] == [None, "too slow"]
    assert len(bench.records()) == 1
    assert bench.run("experiment=small", "dataset=blobs", "seed=0", "run_skipped=true") == 0
    assert len(bench.records()) == 2


def test_failures_are_listed_and_tried_again(bench, capsys):
    bench.order(0, "fail")
    assert bench.run("-m", "seed=0,1") == 1
    assert bench.statuses() == ["failed", "finished"]
    assert f"RuntimeError: told to fail\n    {bench.folder(0).name}" in capsys.readouterr().err
    bench.release(0)
    assert bench.run("-m", "seed=0,1") == 0
    assert bench.episodes() == each_once([0, 1])


@pytest.mark.parametrize(("action", "status"), [("oom", 0), ("mistake", 2)])
def test_refusals_that_come_late(bench, action, status):
    bench.order(0, action)
    assert bench.run("-m", "seed=0,1") == status
    assert records.is_out_of_memory(bench.records()[0]) == (action == "oom")
    assert bench.statuses() == ["failed", "finished"]


def test_a_senseless_cell_stops_the_sweep_before_any_training(bench, capsys):
    assert bench.run("-m", "dataset=blobs,loose_blobs", "graph=given") == 2
    assert "dataset=loose_blobs" in capsys.readouterr().err
    assert bench.episodes() == [] and records.read_sweeps(bench.out).records == []


def test_a_run_is_reused_until_its_code_changes(bench, edit_model):
    command = ["-m", "model._target_=mine.Mine"]
    bench.run(*command)
    edit_model("version = 1  # a comment")
    bench.run(*command)
    edit_model("version = 2")
    bench.run(*command, "accept_old_code=true")
    assert len(bench.episodes()) == 2
    bench.run(*command)
    assert len(bench.episodes()) == 4


def test_checkpoints_of_other_code_are_not_resumed(bench, edit_model):
    bench.order(0, "fail")
    bench.run("-m", "model._target_=mine.Mine")
    bench.release(0)
    edit_model("version = 2")
    bench.run("-m", "model._target_=mine.Mine")
    assert bench.episodes() == [(0, 1), (0, 1), (0, 2)]


@pytest.mark.parametrize("changed", ["code of mine", "data"])
def test_a_change_while_runs_are_queued_is_refused(
    bench, edit_model, monkeypatch, tmp_path, capsys, changed
):
    table = tmp_path / "table"
    table.write_text("before")

    def change(*_):
        table.write_text("afterwards") if changed == "data" else edit_model("version = 2")

    monkeypatch.setattr(sweep, "check_before_training", change)
    assert bench.run("-m", "model._target_=mine.Mine", f"dataset.table={table}") == 1
    assert f"The {changed} changed after the launch" in capsys.readouterr().err
    assert bench.episodes() == []


def test_a_corrupt_run_is_named_by_status_and_done_again(bench, capsys):
    bench.order(1, "fail")
    bench.run("-m", "seed=range(4)")
    damaged = bench.folder(2)
    shutil.rmtree(bench.folder(3))
    (damaged / "result.json").write_text('{"format": 1, "stat')
    capsys.readouterr()

    assert cli.main(["status", str(bench.out)]) == 0
    status = capsys.readouterr().out
    assert ["all", "runs", "1", "0", "1", "2"] in [line.split() for line in status.splitlines()]
    assert "told to fail" in status and f"{damaged}: result.json is not JSON" in status
    bench.release(1)
    assert bench.run("-m", "seed=range(4)") == 0
    assert bench.statuses() == ["finished"] * 4


@pytest.mark.parametrize(
    ("workers", "threads", "shared"),
    [(1, "auto", (1, 8)), ("auto", "auto", (8, 1)), ("auto", 3, (2, 3)), (3, "auto", (3, 2))],
)
def test_workers_share_the_cores(monkeypatch, workers, threads, shared):
    monkeypatch.setattr("srnc_exp.config.hardware.available_cores", lambda: 8)
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    monkeypatch.setattr(launchers, "available_cores", lambda: 8)
    assert launchers.LocalLauncher(workers).share_cores(threads) == shared


def test_slurm_packs_every_run_once_within_the_array_limit(monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda name: name)
    launcher = SlurmLauncher(runs_per_task=4, max_tasks=5, wait=True, name="test")
    for count, tasks in {1: 1, 4: 1, 5: 2, 20: 5, 103: 5}.items():
        packs = launcher.packs(range(count))
        assert len(packs) == tasks
        assert sorted(job for pack in packs for job in pack) == list(range(count))


@pytest.mark.parametrize(
    ("override", "message"),
    [("launcher.wait=true", "needs sbatch"), ("launcher.mem_gb=lots", "launcher.mem_gb")],
)
def test_slurm_mistakes(bench, monkeypatch, capsys, override, message):
    monkeypatch.setenv("PATH", "")
    assert bench.run("launcher=slurm", override) == 2
    assert message in capsys.readouterr().err
