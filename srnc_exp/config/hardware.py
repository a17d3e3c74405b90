"""What `threads=auto` and `device=auto` come to on this machine."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager

from srnc_exp.errors import require


def available_cores() -> int:
    """The cores that this process may use, within its Slurm allocation if it has one."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    allocated = os.environ.get("SLURM_CPUS_PER_TASK") or os.environ.get("SLURM_CPUS_ON_NODE")
    return min(cores or 1, int(allocated)) if allocated else cores or 1


def pick_threads(threads: int | str) -> int:
    if threads == "auto":
        return available_cores()
    require(
        isinstance(threads, int) and threads > 0,
        f"threads must be auto or a whole number from 1 up, not {threads!r}.",
    )
    return int(threads)


def pick_device(device: str) -> str:
    require(
        re.fullmatch(r"auto|cpu|cuda(:\d+)?", str(device)),
        f"device must be auto, cpu, cuda or cuda:N, not {device!r}.",
    )
    import torch

    if device == "auto":
        return "cuda" if torch.cuda.is_available() else "cpu"
    require(
        device == "cpu" or (torch.device(device).index or 0) < torch.cuda.device_count(),
        f"PyTorch sees no GPU for device={device}. Use device=cpu or device=auto.",
    )
    return device


@contextmanager
def thread_limit(threads: int) -> Iterator[None]:
    """Hold torch, and the BLAS and OpenMP libraries under NumPy and scikit-learn, to `threads`."""
    import scipy.linalg  # noqa: F401  (a library is limited only once it is loaded)
    import sklearn  # noqa: F401
    import torch
    from threadpoolctl import threadpool_limits

    before = torch.get_num_threads()
    torch.set_num_threads(threads)
    try:
        with threadpool_limits(threads):
            yield
    finally:
        torch.set_num_threads(before)
