"""Choosing and sharing GPUs, with PyTorch's answers about them made up."""

import os

import pytest
import torch
import yaml

from srnc_exp.config import hardware
from srnc_exp.errors import UsageError
from srnc_exp.models.memory import memory_limit, require_memory
from srnc_exp.runs.job import describe
from srnc_exp.runs.launchers.base import LocalLauncher
from srnc_exp.runs.launchers.pool import Pool
from srnc_exp.runtime import Runtime, using
from srnc_exp.store import records
from tests.runs import tiny
from tests.runs.pool_jobs import Errand

NO_KERNEL = "CUDA error: no kernel image is available for execution on the device\nSearch for..."
FULL = "CUDA error: out of memory"


@pytest.fixture
def gpus(monkeypatch):
    """The error that each listed GPU answers a computation with, or None."""
    errors, real = [], torch.ones

    def ones(*shape, device=None, **options):
        if str(device).startswith("cuda") and (error := errors[torch.device(device).index]):
            raise RuntimeError(error)
        return real(*shape, **options)

    monkeypatch.setattr(torch, "ones", ones)
    monkeypatch.setattr(torch.cuda, "device_count", lambda: len(errors))
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    hardware.gpu_fault.cache_clear()
    yield errors
    hardware.gpu_fault.cache_clear()


@pytest.mark.parametrize(
    ("errors", "device"),
    [
        ([], "cpu"),
        ([None], "cuda"),
        ([NO_KERNEL], "cpu"),
        ([NO_KERNEL, None], "cuda:1"),
        ([FULL], "cuda"),
    ],
)
def test_auto_takes_the_first_gpu_that_this_build_runs_on(gpus, errors, device):
    gpus += errors
    assert hardware.pick_device("auto") == device


def test_a_named_gpu_that_cannot_be_used_is_a_mistake(gpus):
    gpus.append(NO_KERNEL)
    with pytest.raises(UsageError, match="no kernel image"):
        hardware.pick_device("cuda")


@pytest.mark.parametrize(("errors", "cause"), [([NO_KERNEL], "no kernel"), ([], "Slurm gave")])
def test_a_run_names_its_device_and_a_gpu_left_idle(
    bench, gpus, monkeypatch, capsys, errors, cause
):
    gpus += errors
    monkeypatch.setenv("SLURM_GPUS_ON_NODE", "1")
    assert bench.run() == 0
    assert "Running on the CPU" in capsys.readouterr().err
    (warning,) = [w for w in bench.records()[0]["warnings"] if w["kind"] == "gpu_unused"]
    assert cause in warning["message"]


@pytest.mark.parametrize(
    ("device", "size", "spread"), [("auto", 8, ["5", "7"]), ("cuda:2", 4, ()), ("cpu", 16, ())]
)
def test_workers_are_limited_to_the_working_gpus(
    gpus, no_workers, monkeypatch, device, size, spread
):
    gpus += [None, NO_KERNEL, None]
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "5,6,7")
    pool = Pool(16, [])
    LocalLauncher(16).share_gpus(device, pool)
    assert (pool.size, pool.gpus) == (size, spread)


def test_each_worker_sees_one_gpu_and_a_replacement_takes_the_free_one():
    with Pool(4, []) as pool:
        pool.gpus = ["5", "7"]
        for errands in (["gpu"] * 4, ["kill"], ["gpu"] * 4):
            seen = [outcome.value for outcome in pool.run(map(Errand, errands))]
            assert errands == ["kill"] or sorted(seen) == ["5", "5", "7", "7"]


@pytest.mark.parametrize("error", [torch.OutOfMemoryError, lambda _: RuntimeError(FULL)])
def test_a_full_gpu_is_a_failure_that_a_rerun_retries(bench, no_workers, monkeypatch, error):
    monkeypatch.setitem(tiny.ERRORS, "full", error)
    bench.order(0, "full")
    assert bench.run("-m") == 1
    assert not records.is_out_of_memory(bench.records()[0])
    bench.release(0)
    assert bench.run("-m") == 0


def test_a_full_gpu_spends_no_tuning_trial(bench, no_workers, monkeypatch):
    monkeypatch.setitem(tiny.ERRORS, "full", torch.OutOfMemoryError)
    bench.order(1000, "full")
    assert bench.run("tune", "trials=4", "name=best") == 1
    bench.release(1000)
    assert bench.run("tune", "trials=4", "name=best") == 0
    budget = yaml.safe_load((bench.out / "preset/best.yaml").read_text())["budget"]
    assert (budget["trials"], budget["failed"]) == (4, 0)


@pytest.mark.parametrize(("gigabytes", "state"), [(2, None), (10, "failed"), (20, "oom")])
def test_the_memory_check_tells_a_small_gpu_from_a_busy_one(monkeypatch, gigabytes, state):

    class Properties:
        total_memory = 16e9

    monkeypatch.setattr(torch.cuda, "get_device_properties", lambda _: Properties)
    monkeypatch.setattr(torch.cuda, "mem_get_info", lambda _: (1e9, 16e9))
    monkeypatch.setattr(torch.cuda, "memory_reserved", lambda _: 2e9)
    found = None
    try:
        with using(Runtime(device="cuda")):
            require_memory("LDS", 250_000, 1000, gigabytes, "")
    except Exception as error:
        found, _ = describe(error)
    assert found == state


@pytest.mark.parametrize(
    "variables",
    [
        {"SLURM_MEM_PER_NODE": "300"},
        {"SLURM_MEM_PER_CPU": "100", "SLURM_CPUS_ON_NODE": "3"},
        {"SLURM_MEM_PER_GPU": "150", "SLURM_GPUS_ON_NODE": "2"},
    ],
)
def test_the_memory_check_knows_each_way_to_limit_a_job(monkeypatch, variables):
    monkeypatch.setattr(os, "environ", variables)
    assert memory_limit() == 300 * 2**20


@pytest.mark.parametrize("too_large", [(0, 0.2), (0.05, 0.11), (0.3, 9)], ids=str)
def test_settings_that_never_fit_the_gpu_do_not_hold_a_search_up(
    bench, no_workers, monkeypatch, too_large
):
    fit = tiny.Centroids.fit

    def fit_if_small(self, task):
        if too_large[0] <= self.noise <= too_large[1]:
            raise torch.OutOfMemoryError(FULL)
        fit(self, task)

    monkeypatch.setattr(tiny.Centroids, "fit", fit_if_small)
    assert bench.run("tune", "trials=6", "name=best") == 0
    budget = yaml.safe_load((bench.out / "preset/best.yaml").read_text())["budget"]
    assert budget["trials"] == 6 > budget["failed"]


def test_a_worker_that_has_lost_its_gpu_is_replaced():
    with Pool(1, []) as pool:
        jobs = map(Errand, ["first", "lose gpu", "next"])
        first, lost, following = (outcome.value for outcome in pool.run(jobs))
    assert first == lost != following
