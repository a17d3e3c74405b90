import os
import subprocess
import sys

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


def test_a_library_that_loads_under_the_limit_keeps_to_it_until_it_is_lifted():
    program = """
import os, torch, threadpoolctl
from srnc_exp.config.hardware import thread_limit
def counts():
    return {library["num_threads"] for library in threadpoolctl.threadpool_info()}
torch.set_num_threads(2)
with thread_limit(1):
    import scipy.linalg, sklearn.cluster
    assert counts() == {1}, counts()
assert 1 not in counts() or os.cpu_count() == 1, counts()
assert "OMP_NUM_THREADS" not in os.environ
"""
    plain = {name: value for name, value in os.environ.items() if "NUM_THREADS" not in name}
    subprocess.run([sys.executable, "-c", program], env=plain, check=True)
