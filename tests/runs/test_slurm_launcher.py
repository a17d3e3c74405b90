"""What the Slurm launcher says to Slurm and makes of its answers. No cluster is needed."""

import json
import os
import re
import shlex
from types import SimpleNamespace

import pytest

from srnc_exp.runs.launchers import slurm
from srnc_exp.runs.launchers.pool import Pool
from srnc_exp.store import slurm_queue
from srnc_exp.store.slurm_queue import live_tasks


@pytest.fixture
def commands(tmp_path, monkeypatch):
    """Slurm's commands, as scripts that note their environment and arguments."""
    folder = tmp_path / "bin"
    folder.mkdir()

    def write(name, body=""):
        noted = shlex.quote(str(folder / f"{name}.called"))
        (folder / name).write_text(f'#!/bin/sh\n{{ env; echo "$@"; }} > {noted}\n{body}\n')
        (folder / name).chmod(0o755)

    for name in ("srun", "squeue", "sacct"):
        write(name)
    write("sbatch", "echo Submitted batch job 7")
    monkeypatch.setenv("PATH", f"{folder}:{os.environ['PATH']}")
    monkeypatch.setattr(slurm, "_FIRST_POLL_SECONDS", 0)
    return SimpleNamespace(write=write, seen=lambda name: (folder / f"{name}.called").read_text())


def script(bench, *words):
    assert bench.run("-m", "launcher=slurm", "launcher.wait=false", *words) == 0
    return (bench.out / "slurm" / "7_submission.sh").read_text()


@pytest.mark.parametrize(
    ("words", "present", "absent"),
    [
        ([], ["--requeue", "--mem=8GB"], ["wckey"]),
        (["+launcher.mem_per_cpu=2G"], ["--mem-per-cpu=2G"], ["--mem="]),
        (["+launcher.additional_parameters.mem-per-gpu=2G"], ["--mem-per-gpu=2G"], ["--mem="]),
        (["+launcher.additional_parameters.no-requeue=true"], ["--no-requeue"], ["--requeue"]),
        (["+launcher.additional_parameters.wckey=mine"], ["--wckey=mine"], []),
        (["launcher.cpus_per_task=4"], ["--cpus-per-task=4 "], []),
        (["+launcher.cpus_per_gpu=4", "+launcher.gpus_per_task=1"], [], ["--cpus-per-task"]),
    ],
)
def test_the_job_script(bench, no_workers, commands, words, present, absent):
    text = script(bench, *words)
    assert [flag for flag in present + absent if flag in text] == present


@pytest.mark.parametrize(
    ("word", "warned"),
    [("launcher.partition=gpu", True), ("launcher.gpus_per_node=1", False), ("device=cpu", False)],
)
def test_asking_for_no_gpu_is_not_silent(bench, no_workers, commands, capsys, word, warned):
    script(bench, word)
    assert ("ask for no GPU" in capsys.readouterr().err) == warned


def test_an_allocation_is_not_passed_on(bench, no_workers, commands, monkeypatch):
    hidden = ["SLURM_JOB_ID", "SLURM_MEM_PER_CPU", "CUDA_VISIBLE_DEVICES", "SBATCH_PARTITION"]
    kept = ["SLURM_CONF", "SBATCH_ACCOUNT"]
    for name in hidden + kept:
        monkeypatch.setenv(name, "9")
    script(bench, "launcher.partition=mine")
    assert [name for name in hidden + kept if f"{name}=9" in commands.seen("sbatch")] == kept
    assert all(name in os.environ for name in hidden)


def test_squeue_is_asked_for_own_tasks_without_the_users_filters(commands, monkeypatch):
    monkeypatch.setenv("SQUEUE_STATES", "PENDING")
    commands.write("squeue", "echo 7_0")
    assert live_tasks() == {"7_0"}
    assert "--me" in commands.seen("squeue") and "SQUEUE_" not in commands.seen("squeue")


def test_a_hanging_squeue_is_no_answer(commands, monkeypatch):
    monkeypatch.setattr(slurm_queue, "_TIMEOUT_SECONDS", 0.1)
    commands.write("squeue", "exec sleep 600")
    assert live_tasks() is None


def test_files_that_appear_after_their_task_has_gone_are_awaited(
    bench, no_workers, commands, monkeypatch, capsys
):
    tasks, real = [], slurm.SlurmLauncher._submit

    def submit(self, packed, folder):
        tasks.extend(packed)
        return real(self, packed, folder)

    def polls():
        yield set()
        (job,) = tasks[0].jobs
        outcome = json.dumps({"name": job.name, "state": "finished"})
        (bench.out / "slurm" / "7.outcomes.jsonl").write_text('{"name": "to\0\0\n' + outcome)
        yield set()
        list(Pool(1, []).run([job]))  # the run's folder is the last to appear
        while True:
            yield set()

    monkeypatch.setattr(slurm.SlurmLauncher, "_submit", submit)
    monkeypatch.setattr(slurm, "live_tasks", polls().__next__)
    assert bench.run("-m", "launcher=slurm") == 0
    assert bench.statuses() == ["finished"]


def test_a_task_that_leaves_nothing_fails_once_the_grace_is_over(
    bench, no_workers, commands, capsys
):
    commands.write("sacct", "echo '7|OUT_OF_MEMORY'")
    assert bench.run("-m", "launcher=slurm", "launcher.grace_s=0") == 1
    assert "ended as OUT_OF_MEMORY" in capsys.readouterr().err


def test_a_site_s_defaults_do_not_overrule_the_settings(bench, no_workers, commands, monkeypatch):
    hidden = "TIMELIMIT MEM_PER_NODE MEM_PER_CPU JOB_NAME SIGNAL NO_REQUEUE ARRAY_INX OUTPUT GRES"
    kept = ["ACCOUNT", "PARTITION", "QOS", "WCKEY"]
    for name in [*hidden.split(), *kept]:
        monkeypatch.setenv(f"SBATCH_{name}", "9")
    script(bench, "launcher.gpus_per_node=1")
    assert sorted(re.findall(r"^SBATCH_(\w+)=9", commands.seen("sbatch"), re.MULTILINE)) == kept
