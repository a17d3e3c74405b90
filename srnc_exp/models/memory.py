"""Refusing, before it starts, a method whose dense matrices will not fit."""

import os
from pathlib import Path

import psutil
import torch

from srnc_exp import runtime

_GIGABYTE = 1e9
_CGROUP_LIMIT = Path("/sys/fs/cgroup/memory.max")


def memory_limit() -> int:
    """Bytes that this run may use: the GPU's, or the least of machine, container and Slurm job."""
    if (device := runtime.current().device).startswith("cuda"):
        return int(torch.cuda.get_device_properties(device).total_memory)
    limits = [psutil.virtual_memory().total]
    if _CGROUP_LIMIT.exists() and (container := _CGROUP_LIMIT.read_text().strip()).isdigit():
        limits.append(int(container))
    for unit in ("NODE", "CPU", "GPU"):
        count = int(os.environ.get(f"SLURM_{unit}S_ON_NODE", 1))
        if megabytes := count * int(os.environ.get(f"SLURM_MEM_PER_{unit}", 0)):
            limits.append(megabytes << 20)
    return min(limits)


def require_memory(method: str, rows: int, columns: int, copies: float, cure: str) -> None:
    """Raise MemoryError, shown as OOM in tables, unless `copies` such float32 matrices fit.

    If they would fit on the GPU but for other programs, the error is one that a rerun retries.
    """
    needed, limit = 4 * rows * columns * copies, memory_limit()
    need = f"{method} needs about {needed / _GIGABYTE:,.1f} GB for its {rows:,} × {columns:,}"
    if needed > limit:
        raise MemoryError(f"{need} matrices, and has {limit / _GIGABYTE:,.1f} GB. {cure}")
    if (device := runtime.current().device).startswith("cuda"):
        # What PyTorch has reserved for this process is not another program's.
        free = torch.cuda.mem_get_info(device)[0] + torch.cuda.memory_reserved(device)
        if needed > free:
            raise torch.OutOfMemoryError(
                f"{need} matrices, and {free / _GIGABYTE:,.1f} GB is free."
            )
