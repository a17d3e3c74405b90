"""Sweeps with real workers. Each worker imports torch, so these tests are few."""

import os
import signal
import subprocess
import sys

import pytest

from srnc_exp.store import records
from tests.runs.bench import ROOT, Bench, each_once, until


def undisturbed(tmp_path, seeds):
    calm = Bench(tmp_path / "calm")
    for seed in seeds:
        calm.run(f"seed={seed}", "save_model=false")
    return calm.figures()


@pytest.mark.slow
def test_a_sweep_killed_three_times_ends_like_one_left_alone(bench, tmp_path):
    for seed in (0, 1, 2):
        bench.order(seed, "wait")
    for seed in (0, 1, 2):
        launcher = bench.start("-m", "seed=range(4)")
        bench.wait_for(seed)
        (work,) = bench.out.glob("work/*")
        folder = records.run_folder(bench.out, work.name)
        assert records.is_running(folder)
        launcher.kill()
        until(lambda folder=folder: not records.is_running(folder))  # no orphan keeps the run
        bench.release(seed)
    assert bench.run("-m", "seed=range(4)") == 0
    assert bench.episodes() == each_once(range(4))
    assert bench.figures() == undisturbed(tmp_path, range(4))


@pytest.mark.slow
def test_two_launchers_share_the_runs_and_take_over_from_a_killed_worker(bench, tmp_path):
    bench.order(0, "wait")
    first = bench.start("-m", "seed=0")
    worker = bench.wait_for(0)
    second = bench.start("-m", "seed=range(5)", "launcher=parallel", "launcher.workers=2")
    until(lambda: bench.statuses() == ["finished"] * 4)
    os.kill(worker, signal.SIGKILL)
    assert bench.wait_for(0) != worker
    bench.release(0)

    assert "killed by SIGKILL" in first.communicate()[0]
    second.communicate()
    assert (first.returncode, second.returncode) == (1, 0)
    assert bench.episodes() == each_once(range(5))
    assert bench.figures() == undisturbed(tmp_path, range(5))


@pytest.mark.slow
def test_kills_at_random_moments_lose_and_repeat_no_finished_run():
    command = [sys.executable, "-m", "scripts.kill_sweep", "--kills=5", "--fork"]
    assert "none lost" in subprocess.check_output(command, cwd=ROOT, text=True)
