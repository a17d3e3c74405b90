"""What `threads=auto` and `device=auto` come to on this machine."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from threadpoolctl import ThreadpoolController

from srnc_exp.errors import require

_THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


def available_cores() -> int:
    """The cores that this process may use, within its Slurm allocation if it has one."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    allocated = os.environ.get("SLURM_CPUS_PER_TASK") or os.environ.get("SLURM_CPUS_ON_NODE")
    return min(cores or 1, int(allocated)) if allocated else cores or 1


def pick_threads(threads: int | str) -> int:
    if threads == "auto":
        wanted = os.environ.get("OMP_NUM_THREADS", "").partition(",")[0].strip()
        limit = int(wanted) if wanted.isdecimal() else 0
        return min(available_cores(), limit or available_cores())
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
    if device == "cpu":
        return device
    import torch

    listed = range(torch.cuda.device_count())
    if device == "auto":
        first = next((index for index in listed if not gpu_fault(index)), None)
        return "cpu" if first is None else "cuda" if first == 0 else f"cuda:{first}"
    index, cure = int(device.partition(":")[2] or 0), "Use device=cpu or device=auto."
    require(index in listed, f"PyTorch sees no GPU for device={device}.{_build_hint()} {cure}")
    fault = gpu_fault(index)
    require(not fault, f"PyTorch cannot run on device={device} ({fault}). {cure}")
    return device


@cache
def gpu_fault(index: int) -> str | None:
    """Why a GPU that PyTorch lists cannot be used, such as a build with no kernels for it."""
    import torch

    try:
        torch.ones(1, device=f"cuda:{index}").add(1).item()
    except RuntimeError as error:
        # A full GPU is a working one. Its run fails and is retried, and does not move to the CPU.
        return None if "out of memory" in str(error) else str(error).partition("\n")[0]
    return None


def why_no_gpu() -> str | None:
    """Why `device=auto` came to the CPU, if this process was given a GPU."""
    import torch

    if torch.cuda.device_count():
        return f"PyTorch cannot run on the GPU ({gpu_fault(0)})."
    if os.environ.get("SLURM_GPUS_ON_NODE", "0") != "0":
        return f"PyTorch does not see the GPU that Slurm gave this job.{_build_hint()}"
    return None


def device_name(device: str) -> str:
    """A picked device in words: `the CPU`, or `cuda (NVIDIA A100)`."""
    import torch

    return "the CPU" if device == "cpu" else f"{device} ({torch.cuda.get_device_name(device)})"


def _build_hint() -> str:
    import torch

    return "" if torch.backends.cuda.is_built() else " The installed PyTorch is a CPU-only build."


@contextmanager
def thread_limit(threads: int) -> Iterator[None]:
    """Hold torch, and the BLAS and OpenMP libraries under NumPy and scikit-learn, to `threads`.

    A library that is loaded meanwhile reads the environment, and is afterwards set as torch was.
    """
    import torch

    before, loaded = torch.get_num_threads(), ThreadpoolController()
    theirs = {name: os.environ[name] for name in _THREAD_VARIABLES if name in os.environ}
    torch.set_num_threads(threads)
    os.environ.update(dict.fromkeys(_THREAD_VARIABLES, str(threads)))
    try:
        with loaded.limit(limits=threads):
            yield
    finally:
        for name in _THREAD_VARIABLES:
            os.environ.pop(name, None)
        os.environ.update(theirs)
        known = {library.filepath for library in loaded.lib_controllers}
        for library in ThreadpoolController().lib_controllers:
            if library.filepath not in known:
                library.set_num_threads(before)
        torch.set_num_threads(before)
