"""Against a real one-node Slurm, which the tests start and stop: `make test-slurm`."""

import os
import signal
import socket
import subprocess
import tempfile

import pytest
import yaml

from srnc_exp.commands import main as cli
from srnc_exp.store.slurm_queue import live_tasks, queued_jobs
from tests.runs.bench import ROOT, Bench, each_once, until

pytestmark = pytest.mark.slurm
SLURM = ["launcher=slurm", "launcher.mem_gb=1", "launcher.grace_s=2"]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return str(probe.getsockname()[1])


@pytest.fixture(scope="module", autouse=True)
def cluster():
    script = ROOT / "scripts" / "one-node-slurm"
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setenv("SLURM_CONF", f"{folder}/slurm.conf")
        patch.setenv("PATH", f"{folder}/bin:{os.environ['PATH']}:/usr/sbin")
        try:
            subprocess.run([script, "start", folder, free_port(), free_port()], check=True)
            yield
        finally:
            subprocess.run([script, "stop", folder], check=True)


def task_of(bench, seed):
    return until(lambda: [t for n, t in queued_jobs(bench.out).items() if f"-s{seed}-" in n])[0]


def test_figures_equal_those_of_the_local_launcher(bench, tmp_path, no_workers):
    setup = f"launcher.setup=['touch {tmp_path}/was-set-up']"
    assert bench.run("-m", "seed=range(5)", *SLURM, "launcher.runs_per_task=3", setup) == 0
    assert len({record["hardware"]["slurm_job"] for record in bench.records()}) == 2
    assert (tmp_path / "was-set-up").exists()
    local = Bench(tmp_path / "local")
    assert local.run("-m", "seed=range(5)") == 0
    assert bench.figures() == local.figures()


def test_a_cancelled_task_and_a_killed_run_spare_the_others(bench):
    bench.order(0, "wait")
    bench.order(1, "kill")
    launcher = bench.start("-m", "seed=range(4)", *SLURM, "launcher.runs_per_task=2")
    bench.wait_for(0)
    subprocess.run(["scancel", task_of(bench, 0)], check=True)
    output, _ = launcher.communicate(timeout=120)
    assert launcher.returncode == 1
    assert "CANCELLED" in output and "SIGKILL" in output
    assert {r["seed"]: r["status"] for r in bench.records()} == {1: "failed", 3: "finished"}

    bench.release(0)
    bench.release(1)
    assert bench.run("-m", "seed=range(4)") == 0
    assert bench.episodes() == each_once(range(4))


def test_preemption_and_the_time_limit_requeue_and_the_run_goes_on(bench):
    bench.order(1, "wait")
    launcher = bench.start("-m", "seed=range(3)", *SLURM)
    first = bench.wait_for(1)
    urgent = ["sbatch", "--partition=urgent", "--exclusive", "--output=/dev/null", "--wrap=true"]
    subprocess.run(urgent, check=True)
    second = bench.wait_for(1)
    subprocess.run(["scancel", "--signal=USR2", task_of(bench, 1)], check=True)  # time is up
    third = bench.wait_for(1)
    bench.release(1)
    output, _ = launcher.communicate(timeout=120)
    assert launcher.returncode == 0, output
    assert len({first, second, third}) == 3
    assert bench.episodes() == each_once(range(3))


def test_an_interrupted_launcher_leaves_its_job_and_says_how_to_cancel(bench, capsys):
    bench.order(0, "wait")
    launcher = bench.start("-m", "seed=0,1", *SLURM)
    bench.wait_for(0)
    launcher.send_signal(signal.SIGINT)
    output, _ = launcher.communicate(timeout=60)
    assert launcher.returncode == 130
    assert f"scancel {task_of(bench, 0)}" in output

    assert cli.main(["status", str(bench.out)]) == 0
    status = capsys.readouterr().out
    assert "queued" in status and "Running:" in status and "scancel" in status
    bench.release(0)
    until(lambda: live_tasks() == set())
    assert bench.statuses() == ["finished"] * 2


def test_tasks_share_a_search_with_no_launcher_left(bench, no_workers):
    words = ["tune", "trials=6", "name=best", "launcher.runs_per_task=3", "launcher.wait=false"]
    assert bench.run(*words, *SLURM) == 0
    until(lambda: live_tasks() == set())
    preset = yaml.safe_load((bench.out / "preset" / "best.yaml").read_text())
    assert preset["budget"]["trials"] == 6
    assert len(bench.episodes()) == 2 * 6


def test_a_job_submitted_from_an_allocation_has_its_own_limits(bench, tmp_path, monkeypatch):
    outer = {"JOB_ID": "99999", "MEM_PER_NODE": "15000", "CPUS_PER_TASK": "64", "NTASKS": "8"}
    for name, value in outer.items():
        monkeypatch.setenv(f"SLURM_{name}", value)
    monkeypatch.setenv("SQUEUE_PARTITION", "urgent")
    setup = f"launcher.setup=['env > {tmp_path}/env']"
    assert bench.run("-m", *SLURM, "+launcher.mem_per_cpu=900M", setup) == 0
    limits = [line for line in (tmp_path / "env").read_text().split() if "SLURM_MEM_PER" in line]
    assert limits == ["SLURM_MEM_PER_CPU=900"]


def test_a_partition_that_does_not_exist_is_a_mistake(bench, no_workers, capsys):
    assert bench.run("-m", *SLURM, "launcher.partition=nowhere") == 2
    assert "nowhere" in capsys.readouterr().err
