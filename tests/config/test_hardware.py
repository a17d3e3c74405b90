import pytest
import torch

from srnc_exp.config import hardware
from srnc_exp.config.hardware import pick_device, pick_threads, thread_limit
from srnc_exp.errors import UsageError
from srnc_exp.runs.launchers import base as launchers


def test_auto_threads_stay_within_a_slurm_allocation(monkeypatch):
    monkeypatch.setenv("SLURM_CPUS_PER_TASK", "1")
    assert pick_threads("auto") == 1


@pytest.mark.parametrize(
    ("variable", "threads"), [("3", 3), ("3,2", 3), ("64", 8), ("", 8), ("0", 8), ("many", 8)]
)
def test_auto_threads_respect_omp_num_threads(monkeypatch, variable, threads):
    for module in (hardware, launchers):
        monkeypatch.setattr(module, "available_cores", lambda: 8)
    monkeypatch.setenv("OMP_NUM_THREADS", variable)
    assert pick_threads("auto") == threads
    assert launchers.LocalLauncher().share_cores("auto") == (1, threads)
    assert launchers.LocalLauncher("auto").share_cores("auto") == (8, 1)


def test_a_missing_gpu_is_named():
    with pytest.raises(UsageError, match="no GPU for device=cuda:99"):
        pick_device("cuda:99")


def test_the_thread_limit_is_lifted_afterwards():
    with thread_limit(2):
        assert torch.get_num_threads() == 2
    assert torch.get_num_threads() == 1
