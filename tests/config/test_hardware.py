import pytest
import torch

from srnc_exp.config.hardware import pick_device, pick_threads, thread_limit
from srnc_exp.errors import UsageError


def test_auto_threads_stay_within_a_slurm_allocation(monkeypatch):
    monkeypatch.setenv("SLURM_CPUS_PER_TASK", "1")
    assert pick_threads("auto") == 1


@pytest.mark.parametrize(("present", "expected"), [(True, "cuda"), (False, "cpu")])
def test_auto_device_is_cuda_where_there_is_one(monkeypatch, present, expected):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: present)
    assert pick_device("auto") == expected


def test_a_missing_gpu_is_named():
    with pytest.raises(UsageError, match="no GPU for device=cuda:99"):
        pick_device("cuda:99")


def test_the_thread_limit_is_lifted_afterwards():
    with thread_limit(2):
        assert torch.get_num_threads() == 2
    assert torch.get_num_threads() == 1
